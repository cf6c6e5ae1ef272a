//! What a replay reports.

use std::error::Error;
use std::{fmt, io};

use tetris_engine::{Landing, MoveError, Score};
use tetris_notation::Excerpt;
use tetris_notation::list::{ListProblem, Notice};
use thiserror::Error;

/// What happened next in a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A game begins on [`Replay::board`](crate::Replay::board). Only when following moves.
    Start,
    /// A move was played. Only when following moves.
    Move(Landing),
    /// A fumen's comment, for the next move or the final board. Only when following moves.
    Comment(String),
    /// This many full rows were removed from a fumen's starting board, and not counted.
    FullRowsRemoved(usize),
    /// A game ended well.
    Game(Game),
    /// Something to tell the author, and the line that it is about, if any.
    Notice(Notice, Option<u64>),
    /// The next step reads input and may block, so this is the time to flush output.
    Waiting,
    /// In place of a game, a fumen that the importer took as diagrams.
    #[non_exhaustive]
    Diagrams {
        /// The line that holds it.
        fumen: String,
        /// What stops it from being a game. It is empty if there only are no moves.
        reason: String,
    },
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The line of the input on which it starts, from 1.
    pub line: u64,
    /// Moves played.
    pub moves: u64,
    /// Rows completed.
    pub lines: u64,
    /// The final height.
    pub height: u32,
    /// The number written after `->`.
    pub expected: Option<u64>,
}

impl Game {
    pub(crate) fn new(line: u64, Score { moves, lines, height, .. }: Score) -> Self {
        Self { line, moves, lines, height, expected: None }
    }
}

/// Why a replay gave no result.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// Reading failed. The replay is over.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One game is bad. The replay can go on with the next.
    #[error(transparent)]
    Game(Box<BadGame>),
}

/// A game that cannot be played to its end.
#[derive(Debug, Error)]
#[non_exhaustive]
pub struct BadGame {
    /// The number of the move at fault, from 1.
    pub move_number: u64,
    /// Where it stands.
    pub excerpt: Excerpt,
    /// What is wrong.
    pub cause: Cause,
}

impl fmt::Display for BadGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::Fumen(_)
            | Cause::Syntax(
                ListProblem::OnlyText | ListProblem::Board | ListProblem::EndsInComma,
            ) => self.cause.fmt(f),
            _ => write!(f, "move {}: {}", self.move_number, self.cause),
        }
    }
}

/// What is wrong with a game.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Cause {
    /// The text is no move list.
    #[error(transparent)]
    Syntax(ListProblem),
    /// The engine refused a move.
    #[error(transparent)]
    Move(MoveError),
    /// A fumen is no game.
    #[error(transparent)]
    Fumen(Box<dyn Error + Send + Sync>),
}

impl Cause {
    /// What would be right, where there is something to say.
    pub fn help(&self) -> Option<String> {
        match self {
            Self::Syntax(problem) => Some(problem.help()),
            Self::Move(error) => error.help(),
            Self::Fumen(_) => None,
        }
    }
}
