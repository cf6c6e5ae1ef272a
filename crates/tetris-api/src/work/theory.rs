//! The theory of the game: building a board, and whether a language clears one.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_engine::Board;
use tetris_geometry::{Grid, Move};
use tetris_notation::Language;
use tetris_theory::construct::{ConstructError, construct_within};
use tetris_theory::decide::{Answer, LanguageError, decide_within};

use crate::json::Moves;
use crate::{Context, Notice, Outcome, Report, Status, Verdict};

/// Moves that build a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Construction {
    moves: Moves,
}

impl Construction {
    /// The moves, from the empty field.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves.0
    }
}

impl Display for Construction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.fmt(f)
    }
}

impl Report for Construction {}

/// Finds hard drops that build `target`.
///
/// # Errors
/// If the board passes a limit.
pub(crate) fn construct(
    target: &Grid,
    context: &Context<'_>,
) -> Result<Outcome<Construction>, ConstructError> {
    Ok(match construct_within(target, &context.budget) {
        Ok(moves) => Outcome::Found(Construction { moves: Moves(moves) }),
        Err(ConstructError::Impossible(obstacle)) => Outcome::Verdict(Verdict::no(obstacle)),
        Err(ConstructError::GaveUp(why)) => Outcome::Verdict(Verdict::gave_up(why)),
        Err(error) => return Err(error),
    })
}

/// Whether some word of a language clears a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Decision {
    answer: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    status: Status,
}

impl Decision {
    fn new(answer: &'static str, status: Status) -> Self {
        Self { answer, moves: None, reason: None, status }
    }

    /// The moves of a word that clears, if there is one.
    pub(crate) fn witness(&self) -> Option<&[Move]> {
        self.moves.as_ref().map(|moves| &moves.0[..])
    }
}

impl Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.moves, &self.reason) {
            (Some(moves), _) => moves.fmt(f),
            (None, Some(reason)) => write!(f, "{}: {reason}", self.answer),
            (None, None) => self.answer.fmt(f),
        }
    }
}

impl Report for Decision {
    fn status(&self) -> Status {
        self.status
    }
}

/// Searches for a shortest word that clears `board`, with pieces that stay within `height`.
///
/// # Errors
/// If the language is too large, or has a move that does not fit.
pub(crate) fn decide(
    language: &Language,
    board: &Board,
    height: Option<u32>,
    context: &Context<'_>,
) -> Result<Outcome<Decision>, LanguageError> {
    let decided = decide_within(language, board, height, &context.budget)?;
    let decision = match decided.answer {
        Answer::Yes { moves, is_shortest } => {
            if !is_shortest {
                context.tell(Notice::MayBeShorter);
            }
            Decision { moves: Some(Moves(moves)), ..Decision::new("yes", Status::Done) }
        }
        Answer::No => {
            let reason = decided.reason.map(|reason| reason.to_string());
            Decision { reason, ..Decision::new("no", Status::No) }
        }
        Answer::NoWithinHeight => Decision::new("no-within-height", Status::GaveUp),
        Answer::Unknown(why) => {
            let reason = match decided.ruled_out {
                Some(height) => format!("{why}; no word clears within a height of {height}"),
                None => why.to_string(),
            };
            return Ok(Outcome::Verdict(Verdict::gave_up(reason)));
        }
    };
    Ok(Outcome::Found(decision))
}
