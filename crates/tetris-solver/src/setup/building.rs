//! Which queues can build a setup.

use tetris_engine::Steering;
use tetris_search::{Budget, GaveUp};

use super::Setup;
use crate::queues::Borrowed;
use crate::referee::Referee;
use crate::survey::{Batch, MAX_BATCH, Matcher, Spot, Stage};
use crate::tile::{MAX_PIECES, MAX_ROWS};
use crate::{QueueList, QueueSet, Requirement};

/// The rules for building a setup. The default is hard drops, without hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Building {
    /// Each turn may play either of the first two unplayed pieces.
    pub hold: bool,
    /// How pieces move.
    pub steering: Steering,
    /// What the order of play must do.
    pub requirement: Option<Requirement>,
}

impl Default for Building {
    fn default() -> Self {
        Self { hold: false, steering: Steering::HARD, requirement: None }
    }
}

impl Building {
    /// The queues that allow some order in which each piece of `setup` rests and can get to its place.
    ///
    /// # Errors
    /// If the budget stops the search, or the setup has more than 32 pieces or 128 rows.
    pub fn covered(
        &self,
        setup: &Setup,
        queues: &(impl QueueList + ?Sized),
        budget: &Budget<'_>,
    ) -> Result<QueueSet, GaveUp> {
        self.find_covered(setup, &Borrowed(queues), budget)
    }

    fn find_covered(
        &self,
        setup: &Setup,
        queues: &dyn QueueList,
        budget: &Budget<'_>,
    ) -> Result<QueueSet, GaveUp> {
        let pieces = setup.tiles().len();
        let rows = setup.diagram().height();
        if pieces > MAX_PIECES || rows > MAX_ROWS {
            return Err(GaveUp::Size);
        }
        let as_spots = |tiles: &Vec<_>| Vec::from_iter(tiles.iter().map(Spot::of));
        let readings = Vec::from_iter(setup.readings.iter().map(as_spots));
        let stage = Stage {
            board: &setup.board,
            rows,
            steering: &self.steering,
            referee: Referee { requirement: self.requirement, scoring: None },
        };
        let mut orders = stage.orders();
        budget.meter().take(queues.count() / 8)?;
        let mut covered = QueueSet::none_of(queues.count());
        for first in (0..queues.count()).step_by(MAX_BATCH) {
            let mut meter = budget.meter();
            meter.check()?;
            let numbers = first..queues.count().min(first + MAX_BATCH);
            let mut matcher = Matcher::new(Batch::new(queues, numbers, pieces, self.hold));
            for spots in &readings {
                orders.play(spots, &mut matcher, &mut meter)?;
                matcher.each_number(&matcher.covered, |number| covered.insert(number));
            }
            budget.report_done(first, queues.count());
        }
        Ok(covered)
    }
}
