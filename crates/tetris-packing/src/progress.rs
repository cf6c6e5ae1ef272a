//! The packing so far, which either search builds, and who hears of it.

use std::ops::ControlFlow;

use tetris_search::{GaveUp, Meter};

/// What it costs, in steps of a search, to hand over a packing.
const STEPS_A_PACKING: usize = 100;

pub(crate) struct Progress<'a> {
    /// Indices of placements.
    pub(crate) chosen: Vec<u32>,
    /// For each class, the pieces not yet placed.
    pub(crate) left: Vec<usize>,
    /// Set for a short try, which takes the options in an order drawn from this seed.
    pub(crate) shuffle: Option<u64>,
    pub(crate) meter: Meter<'a>,
    pub(crate) visit: &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>,
}

/// Why a search unwinds.
pub(crate) enum Stop {
    GaveUp(GaveUp),
    SeenEnough,
}

impl Progress<'_> {
    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.meter.spend(steps).map_err(Stop::GaveUp)
    }

    pub(crate) fn found(&mut self) -> Result<(), Stop> {
        self.spend(STEPS_A_PACKING)?;
        if (self.visit)(&self.chosen).is_break() { Err(Stop::SeenEnough) } else { Ok(()) }
    }
}
