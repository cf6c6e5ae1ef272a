//! The theory of the game: building a board, the reductions, and languages.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_engine::Board;
use tetris_geometry::{Grid, Move};
use tetris_notation::Language;
use tetris_theory::construct::{ConstructError, construct_within};
use tetris_theory::decide::{Answer, LanguageError, decide_within};
use tetris_theory::partition::Instance;

use crate::json::{self, Moves, letters};
use crate::{Context, Notice, Outcome, Report, Status, Verdict};

/// Moves that build a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Construction {
    moves: Moves,
}

impl Construction {
    /// The moves, from the empty field.
    pub fn moves(&self) -> &[Move] {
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
pub fn construct(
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
pub struct Decision {
    answer: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
    #[serde(skip)]
    status: Status,
}

impl Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.moves {
            Some(moves) => moves.fmt(f),
            None => self.answer.fmt(f),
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
pub fn decide(
    language: &Language,
    board: &Board,
    height: Option<u32>,
    context: &Context<'_>,
) -> Result<Outcome<Decision>, LanguageError> {
    let decision = match decide_within(language, board, height, &context.budget)? {
        Answer::Yes { moves, is_shortest } => {
            if !is_shortest {
                context.tell(Notice::MayBeShorter);
            }
            Decision { answer: "yes", moves: Some(Moves(moves)), status: Status::Done }
        }
        Answer::No => Decision { answer: "no", moves: None, status: Status::No },
        Answer::NoWithinHeight => {
            Decision { answer: "no-within-height", moves: None, status: Status::GaveUp }
        }
        Answer::Unknown(why) => return Ok(Outcome::Verdict(Verdict::gave_up(why))),
    };
    Ok(Outcome::Found(decision))
}

/// A board, and a queue that clears it exactly if some numbers split into equal triples.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PartitionPuzzle {
    #[serde(serialize_with = "json::rows")]
    rows: Grid,
    queue: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
    #[serde(skip)]
    status: Status,
}

impl PartitionPuzzle {
    /// The puzzle for an instance of 3-Partition.
    pub fn new(instance: &Instance) -> Self {
        let queue = letters(&instance.queue());
        Self { rows: instance.board(), queue, moves: None, status: Status::Done }
    }

    /// The puzzle, with the moves that clear it if the numbers split.
    pub fn solved(instance: &Instance, context: &Context<'_>) -> Outcome<Self> {
        Outcome::unless_gave_up(instance.solve_within(&context.budget).map(|groups| match groups {
            Some(groups) => {
                Self { moves: Some(Moves(instance.moves(&groups))), ..Self::new(instance) }
            }
            None => {
                context.tell(Notice::NoPartition);
                Self { status: Status::No, ..Self::new(instance) }
            }
        }))
    }
}

impl Display for PartitionPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.rows, self.queue)?;
        self.moves.iter().try_for_each(|moves| write!(f, "\n{moves}"))
    }
}

impl Report for PartitionPuzzle {
    fn status(&self) -> Status {
        self.status
    }
}

/// A language that stands for an instance of Post's correspondence problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PostLanguage {
    language: String,
}

impl From<Language> for PostLanguage {
    fn from(language: Language) -> Self {
        Self { language: language.to_string() }
    }
}

impl Display for PostLanguage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.language.fmt(f)
    }
}

impl Report for PostLanguage {}
