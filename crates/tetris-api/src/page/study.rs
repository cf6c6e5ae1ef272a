//! The view for perfect clears: a board and a pattern, and the questions about them.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use tetris_geometry::{Grid, Movement, Piece};
use tetris_solver::Rules;

use super::PageError;
use super::edit::board_text;
use super::fault::{Fault, Field, board_in};
use super::paint::MAX_ROWS;
use crate::board::ToClear;
use crate::clearing::{Chance, Clearing, Queues, Rate, Solutions};
use crate::diagrams::{pieces_of, solution_page};
use crate::json::{self, Moves};
use crate::{Context, Notice, Outcome, Verdict};

/// More would make the page slow, and no one would read them there.
const MAX_SOLUTIONS: usize = 500;
const MAX_FAILING: usize = 5040;

/// What the user has typed and chosen.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Study {
    board: String,
    pattern: String,
    hold: bool,
    height: Option<NonZeroU32>,
    movement: Movement,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Question {
    Rate,
    Solutions,
    Minimal,
    Saves,
}

impl FromStr for Question {
    type Err = PageError;

    fn from_str(name: &str) -> Result<Self, PageError> {
        match name {
            "rate" => Ok(Self::Rate),
            "solutions" => Ok(Self::Solutions),
            "minimal" => Ok(Self::Minimal),
            "saves" => Ok(Self::Saves),
            _ => Err(PageError::Route),
        }
    }
}

/// The board to draw on.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Canvas {
    Board {
        width: u16,
        /// The rows to offer.
        height: u32,
        #[serde(serialize_with = "json::rows")]
        rows: Grid,
    },
    Bad {
        fault: Fault,
    },
}

#[derive(Serialize)]
pub(super) struct Answer {
    notes: Vec<String>,
    #[serde(flatten)]
    finding: Finding,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Finding {
    Bad { fault: Fault },
    GaveUp(Verdict),
    Rate { solvable: u64, total: u64, rate: String, failing: Vec<String> },
    Saves { saves: BTreeMap<Piece, String> },
    Solutions { summary: String, count: usize, start: String, solutions: Vec<Solution> },
}

#[derive(Serialize)]
struct Solution {
    rows: Grid,
    pieces: String,
    moves: Moves,
    rate: String,
    /// In a minimal set, the rate of this solution and those before it.
    running: Option<String>,
    /// None, if a fumen cannot hold the diagram.
    fumen: Option<String>,
}

impl Study {
    pub(super) fn board(&self) -> Canvas {
        match board_in(&self.board).read(&Context::default()) {
            Ok(given) => {
                let to_clear = self.height.map(NonZeroU32::get).or(given.height).unwrap_or(0);
                // A free row on top lets the drawing grow.
                let height = to_clear.max(given.grid.height() + 1).clamp(6, MAX_ROWS);
                Canvas::Board { width: given.grid.width().get(), height, rows: given.grid }
            }
            Err(error) => Canvas::Bad { fault: Fault::in_board(&self.board, &error) },
        }
    }

    pub(super) fn ask(&self, question: Question, context: &Context<'_>) -> Answer {
        let notes = Mutex::new(Vec::new());
        let keep = |notice: Notice| {
            notes.lock().unwrap_or_else(PoisonError::into_inner).push(format!("Note: {notice}."));
        };
        let context = Context::new(context.budget.clone()).on_notice(&keep);
        let finding = self.find(question, &context).unwrap_or_else(|fault| Finding::Bad { fault });
        Answer { notes: notes.into_inner().unwrap_or_else(PoisonError::into_inner), finding }
    }

    fn find(&self, question: Question, context: &Context<'_>) -> Result<Finding, Fault> {
        let clearing = self.clearing(context)?;
        let queues = self.queues()?;
        let outcome = match question {
            Question::Rate => clearing.chance(&queues, &[], context).map(|it| rate_of(&it)),
            Question::Saves => clearing.chance_with_saves(&queues, context).map(|it| saves_of(&it)),
            Question::Solutions => {
                clearing.solutions(&queues, &[], context).map(|all| list(&all, &clearing))
            }
            Question::Minimal => clearing
                .solutions(&queues, &[], context)
                .map(|all| list(&all.minimal(context), &clearing)),
        };
        Ok(match outcome {
            Outcome::Found(finding) => finding,
            Outcome::Verdict(verdict) => Finding::GaveUp(verdict),
        })
    }

    fn clearing(&self, context: &Context<'_>) -> Result<Clearing, Fault> {
        let wanted = self.height.map_or(ToClear::AsWritten, |rows| ToClear::Height(rows.get()));
        let (board, lines) = board_in(&self.board)
            .to_clear(wanted, context)
            .map_err(|error| Fault::in_board(&self.board, &error))?;
        let rules = Rules::default().with_hold(self.hold).with_lines(lines);
        Ok(Clearing::new(board, rules.with_movement(self.movement)))
    }

    fn queues(&self) -> Result<Queues, Fault> {
        let mut queues = Queues::default();
        queues.patterns.read(&self.pattern).map_err(|error| {
            Fault::new(Field::Pattern, &error).at(&error.excerpt(&self.pattern))
        })?;
        if queues.patterns.is_empty() {
            return Err(Fault::new(Field::Pattern, "type a queue, such as IIOOO, or a pattern"));
        }
        Ok(queues)
    }
}

fn rate_of(chance: &Chance<'_>) -> Finding {
    let rate = chance.rate();
    Finding::Rate {
        solvable: rate.count,
        total: rate.total,
        rate: rate.to_string(),
        failing: chance.failing().take(MAX_FAILING).collect(),
    }
}

fn saves_of(chance: &Chance<'_>) -> Finding {
    let total = chance.rate().total;
    let rate = |(&piece, &count)| (piece, Rate { count, total }.to_string());
    Finding::Saves { saves: chance.saves().iter().map(rate).collect() }
}

fn list(found: &Solutions<'_>, clearing: &Clearing) -> Finding {
    let rate = |count| Rate { count, total: found.solvable().total }.to_string();
    let solutions = found.listed.iter().take(MAX_SOLUTIONS).map(|listed| {
        let moves = &listed.solution.moves;
        let rows = listed.solution.diagram(&clearing.board);
        Solution {
            fumen: tetris_fumen::encode([solution_page(rows.clone(), moves)]).ok(),
            rows,
            pieces: pieces_of(moves),
            moves: Moves(moves.clone()),
            rate: rate(listed.queues),
            running: listed.running.map(rate),
        }
    });
    Finding::Solutions {
        summary: found.to_string(),
        count: found.listed.len(),
        start: board_text(&clearing.board.to_grid()),
        solutions: solutions.collect(),
    }
}
