//! The queues that offer some first pieces, cut in two where a setup of those is finished.
//!
//! Whether a queue can build the setup depends only on its *head*: as many pieces, and with hold one
//! more. Whether it then clears depends only on its *rest*: the pieces that are unplayed. There are
//! far fewer of either than of queues.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use crate::leftovers::left_after;
use crate::multiset::Multiset;
use crate::sorted::Sorted;
use crate::{Leftovers, PieceCounts, QueueSet};

/// The rests that follow a head, each with its weight.
type Future = Vec<(u32, u64)>;

pub(super) struct Head {
    pub(super) weight: u64,
    pub(super) future: usize,
}

#[derive(Default)]
pub(super) struct Deal {
    pub(super) heads: Vec<Head>,
    /// The pieces of each head.
    pub(super) starts: Vec<Vec<Piece>>,
    futures: Vec<Future>,
    pub(super) rests: Vec<Vec<Piece>>,
    /// For each rest, what would be left over if none of it were played.
    pub(super) supplies: Vec<PieceCounts>,
}

impl Deal {
    /// `heads` has the places of the queues of each head that offers the `played` pieces.
    pub(super) fn new(
        queues: &Sorted,
        heads: &[Range<usize>],
        (played, hold): (Multiset, bool),
        leftovers: Option<Leftovers<'_>>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, GaveUp> {
        let mut deal = Self::default();
        let mut rest_ids = FxHashMap::default();
        let mut future_ids = FxHashMap::default();
        for places in heads {
            let start = queues.start(places.start, played.len() + usize::from(hold));
            let held = Multiset::of(start).less(played).kinds().next();
            let mut future = Future::new();
            for place in places.clone() {
                meter.spend(4)?;
                let later = &queues.queue(place)[start.len()..];
                let dealt = leftovers.map_or([0; 7], |it| (it.supply)(queues.number(place)));
                let supply = left_after(dealt, played.counts());
                let id = *rest_ids.entry((held, later, supply)).or_insert(deal.rests.len());
                if id == deal.rests.len() {
                    meter.take(2 * later.len() + 256)?;
                    deal.rests.push(held.iter().chain(later).copied().collect());
                    deal.supplies.push(supply);
                }
                future.push((id as u32, queues.weight(place..place + 1)));
            }
            if !future_ids.contains_key(&future) {
                meter.take(3 * size_of_val(&future[..]))?;
                future_ids.insert(future.clone(), deal.futures.len());
                deal.futures.push(future.clone());
            }
            meter.take(start.len() + 128)?;
            deal.heads
                .push(Head { weight: queues.weight(places.clone()), future: future_ids[&future] });
            deal.starts.push(start.to_vec());
        }
        Ok(deal)
    }

    /// For each future, the weight of those of its rests that are in the set.
    pub(super) fn weigh(&self, rests: &QueueSet) -> Vec<u64> {
        let weigh = |future: &Future| {
            future
                .iter()
                .filter(|(rest, _)| rests.contains(*rest as usize))
                .map(|(_, weight)| weight)
                .sum()
        };
        self.futures.iter().map(weigh).collect()
    }
}
