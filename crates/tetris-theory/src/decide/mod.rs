//! Does a regular language of pieces or moves hold a word that clears the board?
//!
//! A word clears if it is not empty and leaves the board empty at its end. Pieces are hard-dropped.

mod automaton;
mod counter;
mod search;

use tetris_engine::{Board, MoveError};
use tetris_geometry::Move;
use tetris_notation::Language;
use tetris_search::{Budget, Meter};
use thiserror::Error;

use self::automaton::Automaton;
use self::search::{Bounds, Search};
use crate::GaveUp;

/// What the search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A word clears.
    Yes {
        /// How it is played.
        moves: Vec<Move>,
        /// Whether no shorter word clears, within the height if one was given. This is false only
        /// if a limit stopped the search for one.
        is_shortest: bool,
    },
    /// No word clears, at any height.
    No,
    /// No word clears within the given height. One may above it.
    NoWithinHeight,
    /// The search stopped before it knew.
    Unknown(GaveUp),
}

/// Why a language cannot be searched.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum LanguageError {
    /// A fixed move does not fit the field.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// It has more than 256 different letters.
    #[error("the limit for a language is 256 different letters")]
    TooManyLetters,
    /// Its automaton is too large.
    #[error(
        "the language's automaton passes the limit of 8 MiB; use smaller counts, or fewer choices after a *"
    )]
    TooLarge,
}

/// How far to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The rows that pieces may reach, before rows clear. `None` raises it until there is an answer.
    pub height: Option<u32>,
    /// The most bytes to use. The default is 1 GiB.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { height: None, memory: 1 << 30 }
    }
}

/// Searches for a shortest word that clears `board`. With no height it may run until the watcher
/// stops it, since the question is undecidable.
///
/// # Errors
/// If the language is too large, or has a move that does not fit.
pub fn decide(
    language: &Language,
    board: &Board,
    limits: Limits,
    watcher: &dyn Fn(u64) -> bool,
) -> Result<Answer, LanguageError> {
    decide_metered(language, board, limits.height, &|| Meter::new(watcher, limits.memory))
}

/// [`decide`] within a budget. `height` is as in [`Limits`].
///
/// # Errors
/// As there.
pub fn decide_within(
    language: &Language,
    board: &Board,
    height: Option<u32>,
    budget: &Budget<'_>,
) -> Result<Answer, LanguageError> {
    decide_metered(language, board, height, &|| budget.meter())
}

fn decide_metered<'m>(
    language: &Language,
    board: &Board,
    height: Option<u32>,
    new_meter: &dyn Fn() -> Meter<'m>,
) -> Result<Answer, LanguageError> {
    let automaton = Automaton::new(language, board)?;
    let search = Search { automaton: &automaton, board, new_meter };
    let answer = match height {
        Some(height) => search.run(Bounds { height, moves: None }),
        None => counter::decide(&search).unwrap_or_else(|| at_any_height(&search)),
    };
    Ok(answer.unwrap_or_else(Answer::Unknown))
}

fn at_any_height(search: &Search<'_, '_>) -> Result<Answer, GaveUp> {
    let mut height = search.board.height().max(1);
    let moves = loop {
        match search.run(Bounds { height, moves: None })? {
            Answer::NoWithinHeight => height = height.saturating_add(1 + height / 8),
            Answer::Yes { moves, .. } => break moves,
            answer => return Ok(answer),
        }
    };
    // A shorter word might need more room.
    Ok(match search.run(Bounds { height: u32::MAX, moves: Some(moves.len() - 1) }) {
        Ok(shorter @ Answer::Yes { .. }) => shorter,
        other => Answer::Yes { moves, is_shortest: other.is_ok() },
    })
}
