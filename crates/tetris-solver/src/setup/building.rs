//! Which queues can build a setup.

use tetris_search::{Budget, GaveUp};

use super::Setup;
use crate::matcher::{Batch, MAX_BATCH, Matcher};
use crate::queues::Borrowed;
use crate::spot::Spot;
use crate::survey::Stage;
use crate::tile::{MAX_PIECES, MAX_ROWS};
use crate::{QueueList, QueueSet, Rules};

impl Setup {
    /// The queues that allow some order in which each piece rests and can get to its place. Of the
    /// rules, the lines and `use_all` do not count.
    ///
    /// # Errors
    /// If the budget stops the search, or the setup has more than 32 pieces or 128 rows.
    pub fn covered(
        &self,
        rules: &Rules,
        queues: &(impl QueueList + ?Sized),
        budget: &Budget<'_>,
    ) -> Result<QueueSet, GaveUp> {
        self.find_covered(rules, &Borrowed(queues), budget)
    }

    fn find_covered(
        &self,
        rules: &Rules,
        queues: &dyn QueueList,
        budget: &Budget<'_>,
    ) -> Result<QueueSet, GaveUp> {
        let pieces = self.tiles().len();
        let rows = self.diagram().height();
        if pieces > MAX_PIECES || rows > MAX_ROWS {
            return Err(GaveUp::Size);
        }
        let as_spots = |tiles: &Vec<_>| Vec::from_iter(tiles.iter().map(Spot::of));
        let readings = Vec::from_iter(self.readings.iter().map(as_spots));
        let stage = Stage {
            board: &self.board,
            rows,
            steering: &rules.steering,
            scorekeeper: rules.scorekeeper(),
        };
        let mut orders = stage.orders();
        budget.meter().take(queues.count() / 8)?;
        let mut covered = QueueSet::none_of(queues.count());
        for first in (0..queues.count()).step_by(MAX_BATCH) {
            let mut meter = budget.meter();
            meter.check()?;
            let numbers = first..queues.count().min(first + MAX_BATCH);
            let mut matcher = Matcher::new(Batch::new(queues, numbers, pieces, rules.hold));
            for spots in &readings {
                orders.play(spots, &mut matcher, &mut meter)?;
                matcher.each_number(&matcher.covered, |number| covered.insert(number));
            }
            budget.report_done(first, queues.count());
        }
        Ok(covered)
    }
}
