//! What a player can know of the queue, which branches with each piece that comes into sight.
//!
//! Two views that differ only in pieces which have been played are one, so what is learnt of
//! either serves both.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tetris_search::{GaveUp, Meter};

use crate::sorted::Sorted;

pub(crate) type ViewId = u32;

/// The queues that look alike at some turn.
pub(crate) struct View {
    /// Those of the first turn that was found to have this view.
    pub(crate) places: Range<usize>,
    pub(crate) weight: u64,
    /// Its part of the list of next views. If all its queues are the same, it has none.
    next: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Views {
    pub(crate) all: Vec<View>,
    next: Vec<ViewId>,
}

impl Views {
    /// The views of the next turn, in the order of their queues.
    pub(super) fn next(&self, view: ViewId) -> &[ViewId] {
        let Range { start, end } = self.all[view as usize].next;
        &self.next[start as usize..end as usize]
    }
}

/// All that a view holds for the turns to come.
#[derive(PartialEq, Eq, Hash)]
struct Outlook {
    step: u32,
    /// The pieces in sight that are neither played nor in the hand, at three bits each.
    pieces: u128,
    has_front: bool,
    weight: u64,
    /// One for each piece, and one for the queues that end.
    next: [ViewId; 8],
}

/// Makes the views of some queues.
pub(crate) struct Viewer<'a> {
    pub(crate) views: Views,
    queues: &'a Sorted,
    see: usize,
    hold: bool,
    /// `None` if the played pieces matter.
    known: Option<FxHashMap<Outlook, ViewId>>,
}

impl<'a> Viewer<'a> {
    /// With hold, `see` is at least 2.
    pub(crate) fn new(queues: &'a Sorted, see: usize, hold: bool, past_matters: bool) -> Self {
        let known = (!past_matters).then(FxHashMap::default);
        Self { views: Views::default(), queues, see, hold, known }
    }

    /// The view of each run of `places` that looks alike after so many moves.
    pub(crate) fn add(
        &mut self,
        places: Range<usize>,
        step: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<(Range<usize>, ViewId)>, GaveUp> {
        let mut runs = Vec::new();
        for run in self.queues.alike_in(step.saturating_add(self.see), places) {
            let view = self.view_of(run.clone(), step, meter)?;
            meter.push(&mut runs, (run, view))?;
        }
        Ok(runs)
    }

    fn view_of(
        &mut self,
        places: Range<usize>,
        step: usize,
        meter: &mut Meter<'_>,
    ) -> Result<ViewId, GaveUp> {
        meter.spend(4)?;
        let queues = self.queues;
        let seen = step.saturating_add(self.see);
        let mut queue = queues.queue(places.start);
        let mut next = [None; 8];
        if queue != queues.queue(places.end - 1) {
            queue = queues.start(places.start, seen);
            for (view, run) in next.iter_mut().zip(queues.alike_in(seen + 1, places.clone())) {
                *view = Some(self.view_of(run, step + 1, meter)?);
            }
        }
        let weight = queues.weight(places.clone());
        let new = self.views.all.len() as ViewId;
        let pieces = queue.get(step + usize::from(self.hold)..).unwrap_or_default();
        if let Some(known) = self.known.as_mut().filter(|_| 3 * pieces.len() < u128::BITS as usize)
        {
            let pieces = pieces.iter().fold(1, |bits, piece| bits << 3 | piece.index() as u128);
            let next = next.map(|view| view.unwrap_or(ViewId::MAX));
            let outlook =
                Outlook { step: step as u32, pieces, has_front: step < queue.len(), weight, next };
            meter.make_room(known)?;
            let view = *known.entry(outlook).or_insert(new);
            if view != new {
                return Ok(view);
            }
        }
        let start = self.views.next.len() as u32;
        next.into_iter().flatten().try_for_each(|view| meter.push(&mut self.views.next, view))?;
        meter.push(
            &mut self.views.all,
            View { places, weight, next: start..self.views.next.len() as u32 },
        )?;
        Ok(new)
    }
}
