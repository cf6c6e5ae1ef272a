//! Whether each of some queues clears a board, and how.

use std::error::Error;
use std::fmt::{self, Display};

use serde::Serialize;
use tetris_geometry::{Move, MoveList, Piece};
use tetris_notation::Queue;
use tetris_solver::{Answer, Reason, Setup, Solver};

use super::Clearing;
use crate::json::{Moves, letters, write_joined};
use crate::notice::counted;
use crate::report::answer_for;
use crate::work::diagrams::Gallery;
use crate::{Context, Report, Status, Verdict};

/// What to find out about the distinct ways to clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tilings {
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
pub(crate) struct Solved {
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
    fn new(queue: &[Piece], answer: Answer, solver: &Solver<'_>) -> Self {
        let needed = || solver.fewest_pieces().filter(|&fewest| fewest > queue.len());
        let (moves, verdict) = match answer {
            Answer::Yes(moves) => (Some(Moves(moves)), None),
            Answer::No(Reason::CellCount) if let Some(fewest) = needed() => {
                let pieces = counted(fewest, "piece");
                let why = format!("the queue is too short: clearing this board takes {pieces}");
                (None, Some(Verdict::no(why)))
            }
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
    pub(crate) fn queue(&self) -> &str {
        &self.queue
    }

    /// The moves of each solution that was asked for.
    pub(crate) fn solutions(&self) -> impl Iterator<Item = &[Move]> {
        let listed = self.solutions.as_deref().unwrap_or(self.moves.as_slice());
        listed.iter().map(|moves| &moves.0[..])
    }

    /// Why there is no solution.
    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }
}

impl Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { tilings: Some(count), solutions: None, .. } => count.fmt(f),
            Self { verdict: Some(verdict), .. } => verdict.fmt(f),
            _ => write_joined(f, self.solutions().map(MoveList), "\n"),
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
    /// A queue with a piece in hold is played with hold, whatever the rules say.
    pub(crate) fn solve<'a>(
        &self,
        tilings: Tilings,
        context: &Context<'a>,
    ) -> impl Fn(&[Queue]) -> Vec<Solved> + use<'a> {
        let [as_ruled, with_hold] =
            [self.rules.hold, true].map(|hold| self.solver(hold, context.budget.clone()));
        move |queues| {
            let mut answers = Vec::new();
            for alike in queues.chunk_by(|a, b| a.is_first_held == b.is_first_held) {
                let solver = if alike[0].is_first_held { &with_hold } else { &as_ruled };
                let pieces = Vec::from_iter(alike.iter().map(|queue| &queue.pieces[..]));
                if tilings == Tilings::Any {
                    let found = pieces.iter().zip(solver.solve_all(&pieces));
                    answers.extend(found.map(|(queue, answer)| Solved::new(queue, answer, solver)));
                } else {
                    answers.extend(with_tilings(solver, &pieces, tilings));
                }
            }
            answers
        }
    }

    /// The solutions of one queue as diagrams.
    ///
    /// # Errors
    /// If they were not found on this board.
    pub(crate) fn gallery(
        &self,
        solved: &Solved,
        rules: &str,
    ) -> Result<Gallery, Box<dyn Error + Send + Sync>> {
        let mut gallery = Gallery::new(format!("Solutions for {}. Rules: {rules}", solved.queue));
        for (moves, number) in solved.solutions().zip(1..) {
            let setup = self.setup_of(moves)?;
            gallery.push(setup.diagram(), format!("solution {number}"), moves, setup.tiles());
        }
        Ok(gallery)
    }

    /// The pieces that some moves put on the board.
    pub(super) fn setup_of(&self, moves: &[Move]) -> Result<Setup, Box<dyn Error + Send + Sync>> {
        let mut board = self.board.clone();
        let mut with_rows = Vec::new();
        for &mv in moves {
            with_rows.push(mv.at_row(board.play_with(mv, &self.steering)?.row()));
        }
        Ok(Setup::from_moves(&self.board.to_grid(), &with_rows)?)
    }
}

fn with_tilings(solver: &Solver<'_>, queues: &[&[Piece]], wanted: Tilings) -> Vec<Solved> {
    let answer = |(queue, found): (&&[Piece], Result<Vec<Vec<Move>>, _>)| {
        let orders = match found {
            Ok(orders) => orders,
            Err(why) => return Solved::new(queue, Answer::Unknown(why), solver),
        };
        let answer = match orders.first() {
            Some(moves) => Answer::Yes(moves.clone()),
            None => Answer::No(solver.obstacle(queue).unwrap_or(Reason::Exhausted)),
        };
        Solved {
            tilings: Some(orders.len()),
            solutions: (wanted == Tilings::List).then(|| orders.into_iter().map(Moves).collect()),
            ..Solved::new(queue, answer, solver)
        }
    };
    queues.iter().zip(solver.tilings(queues)).map(answer).collect()
}
