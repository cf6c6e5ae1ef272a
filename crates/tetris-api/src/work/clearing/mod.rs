//! Clearing a board with given queues or those of a pattern, and building setups.

mod catalogue;
mod chance;
mod cover;
mod csv;
mod failing;
mod fewest;
mod finding;
mod found;
mod keep;
mod position;
mod queues;
mod score;
mod scored;
mod setups;
mod solutions;
mod solve;
mod starts;
mod tally;

use std::borrow::Cow;
use std::num::NonZeroUsize;

pub(crate) use catalogue::Catalogue;
pub(crate) use chance::Chance;
pub(crate) use cover::{Cover, CoverRequest};
pub(crate) use finding::Listing;
pub(crate) use position::Position;
pub(crate) use queues::{Queues, Rate};
pub(crate) use setups::{SetupsError, read_labelled_setups};
pub(crate) use solutions::Solutions;
pub(crate) use solve::{Solved, Tilings};
use tetris_engine::{Board, Steering};
use tetris_geometry::Piece;
use tetris_notation::Keep;
use tetris_search::{Budget, GaveUp};
use tetris_solver::{Requirement, Rules, Solver};

use self::starts::Starts;
use crate::{Context, Notice};

/// A board to clear, and the rules to do it by.
#[derive(Clone, Debug)]
pub(crate) struct Clearing {
    /// The board.
    pub board: Board,
    /// The rules.
    pub rules: Rules,
    /// How pieces move, whatever the rules say.
    pub steering: Steering,
    /// What the moves must do on the way, in the questions about patterns.
    pub(crate) requirement: Option<Requirement>,
    /// The unplayed pieces that the player knows, if that is not all of them.
    pub(crate) see: Option<NonZeroUsize>,
}

/// What a player wants to have left after a clear.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wishes<'w> {
    /// One of these is to be in hold.
    pub(crate) saves: &'w [Piece],
    /// Each of these is asked about in turn.
    pub(crate) each_saved: &'w [Piece],
    /// Expressions about the leftover.
    pub(crate) keeps: &'w [Keep],
}

impl Clearing {
    /// The question, with pieces that move as the rules say.
    pub(crate) fn new(board: Board, rules: Rules) -> Self {
        Self { board, rules, steering: rules.movement.into(), requirement: None, see: None }
    }

    fn solver<'a>(&self, hold: bool, budget: Budget<'a>) -> Solver<'a> {
        Solver::new(self.board.clone(), self.rules.with_hold(hold))
            .steering(self.steering.clone())
            .requiring(self.requirement)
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
        match self.rules.lines.most().map(|lines| lines as usize) {
            Some(lines) if lines < used_rows => Some(Notice::TooFewLines(used_rows)),
            Some(lines) => Some(empty_in(lines)).filter(is_odd).map(Notice::CellsDoNotDivide),
            None => Some(empty_in(used_rows)).filter(is_odd).map(Notice::CellsNeverDivide),
        }
    }

    /// The starts of the queues that can matter, and a solver for them.
    fn prepare<'q, 'a>(
        &self,
        queues: Cow<'q, Queues>,
        wishes: &Wishes<'_>,
        context: &Context<'a>,
    ) -> Result<(Starts<'q>, Solver<'a>), GaveUp> {
        let hold = self.rules.hold;
        let solver = self.solver(hold, context.budget.clone());
        let longest = queues.longest();
        // A leftover depends on each piece before the last draw, whether or not it is played.
        let for_leftovers =
            if wishes.keeps.is_empty() { 0 } else { queues.pieces_before_last_draw() };
        // A player would see the end of a start that is cut shorter than the others.
        let for_sight = self.see.map_or(0, |_| solver.pieces_that_matter(longest));
        // A queue that is cut could pass for one that has just the pieces to use them all.
        let least = match for_leftovers.max(for_sight) {
            1.. if self.rules.use_all => longest,
            least => least,
        };
        let matter = |len: usize| solver.pieces_that_matter(len).max(least).min(len);
        let starts = Starts::new(queues, matter, context)?;
        if let Some(why) = self.miscount(&solver, longest) {
            context.tell(why);
        }
        let budget = starts.rest_of(&context.budget);
        Ok((starts, solver.budget(budget)))
    }
}
