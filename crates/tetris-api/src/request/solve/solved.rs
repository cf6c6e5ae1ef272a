//! Whether each of some queues clears a board, and how.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_engine::Board;
use tetris_geometry::{Move, MoveList, Piece};
use tetris_notation::{Queue, counted};
use tetris_search::Budget;
use tetris_solver::{Answer, Reason, Rules, Solver};

use crate::json::{Moves, joined};
use crate::report::{Conclusion, Report, Status, answer_for};

/// What to find out about the distinct ways to clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tilings {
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
pub(super) struct Solved {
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
    conclusion: Option<Conclusion>,
}

impl Solved {
    fn new(queue: &[Piece], answer: Answer, solver: &Solver<'_>) -> Self {
        let needed = || solver.fewest_pieces().filter(|&fewest| fewest > queue.len());
        let (moves, conclusion) = match answer {
            Answer::Yes(moves) => (Some(Moves(moves)), None),
            Answer::No(Reason::CellCount) if let Some(fewest) = needed() => {
                let pieces = counted(fewest, "piece");
                let why = format!("the queue is too short: clearing this board takes {pieces}");
                (None, Some(Conclusion::no(why)))
            }
            Answer::No(reason) => (None, Some(Conclusion::no(reason))),
            Answer::Unknown(why) => (None, Some(Conclusion::gave_up(why))),
        };
        Self {
            queue: Piece::letters(queue),
            answer: answer_for(conclusion.as_ref().map_or(Status::Done, Conclusion::status)),
            moves,
            reason: conclusion.as_ref().map(|conclusion| conclusion.reason().to_owned()),
            tilings: None,
            solutions: None,
            conclusion,
        }
    }

    /// The queue, as letters.
    pub(super) fn queue(&self) -> &str {
        &self.queue
    }

    /// The moves of each solution that was asked for.
    pub(super) fn solutions(&self) -> impl Iterator<Item = &[Move]> {
        let listed = self.solutions.as_deref().unwrap_or(self.moves.as_slice());
        listed.iter().map(|moves| &moves.0[..])
    }

    /// Why there is no solution.
    pub(super) fn conclusion(&self) -> Option<&Conclusion> {
        self.conclusion.as_ref()
    }
}

impl Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { tilings: Some(count), solutions: None, .. } => count.fmt(f),
            Self { conclusion: Some(conclusion), .. } => conclusion.fmt(f),
            _ => f.write_str(&joined(self.solutions().map(MoveList), "\n")),
        }
    }
}

impl Report for Solved {
    fn status(&self) -> Status {
        self.conclusion.as_ref().map_or(Status::Done, Conclusion::status)
    }
}

/// A function that answers some queues at a time, and keeps its threads between calls.
/// A queue with a piece in hold is played with hold, whatever the rules say.
pub(super) fn solving<'a>(
    board: &Board,
    rules: &Rules,
    tilings: Tilings,
    budget: &Budget<'a>,
) -> impl Fn(&[Queue]) -> Vec<Solved> + use<'a> {
    let [as_ruled, with_hold] = [rules.hold, true].map(|hold| {
        Solver::new(board.clone(), rules.clone().with_hold(hold)).budget(budget.clone())
    });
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
