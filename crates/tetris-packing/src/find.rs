//! Finding one packing, or each in turn.
//!
//! A search of a large region can lose itself behind one early mistake, where another order succeeds
//! at once. So short tries come before the search that runs to the end.

use std::ops::ControlFlow;

use tetris_search::{Budget, Meter};

use crate::puzzle::PlacementId;
use crate::search::Search;
use crate::{Diagram, GaveUp, Puzzle};

const SHUFFLED_TRIES: u64 = 60;
const WORK_A_TRY: u64 = 5 << 16;

impl Puzzle {
    /// A packing, or `None` if there is none.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn find_within(&self, budget: &Budget<'_>) -> Result<Option<Diagram>, GaveUp> {
        if self.obstacle().is_some() {
            return Ok(None);
        }
        // Enough to go through the list of placements for each piece, with some left to backtrack.
        let allowance = WORK_A_TRY + (self.placements.len() * self.cells.len() / 8) as u64;
        let shuffled = (0..SHUFFLED_TRIES).map(|seed| Search::shuffled(self, seed));
        for search in std::iter::once(Search::for_one(self)).chain(shuffled) {
            match self.first_packing(&search, budget.meter().with_work(allowance)) {
                Err(GaveUp::Work) => {}
                result => return result,
            }
        }
        self.first_packing(&Search::for_all(self), budget.meter())
    }

    fn first_packing(
        &self,
        search: &Search<'_>,
        meter: Meter<'_>,
    ) -> Result<Option<Diagram>, GaveUp> {
        let mut found = None;
        let ending = search.run(&self.placed, meter, &mut |packing| {
            found = Some(self.diagram(packing));
            ControlFlow::Break(())
        });
        ending.map(|_| found)
    }

    /// Calls `visit` with each packing until it breaks. Rotated and mirrored ones come separately.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn each_packing_within(
        &self,
        budget: &Budget<'_>,
        mut visit: impl FnMut(Diagram) -> ControlFlow<()>,
    ) -> Result<(), GaveUp> {
        if self.obstacle().is_some() {
            return Ok(());
        }
        let mut draw = |packing: &[PlacementId]| visit(self.diagram(packing));
        Search::for_all(self).run(&self.placed, budget.meter(), &mut draw).map(drop)
    }
}
