//! Whether a cell holds moves.

use tetris_geometry::{Piece, Width};
use tetris_notation::lines::words;
use tetris_notation::list::{Event, Layout, Notation, Scanner, is_title};

/// A cell that starts with so many moves is a list, whatever follows.
const ENOUGH_MOVES: usize = 64;

pub(super) fn is_list(cell: &str) -> bool {
    moves_in(cell) > 0
}

/// Whether the cell holds several moves, perhaps with a slip among them.
pub(super) fn is_long_list(cell: &str) -> bool {
    moves_in(cell) > 1 || words(cell).filter(|word| is_list(word)).nth(1).is_some()
}

/// The moves in either notation, up to [`ENOUGH_MOVES`]. A cell that is no list has none.
pub(super) fn moves_in(cell: &str) -> usize {
    notation_of(cell).map_or(0, |(_, moves)| moves)
}

/// Whether `cell` goes on with a list that has `first` in its first cell. A mistyped move does too.
pub(super) fn goes_on_from(first: &str, cell: &str) -> bool {
    let word = cell.trim();
    let is_mistyped = word.len() == 3
        && word.starts_with(|letter| Piece::from_letter(letter).is_some())
        && !is_title(word.as_bytes());
    let Some((theirs, _)) = notation_of(cell) else { return is_mistyped };
    notation_of(first).map_or(first.trim().is_empty(), |(ours, _)| ours == theirs)
}

/// The notation in which the cell is a list, and its moves up to [`ENOUGH_MOVES`].
fn notation_of(cell: &str) -> Option<(Notation, usize)> {
    let count_in = |notation| {
        let mut scanner = Scanner::new(notation, Layout::OneGame, Width::MAX);
        let mut rest = cell.as_bytes();
        let mut moves = 0;
        while let Some(event) = scanner.next(&mut rest, true).filter(|_| moves < ENOUGH_MOVES) {
            match event {
                Event::Move(_) => moves += 1,
                Event::Problem(_) | Event::Fumen(_) => return None,
                _ => {}
            }
        }
        (moves > 0).then_some((notation, moves))
    };
    count_in(Notation::Standard).or_else(|| count_in(Notation::Fixed))
}
