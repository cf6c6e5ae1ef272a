//! The queues that openings compete for, grouped by the first pieces that they offer.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use tetris_search::{GaveUp, Meter};

use super::OpeningSearch;
use crate::QueueList;
use crate::multiset::Multiset;
use crate::sorted::Sorted;

/// Some first pieces, and the heads that offer them.
pub(super) struct Offered {
    pub(super) pieces: Multiset,
    pub(super) heads: Vec<usize>,
    pub(super) weight: u64,
}

pub(super) struct Contest<'a> {
    pub(super) queues: Sorted,
    /// The places of the queues, in runs that begin alike.
    pub(super) heads: Vec<Range<usize>>,
    pub(super) head_length: usize,
    pub(super) search: OpeningSearch<'a>,
    pub(super) hold: bool,
    /// The heaviest first.
    pub(super) offers: Vec<Offered>,
}

impl<'a> Contest<'a> {
    /// A head is at least `seen` pieces long.
    pub(super) fn new(
        list: &dyn QueueList,
        mut search: OpeningSearch<'a>,
        seen: usize,
        hold: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Self, GaveUp> {
        if let Some(leftovers) = &mut search.leftovers {
            // A strategy ends with one leftover for a queue.
            leftovers.each_counts_alone |= search.see.is_some();
        }
        let queues = Sorted::new(list, meter)?;
        let pieces = search.pieces.get();
        let usable = pieces.saturating_add(hold.into());
        let head_length = usable.max(seen);
        let mut heads = Vec::new();
        let mut offers = BTreeMap::new();
        for places in queues.alike_in(head_length, queues.places()) {
            meter.spend(16)?;
            let start = queues.start(places.start, usable);
            let playable = if start.len() < pieces {
                Vec::new()
            } else {
                Multiset::of(start).playable(pieces, &[])
            };
            for pieces in playable {
                let offered = offers.entry(pieces).or_insert(Offered {
                    pieces,
                    heads: Vec::new(),
                    weight: 0,
                });
                offered.weight += queues.weight(places.clone());
                meter.push(&mut offered.heads, heads.len())?;
            }
            meter.push(&mut heads, places)?;
        }
        let mut offers = Vec::from_iter(offers.into_values());
        offers.sort_by_cached_key(|offered| Reverse(offered.weight));
        Ok(Self { queues, heads, head_length, search, hold, offers })
    }

    /// The unplayed pieces that the player knows, if not all.
    pub(super) fn see(&self) -> Option<usize> {
        self.search.see.map(|see| see.get().max(1 + usize::from(self.hold)))
    }
}
