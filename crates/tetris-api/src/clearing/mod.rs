//! Clearing a board: with given queues, or with those of a pattern.

mod chance;
mod solve;

pub use chance::Chance;
pub use solve::{Solved, Tilings};
use tetris_engine::{Board, Steering};
use tetris_solver::{Rules, Solver};

use crate::Context;

/// A board to clear, and the rules to do it by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clearing {
    /// The board.
    pub board: Board,
    /// The rules.
    pub rules: Rules,
    /// How pieces move, whatever the rules say.
    pub steering: Steering,
}

impl Clearing {
    /// The question, with pieces that move as the rules say.
    pub fn new(board: Board, rules: Rules) -> Self {
        Self { board, rules, steering: rules.movement.into() }
    }

    fn solver<'a>(&self, context: &Context<'a>) -> Solver<'a> {
        Solver::new(self.board.clone(), self.rules)
            .steering(self.steering.clone())
            .budget(context.budget.clone())
    }
}
