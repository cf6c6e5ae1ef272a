//! Finding one packing.
//!
//! A search of a large region can lose itself behind one early mistake, where another order succeeds
//! at once. So short tries come before the search that runs to the end.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::search::Engine;
use crate::{Diagram, GaveUp, Puzzle};

const SHUFFLED_TRIES: u64 = 60;
const WORK_A_TRY: u64 = 1 << 18;

impl Puzzle {
    /// A packing, or `None` if there is none.
    ///
    /// # Errors
    /// If the watcher stops the search.
    pub fn find(&self, watcher: &(dyn Fn(u64) -> bool + Sync)) -> Result<Option<Diagram>, GaveUp> {
        if self.obstacle().is_some() {
            return Ok(None);
        }
        let first = |engine: &Engine<'_>, watcher: &(dyn Fn(u64) -> bool + Sync)| {
            let mut found = None;
            engine.run(&[], watcher, &mut |chosen| {
                found = Some(self.diagram(chosen));
                ControlFlow::Break(())
            })?;
            Ok(found)
        };
        // Enough to go through the list of placements for each piece, with some left to backtrack.
        let allowance = WORK_A_TRY + (self.placements.len() * self.cells.len() / 8) as u64;
        let in_order = Engine::new(self);
        let shuffled = Vec::from_iter((0..SHUFFLED_TRIES).map(|seed| Engine::shuffled(self, seed)));
        for engine in std::iter::once(&in_order).chain(&shuffled) {
            let spent = AtomicU64::new(0);
            match first(engine, &|work| spent.fetch_add(work, Relaxed) < allowance && watcher(work))
            {
                Err(GaveUp::Time) if spent.into_inner() >= allowance => {}
                result => return result,
            }
        }
        first(&in_order, watcher)
    }
}
