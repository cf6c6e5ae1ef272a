//! What a player can know of the queue, as a tree that branches with each piece that comes into sight.

use std::ops::Range;

use tetris_search::{GaveUp, Meter};

use crate::sorted::Sorted;

/// The queues that look alike at some turn.
pub(super) struct View {
    pub(super) places: Range<usize>,
    pub(super) weight: u64,
    /// The views of the next turn. If all its queues are the same, that is this one again.
    pub(super) next: Range<usize>,
}

pub(super) struct Views {
    pub(super) all: Vec<View>,
    /// So many come first, and are those of the first turn.
    pub(super) at_start: usize,
}

impl Views {
    pub(super) fn new(queues: &Sorted, see: usize, meter: &mut Meter<'_>) -> Result<Self, GaveUp> {
        let mut views = Self { all: Vec::new(), at_start: 0 };
        let mut turn = views.add(queues, see, queues.places(), meter)?;
        views.at_start = turn.end;
        let mut seen = see;
        while !turn.is_empty() {
            seen = seen.saturating_add(1);
            for index in turn.clone() {
                let places = views.all[index].places.clone();
                if queues.queue(places.start) != queues.queue(places.end - 1) {
                    views.all[index].next = views.add(queues, seen, places, meter)?;
                }
            }
            turn = turn.end..views.all.len();
        }
        Ok(views)
    }

    /// Adds the views of some queues once so many of their pieces are seen, and says where they are.
    fn add(
        &mut self,
        queues: &Sorted,
        seen: usize,
        places: Range<usize>,
        meter: &mut Meter<'_>,
    ) -> Result<Range<usize>, GaveUp> {
        let first = self.all.len();
        for places in queues.alike_in(seen, places) {
            meter.spend(4)?;
            let itself = self.all.len()..self.all.len() + 1;
            let view = View { weight: queues.weight(places.clone()), places, next: itself };
            meter.push(&mut self.all, view)?;
        }
        Ok(first..self.all.len())
    }
}
