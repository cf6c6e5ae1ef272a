//! Which cells of a row hold the game and its answer.

use std::ops::Range;

use tetris_geometry::Width;
use tetris_notation::lines::{every_line, words};
use tetris_notation::list::{Event, Layout, Notation, Scanner, is_title};

use super::cells::{BETWEEN, Cells};
use super::entry::Entry;

/// A cell that starts with so many moves is a list, whatever follows.
const ENOUGH_MOVES: usize = 64;

/// What a row turns out to be.
pub(super) enum Content {
    Game(Entry),
    /// A comment that has as many cells as a row.
    Doubtful,
    /// A blank row, a comment or a code fence.
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) enum Pick {
    /// The cells with these indices. A header also gives the number of `columns`.
    Column { games: usize, answers: Option<usize>, columns: Option<usize> },
    /// The one cell that holds moves.
    ByContent { has_answers: bool },
}

impl Pick {
    pub(super) fn content(self, cells: Cells) -> Content {
        let first_line = every_line(&cells.0).next();
        if cells.filled() == 0 || first_line.is_some_and(|line| line.is_code_fence()) {
            return Content::Nothing;
        }
        // A cell may start with `#` too, as a number or a spreadsheet's `#N/A` does.
        let may_be_comment = cells.0.trim_start().starts_with("# ");
        match self {
            Self::Column { games, columns, .. }
                if may_be_comment && cells.len() < columns.unwrap_or(games + 1) =>
            {
                Content::Nothing
            }
            Self::Column { games, answers, columns } => {
                let entry = in_columns(cells, games, answers, columns);
                let game = &entry.row[entry.game.clone()];
                let is_prose = || !game.trim().is_empty() && is_title(game.as_bytes());
                if may_be_comment && (games == 0 || is_prose()) {
                    return Content::Doubtful;
                }
                Content::Game(entry)
            }
            Self::ByContent { .. } if may_be_comment && !is_numbered_game(&cells) => {
                Content::Nothing
            }
            Self::ByContent { has_answers } => Content::Game(by_content(cells, has_answers)),
        }
    }
}

fn in_columns(cells: Cells, games: usize, answers: Option<usize>, columns: Option<usize>) -> Entry {
    // A list with commas and no quotes spills into more cells than the header has.
    let spilt = columns.map_or(0, |columns| cells.len().saturating_sub(columns));
    let span_of = |index| cells.spans().nth(index);
    let end = cells.0.len();
    let game = span_of(games).zip(span_of(games + spilt));
    let game = game.map_or(end..end, |(first, last)| first.start..last.end);
    let answer = answers.and_then(|at| span_of(if at > games { at + spilt } else { at }));
    let answer = answer.filter(|span| !cells.0[span.clone()].trim().is_empty());
    Entry { row: cells.0, game, answer }
}

fn by_content(cells: Cells, has_answers: bool) -> Entry {
    if let Some(game) = only_game(&cells) {
        let answer = only_number_after(&cells, game.end).filter(|_| has_answers);
        return Entry { row: cells.0, game, answer };
    }
    // In quotes, lists that stand side by side get a message.
    let has_lists = cells.iter().any(is_long_list);
    let row = match has_lists {
        true => format!("\"{}\"", cells.0.replace(BETWEEN, "\",\"")),
        false => cells.0,
    };
    Entry { game: 0..row.len(), row, answer: None }
}

/// With no header, an answer is the one number on the right of its game.
fn only_number_after(cells: &Cells, offset: usize) -> Option<Range<usize>> {
    let is_whole = |cell: &str| {
        let (whole, decimals) = cell.trim().split_once(['.', ',']).unwrap_or((cell.trim(), ""));
        whole.parse::<u64>().is_ok() && decimals.bytes().all(|digit| digit == b'0')
    };
    let after = cells.spans().filter(|span| span.start > offset);
    let mut numbers = after.filter(|span| is_whole(&cells.0[span.clone()]));
    numbers.next().filter(|_| numbers.next().is_none())
}

/// Whether a row that starts with `#` has a label there, and is no list that is commented out.
fn is_numbered_game(cells: &Cells) -> bool {
    let label = cells.iter().next().unwrap_or_default().replace('#', "");
    is_title(label.as_bytes()) && only_game(cells).is_some()
}

/// Whether the row has a game beside cells that are something else.
pub(super) fn is_mixed(cells: &Cells) -> bool {
    cells.filled() > 1 && (cells.iter().any(is_long_list) || only_game(cells).is_some())
}

/// The one cell of a row that holds moves, if no other could.
fn only_game(cells: &Cells) -> Option<Range<usize>> {
    let long_list = cells.iter().position(is_long_list);
    let game = long_list.or_else(|| cells.iter().position(is_list))?;
    // Beside a single move, a cell that only looks like one may be a slip in a list of several.
    let could_be_moves =
        |cell: &str| is_list(cell) || long_list.is_none() && !is_title(cell.as_bytes());
    let mut others = cells.iter().take(game).chain(cells.iter().skip(game + 1));
    if others.any(could_be_moves) { None } else { cells.spans().nth(game) }
}

pub(super) fn is_list(cell: &str) -> bool {
    moves_in(cell) > 0
}

/// Whether the cell holds several moves, perhaps with a slip among them.
fn is_long_list(cell: &str) -> bool {
    moves_in(cell) > 1 || words(cell).filter(|word| is_list(word)).nth(1).is_some()
}

/// The moves in either notation, up to [`ENOUGH_MOVES`]. A cell that is no list has none.
fn moves_in(cell: &str) -> usize {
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
        Some(moves)
    };
    count_in(Notation::Standard).or_else(|| count_in(Notation::Fixed)).unwrap_or(0)
}
