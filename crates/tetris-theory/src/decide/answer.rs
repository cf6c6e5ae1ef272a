//! What can be said of a language and a board.

use tetris_engine::MoveError;
use tetris_geometry::Move;
use thiserror::Error;

use crate::GaveUp;

/// What the search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clearable {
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

/// Why no word clears.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The moves cannot fill a row that starts empty, nor clear the board without one.
    #[error("the language's moves can never fill an empty row from wall to wall")]
    NoFullRow,
    /// With its one kind of piece, a word clears only if its length is a multiple of this.
    #[error("only a multiple of {0} of these pieces clears, and no word has such a length")]
    Length(usize),
    /// The words lead to finitely many boards, and all were seen.
    #[error("every board that the words can lead to was tried")]
    Exhausted,
}

/// An answer, and why if it is [`Clearable::No`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decided {
    /// What the search found.
    pub answer: Clearable,
    /// Why no word clears.
    pub reason: Option<Reason>,
    /// If the search gave up, the greatest height within which it has shown that no word clears.
    pub ruled_out: Option<u32>,
}

impl From<Clearable> for Decided {
    fn from(answer: Clearable) -> Self {
        Self {
            reason: (answer == Clearable::No).then_some(Reason::Exhausted),
            answer,
            ruled_out: None,
        }
    }
}

impl From<Reason> for Decided {
    fn from(reason: Reason) -> Self {
        Self { answer: Clearable::No, reason: Some(reason), ruled_out: None }
    }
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
