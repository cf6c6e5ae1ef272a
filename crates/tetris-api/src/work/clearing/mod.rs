//! Clearing a board with given queues or those of a pattern, and building setups.

mod chance;
mod cover;
mod csv;
mod queues;
mod solutions;
mod solve;

use std::borrow::Cow;

pub use chance::Chance;
pub use cover::{Cover, SetupsError};
pub(crate) use cover::{CoverRequest, read_setups};
pub(crate) use queues::Queues;
pub use queues::Rate;
pub use solutions::Solutions;
pub use solve::{Solved, Tilings};
use tetris_engine::{Board, Steering};
use tetris_geometry::Piece;
use tetris_search::{Budget, GaveUp};
use tetris_solver::{Rules, Solver};

use self::queues::Starts;
use crate::{Context, Notice};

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

    fn solver<'a>(&self, hold: bool, budget: Budget<'a>) -> Solver<'a> {
        Solver::new(self.board.clone(), self.rules.with_hold(hold))
            .steering(self.steering.clone())
            .budget(budget)
    }

    /// The starts of the queues that can matter, and a solver for them. Saving a piece needs hold.
    fn prepare<'q, 'a>(
        &self,
        queues: Cow<'q, Queues>,
        saves: &[Piece],
        context: &Context<'a>,
    ) -> Result<(Starts<'q>, Solver<'a>), GaveUp> {
        let hold = queues.needs_hold(self.rules.hold || !saves.is_empty(), context);
        let solver = self.solver(hold, context.budget.clone());
        let longest = queues.longest();
        let starts = Starts::new(queues, |len| solver.pieces_that_matter(len), context)?;
        if let Some(fewest) = solver.fewest_pieces().filter(|&fewest| fewest > longest) {
            context.tell(Notice::TooShort(fewest));
        }
        let budget = starts.rest_of(&context.budget);
        Ok((starts, solver.budget(budget)))
    }
}
