//! Does a regular language of pieces or moves hold a word that clears the board?
//!
//! A word clears if it is not empty and leaves the board empty at its end. Pieces are hard-dropped.

mod answer;
mod automaton;
mod counter;
mod rows;
mod search;

use tetris_engine::Board;
use tetris_notation::Language;
use tetris_search::Budget;

pub use self::answer::{Clearable, Decided, LanguageError, Reason};
use self::automaton::Automaton;
use self::search::{Bounds, Search};
use crate::GaveUp;

/// Searches for a shortest word that clears `board`. Pieces may reach `height` rows, before rows
/// clear. With no height it may run until the budget stops it, since the question is undecidable.
///
/// ```
/// use tetris_theory::decide::{Clearable, decide_within};
/// use tetris_theory::{Budget, engine::Board, notation::parse_language};
///
/// let decided = decide_within(&parse_language("O00+")?, &Board::default(), None, &Budget::new())?;
/// assert_eq!(decided.answer, Clearable::No);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the language is too large, or has a move that does not fit.
pub fn decide_within(
    language: &Language,
    board: &Board,
    height: Option<u32>,
    budget: &Budget<'_>,
) -> Result<Decided, LanguageError> {
    let automaton = Automaton::new(language, board)?;
    let search = Search { automaton: &automaton, board, budget };
    let decided = if let Some(height) = height {
        search.run(Bounds { height, moves: None }).map(Decided::from)
    } else if !rows::can_fill_an_empty_row(&automaton, board.width()) {
        within_used_rows(&search)
    } else if let Some(layer) = counter::layer(&search) {
        counter::decide(&search, &layer)
    } else {
        Ok(at_any_height(&search))
    };
    Ok(decided.unwrap_or_else(|why| Clearable::Unknown(why).into()))
}

/// If no empty row can fill, a word that clears has no more cells than the board has gaps.
fn within_used_rows(search: &Search<'_, '_>) -> Result<Decided, GaveUp> {
    let board = search.board;
    let gaps = board.height() as usize * board.width().columns() - board.to_grid().blocks().count();
    Ok(match search.run(Bounds { height: u32::MAX, moves: Some(gaps / 4) })? {
        yes @ Clearable::Yes { .. } => yes.into(),
        _ => Reason::NoFullRow.into(),
    })
}

fn at_any_height(search: &Search<'_, '_>) -> Decided {
    let mut height = search.board.height().max(1);
    let mut ruled_out = None;
    let moves = loop {
        match search.run(Bounds { height, moves: None }) {
            Ok(Clearable::NoWithinHeight) => ruled_out = Some(height),
            Ok(Clearable::Yes { moves, .. }) => break moves,
            Ok(answer) => return answer.into(),
            Err(why) => return Decided { ruled_out, ..Clearable::Unknown(why).into() },
        }
        height = height.saturating_add(1 + height / 8);
    };
    // A shorter word might need more room.
    match search.run(Bounds { height: u32::MAX, moves: Some(moves.len() - 1) }) {
        Ok(shorter @ Clearable::Yes { .. }) => shorter.into(),
        other => Clearable::Yes { moves, is_shortest: other.is_ok() }.into(),
    }
}
