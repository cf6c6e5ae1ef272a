//! Which setup to build from which start.

use std::cmp::Reverse;

use tetris_geometry::{Grid, Move, Piece};
use tetris_notation::Pattern;
use tetris_search::{Budget, GaveUp};
use tetris_solver::{BestSoFar, Choice, QueueSet, Tile};

use crate::{Fewest, Openers, Rate, Starts, Study};

/// The steps to spend on making a list shorter. That is a second or so, and the same on every machine.
pub(crate) const STEPS_TO_SHORTEN: u64 = 200_000_000;

/// A few setups, among which each start has one of its best.
#[derive(Debug)]
#[non_exhaustive]
pub struct Guide {
    /// The setups, those that clear the most queues first.
    pub setups: Vec<GuidedSetup>,
    /// The share of the queues that clear by it.
    pub solvable: Rate,
    /// No guide that is as good has fewer setups.
    pub lower_bound: usize,
    /// The queues, cut to the pieces that matter.
    pub starts: Starts,
    /// Why it is only the best so far.
    pub gave_up: Option<GaveUp>,
}

/// One setup of a guide.
#[derive(Debug)]
#[non_exhaustive]
pub struct GuidedSetup {
    /// The board in grey and the pieces in their colours, with the full rows kept.
    pub diagram: Grid,
    /// The pieces.
    pub tiles: Vec<Tile>,
    /// One order of play.
    pub moves: Vec<Move>,
    /// The starts for which it is the choice, sorted. Each begins with any held piece.
    pub starts: Vec<Vec<Piece>>,
    /// Those starts as a pattern, without a held piece.
    pub pattern: String,
    /// Of the queues with those starts, the share that clear.
    pub solvable: Rate,
}

impl Study {
    /// Gives each start a setup after which the most of its queues clear. A start is what the player
    /// sees at first, or else the pieces that the setup can use.
    ///
    /// # Errors
    /// If the budget stops the search before it has any setup.
    pub fn guide(&self, openers: Openers<'_>, budget: &Budget<'_>) -> Result<Guide, GaveUp> {
        let (starts, solver) = self.prepare(openers.keeps, openers.see, budget)?;
        let BestSoFar { found: mut all, gave_up } =
            openers.as_search(&starts, |it| solver.guide(&starts, it))?;
        all.choices.sort_by_cached_key(|choice| Reverse(choice.opening.solvable));
        let sets = Vec::from_iter(all.choices.iter().map(|choice| &choice.starts));
        let weigh = |set: &QueueSet| set.iter().map(|start| all.solvable[start]).sum();
        let fewest = Fewest::by_weight(
            &sets,
            (all.starts.len(), &weigh),
            &budget.clone().work(STEPS_TO_SHORTEN),
        );

        let mut served = QueueSet::none_of(all.starts.len());
        let mut setups = Vec::new();
        for Choice { opening, starts: best_for, .. } in
            fewest.pick(std::mem::take(&mut all.choices))
        {
            let own = Vec::from_iter(best_for.iter().filter(|&start| !served.contains(start)));
            served.add_all(&best_for);
            let sum = |figures: &[u64]| own.iter().map(|&start| figures[start]).sum();
            let starts = Vec::from_iter(own.iter().map(|&start| all.starts[start].clone()));
            let held = self.dealer.held.iter().len();
            let written = Vec::from_iter(starts.iter().map(|start| start[held..].to_vec()));
            setups.push(GuidedSetup {
                diagram: opening.diagram(&self.board),
                tiles: opening.tiles,
                moves: opening.moves,
                pattern: Pattern::spell(&written),
                starts,
                solvable: Rate { count: sum(&all.solvable), total: sum(&all.weights) },
            });
        }
        setups.retain(|setup| !setup.starts.is_empty());
        let solvable = Rate { count: all.solvable.iter().sum(), total: starts.total() };
        Ok(Guide { setups, solvable, lower_bound: fewest.lower_bound, starts, gave_up })
    }
}
