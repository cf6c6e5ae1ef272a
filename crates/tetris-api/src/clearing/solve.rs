//! Whether each of some queues clears a board, and how.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_geometry::{Move, Piece};
use tetris_solver::{Answer, Reason, Solver};

use super::Clearing;
use crate::json::{Moves, letters, write_joined};
use crate::report::answer_for;
use crate::{Context, Report, Status, Verdict};

/// What to find out about the distinct ways to clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tilings {
    /// Nothing: one way is enough.
    #[default]
    Any,
    /// Their number.
    Count,
    /// One order of play for each.
    List,
}

/// The answer for one queue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Solved {
    queue: String,
    answer: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tilings: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Moves>>,
    #[serde(skip)]
    verdict: Option<Verdict>,
}

impl Solved {
    fn new(queue: &[Piece], answer: Answer) -> Self {
        let (moves, verdict) = match answer {
            Answer::Yes(moves) => (Some(Moves(moves)), None),
            Answer::No(reason) => (None, Some(Verdict::no(reason))),
            Answer::Unknown(why) => (None, Some(Verdict::gave_up(why))),
        };
        Self {
            queue: letters(queue),
            answer: answer_for(verdict.as_ref().map_or(Status::Done, Verdict::status)),
            moves,
            reason: verdict.as_ref().map(|verdict| verdict.reason().to_owned()),
            tilings: None,
            solutions: None,
            verdict,
        }
    }

    /// The queue, as letters.
    pub fn queue(&self) -> &str {
        &self.queue
    }

    /// The moves of each solution that was asked for.
    pub fn solutions(&self) -> impl Iterator<Item = &[Move]> {
        let listed = self.solutions.as_deref().unwrap_or(self.moves.as_slice());
        listed.iter().map(|moves| &moves.0[..])
    }

    /// Why there is no solution.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }
}

impl Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { tilings: Some(count), solutions: None, .. } => count.fmt(f),
            Self { verdict: Some(verdict), .. } => verdict.fmt(f),
            _ => write_joined(f, self.solutions().map(tetris_geometry::MoveList), "\n"),
        }
    }
}

impl Report for Solved {
    fn status(&self) -> Status {
        self.verdict.as_ref().map_or(Status::Done, Verdict::status)
    }
}

impl Clearing {
    /// A function that answers some queues at a time, and keeps its threads between calls.
    pub fn solve<'a>(
        &self,
        tilings: Tilings,
        context: &Context<'a>,
    ) -> impl Fn(&[Vec<Piece>]) -> Vec<Solved> + use<'a> {
        let solver = self.solver(context);
        move |queues| match tilings {
            Tilings::Any => {
                let answers = queues.iter().zip(solver.solve_all(queues));
                answers.map(|(queue, answer)| Solved::new(queue, answer)).collect()
            }
            Tilings::Count | Tilings::List => with_tilings(&solver, queues, tilings),
        }
    }
}

fn with_tilings(solver: &Solver<'_>, queues: &[Vec<Piece>], wanted: Tilings) -> Vec<Solved> {
    let answer = |(queue, found): (&Vec<Piece>, Result<Vec<Vec<Move>>, _>)| {
        let orders = match found {
            Ok(orders) => orders,
            Err(why) => return Solved::new(queue, Answer::Unknown(why)),
        };
        let answer = match orders.first() {
            Some(moves) => Answer::Yes(moves.clone()),
            None => Answer::No(solver.obstacle(queue).unwrap_or(Reason::Exhausted)),
        };
        Solved {
            tilings: Some(orders.len()),
            solutions: (wanted == Tilings::List).then(|| orders.into_iter().map(Moves).collect()),
            ..Solved::new(queue, answer)
        }
    };
    queues.iter().zip(solver.tilings(queues)).map(answer).collect()
}
