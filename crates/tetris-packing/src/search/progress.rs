//! The packing so far, which either search builds, and who hears of it.

use std::ops::ControlFlow;

use tetris_search::{GaveUp, Meter};

use crate::puzzle::PlacementId;

/// What it costs, in steps of a search, to hand over a packing.
const STEPS_A_PACKING: usize = 100;

pub(super) struct Progress<'a> {
    pub(super) chosen: Vec<PlacementId>,
    /// For each class, the pieces not yet placed.
    pub(super) left: Vec<usize>,
    pub(super) meter: Meter<'a>,
    pub(super) visit: &'a mut dyn FnMut(&[PlacementId]) -> ControlFlow<()>,
}

/// Why a search unwinds.
pub(super) enum Stop {
    GaveUp(GaveUp),
    SeenEnough,
}

impl Progress<'_> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn place(&mut self, id: PlacementId, class: usize) {
        self.chosen.push(id);
        self.left[class] -= 1;
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn take_back(&mut self, class: usize) {
        self.chosen.pop();
        self.left[class] += 1;
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.meter.spend(steps).map_err(Stop::GaveUp)
    }

    pub(super) fn found(&mut self) -> Result<(), Stop> {
        self.spend(STEPS_A_PACKING)?;
        if (self.visit)(&self.chosen).is_break() { Err(Stop::SeenEnough) } else { Ok(()) }
    }
}
