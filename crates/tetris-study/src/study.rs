//! The question, and what all its answers start from.

use std::num::NonZeroUsize;

use tetris_engine::{Board, Steering};
use tetris_notation::{Keep, Pattern};
use tetris_search::{Budget, GaveUp};
use tetris_solver::{Lines, Rules, Shape, Solver};

use crate::{Dealer, Obstacle, Starts};

/// The rows of the perfect clear that players mean.
const USUAL_ROWS: u32 = 4;

/// Some queues, a board, and the rules to play them by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// The queues.
    pub dealer: Dealer,
    /// The board.
    pub board: Board,
    /// The rules.
    pub rules: Rules,
}

impl Study {
    /// A study by the players' rules: SRS, hold and the [usual lines](Study::usual_lines).
    pub fn new(pattern: Pattern, board: Board) -> Self {
        let rules = Rules::default().with_movement(Steering::SRS).with_hold(true);
        let rules = rules.with_lines(Self::usual_lines(&board, 0));
        Self::with_rules(pattern.into(), board, rules)
    }

    /// A study by any rules.
    pub fn with_rules(dealer: Dealer, board: Board, rules: Rules) -> Self {
        Self { dealer, board, rules }
    }

    /// The lines that players mean: at most four, of which some may be `cleared` already, or the
    /// fewest that the board allows if that is more.
    pub fn usual_lines(board: &Board, cleared: u32) -> Lines {
        let fewest = Solver::new(board.clone(), Rules::default()).fewest_lines();
        let usual = USUAL_ROWS.saturating_sub(cleared);
        // If the cells never come out right, no number is to blame.
        fewest.map_or(Lines::Any, |fewest| Lines::AtMost(fewest.max(usual)))
    }

    /// Why no queue can clear the board, if counting its cells shows that.
    pub fn obstacle(&self) -> Option<Obstacle> {
        if let Some(fewest) = self.solver(Budget::new()).fewest_pieces() {
            return (fewest > self.dealer.longest()).then_some(Obstacle::TooShort(fewest));
        }
        let grid = self.board.to_grid();
        let used_rows = grid.rows().filter(|row| row.iter().any(Option::is_some)).count();
        let empty_in =
            |rows: usize| rows.saturating_mul(grid.width().columns()) - grid.blocks().count();
        let is_odd = |cells: &usize| !cells.is_multiple_of(4);
        match self.rules.lines.most().map(|lines| lines as usize) {
            Some(lines) if lines < used_rows => Some(Obstacle::TooFewLines(used_rows)),
            Some(lines) => Some(empty_in(lines)).filter(is_odd).map(Obstacle::CellsDoNotDivide),
            None => Some(empty_in(used_rows)).filter(is_odd).map(Obstacle::CellsNeverDivide),
        }
    }

    /// Why no queue can fill `shape`, if counting its cells shows that.
    pub fn obstacle_to(&self, shape: &Shape) -> Option<Obstacle> {
        let fewest = *shape.pieces().start();
        (fewest > self.dealer.longest()).then_some(Obstacle::TooShortForShape(fewest))
    }

    pub(crate) fn solver<'a>(&self, budget: Budget<'a>) -> Solver<'a> {
        Solver::new(self.board.clone(), self.rules.clone()).budget(budget)
    }

    /// The starts that matter to a clear, and a solver for them.
    pub(crate) fn prepare<'a>(
        &self,
        keeps: &[Keep],
        see: Option<NonZeroUsize>,
        budget: &Budget<'a>,
    ) -> Result<(Starts, Solver<'a>), GaveUp> {
        let solver = self.solver(budget.clone());
        let longest = self.dealer.longest();
        // A leftover depends on each piece before the last draw, whether or not it is played.
        let for_leftovers =
            if keeps.is_empty() { 0 } else { self.dealer.pieces_before_last_draw() };
        // A player would see the end of a start that is cut shorter than the others.
        let for_sight = see.map_or(0, |_| solver.pieces_that_matter(longest));
        // A queue that is cut could pass for one that has just the pieces to use them all.
        let least = match for_leftovers.max(for_sight) {
            1.. if self.rules.use_all => longest,
            least => least,
        };
        let matter = |len: usize| solver.pieces_that_matter(len).max(least).min(len);
        let starts = Starts::new(&self.dealer, matter, budget)?;
        let budget = starts.rest_of(budget);
        Ok((starts, solver.budget(budget)))
    }

    /// The starts that matter to building a setup of so many pieces.
    pub(crate) fn starts_for(&self, pieces: usize, budget: &Budget<'_>) -> Result<Starts, GaveUp> {
        let in_reach = pieces.saturating_add(self.rules.hold.into());
        Starts::new(&self.dealer, |len| len.min(in_reach), budget)
    }
}
