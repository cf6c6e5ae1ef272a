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

    /// Why no queue of so many pieces can clear the board, if counting its cells shows that.
    fn miscount(&self, solver: &Solver<'_>, pieces: usize) -> Option<Notice> {
        if let Some(fewest) = solver.fewest_pieces() {
            return (fewest > pieces).then_some(Notice::TooShort(fewest));
        }
        let grid = self.board.to_grid();
        let used_rows = grid.rows().filter(|row| row.iter().any(Option::is_some)).count();
        let empty_in =
            |rows: usize| rows.saturating_mul(grid.width().columns()) - grid.blocks().count();
        let is_odd = |cells: &usize| !cells.is_multiple_of(4);
        match self.rules.lines.map(|lines| lines as usize) {
            Some(lines) if lines < used_rows => Some(Notice::TooFewLines(used_rows)),
            Some(lines) => Some(empty_in(lines)).filter(is_odd).map(Notice::CellsDoNotDivide),
            None => Some(empty_in(used_rows)).filter(is_odd).map(Notice::CellsNeverDivide),
        }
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
        if let Some(why) = self.miscount(&solver, longest) {
            context.tell(why);
        }
        let budget = starts.rest_of(&context.budget);
        Ok((starts, solver.budget(budget)))
    }
}
