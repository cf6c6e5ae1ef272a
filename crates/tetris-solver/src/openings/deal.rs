//! The queues that offer some first pieces, cut in two where a setup of those is finished.
//!
//! Whether a queue can build the setup depends only on its *head*: as many pieces, and with hold one
//! more. Whether it then clears depends only on its *rest*: the pieces that are unplayed. There are
//! far fewer of either than of queues. A head's *future* is the rests that can follow it.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use super::contest::Contest;
use crate::PieceCounts;
use crate::leftovers::left_after;
use crate::matcher::{BLOCK_QUEUES, Block};
use crate::multiset::Multiset;
use crate::preview::{ViewId, Viewer, Views};

pub(super) struct Head {
    /// Its number among all the heads of the contest.
    pub(super) number: usize,
    pub(super) weight: u64,
    pub(super) future: usize,
}

/// The rests of one block that have this weight in this future.
pub(super) struct Share {
    pub(super) future: usize,
    pub(super) weight: u64,
    pub(super) rests: Block,
}

/// What is known of 512 rests that are searched together.
#[derive(Default)]
pub(super) struct Lot {
    pub(super) shares: Vec<Share>,
    /// The rests by what would be left over if none of their pieces were played.
    pub(super) by_supply: BTreeMap<PieceCounts, Block>,
}

/// What a player sees once the setup is built, if that is not all.
#[derive(Default)]
pub(super) struct Sight {
    pub(super) views: Views,
    /// For each future, the piece in hold and the views that it can begin with.
    pub(super) futures: Vec<(Option<Piece>, Vec<ViewId>)>,
}

#[derive(Default)]
pub(super) struct Deal {
    pub(super) heads: Vec<Head>,
    /// The pieces of each head that a setup can use.
    pub(super) starts: Vec<Vec<Piece>>,
    pub(super) futures: usize,
    pub(super) rests: Vec<Vec<Piece>>,
    /// For each rest, what would be left over if none of it were played.
    pub(super) supplies: Vec<PieceCounts>,
    pub(super) lots: Vec<Lot>,
    pub(super) sight: Option<Sight>,
}

impl Deal {
    /// `heads` has the numbers of those that offer the `played` pieces.
    pub(super) fn new(
        contest: &Contest<'_>,
        heads: &[usize],
        played: Multiset,
        meter: &mut Meter<'_>,
    ) -> Result<Self, GaveUp> {
        let Contest { queues, search, hold, .. } = contest;
        let mut deal = Self::default();
        let mut rest_ids = FxHashMap::default();
        let mut future_ids = FxHashMap::default();
        // For each future, the piece in hold and the places of one head that has it.
        let mut examples = Vec::new();
        for &number in heads {
            let places = contest.heads[number].clone();
            let start = queues.start(places.start, played.len() + usize::from(*hold));
            let held = Multiset::of(start).less(played).kinds().next();
            let mut future = Vec::new();
            for place in places.clone() {
                meter.spend(4)?;
                let later = &queues.queue(place)[start.len()..];
                let dealt = search.leftovers.map_or([0; 7], |it| (it.supply)(queues.number(place)));
                let supply = left_after(dealt, played.counts());
                let id = *rest_ids.entry((held, later, supply)).or_insert(deal.rests.len());
                if id == deal.rests.len() {
                    meter.take(2 * later.len() + 256)?;
                    deal.add_rest(held.iter().chain(later).copied().collect(), supply);
                }
                future.push((id, queues.weight(place..place + 1)));
            }
            let new = deal.futures;
            if !future_ids.contains_key(&future) {
                meter.take(2 * size_of_val(&future[..]))?;
                deal.add_future(&future, meter)?;
                examples.push((held, places.clone()));
            }
            meter.take(start.len() + 128)?;
            let future = *future_ids.entry(future).or_insert(new);
            deal.heads.push(Head { number, weight: queues.weight(places), future });
            deal.starts.push(start.to_vec());
        }
        if let Some(see) = contest.see().filter(|&see| deal.rests.iter().any(|it| it.len() > see)) {
            let viewer = Viewer::new(queues, see, *hold, search.leftovers.is_some());
            deal.sight = Some(Sight::new(viewer, examples, played.len(), meter)?);
        }
        Ok(deal)
    }

    fn add_rest(&mut self, rest: Vec<Piece>, supply: PieceCounts) {
        let id = self.rests.len();
        self.lots.resize_with(id / BLOCK_QUEUES + 1, Lot::default);
        self.lots[id / BLOCK_QUEUES].by_supply.entry(supply).or_default().insert(id % BLOCK_QUEUES);
        self.rests.push(rest);
        self.supplies.push(supply);
    }

    /// `rests` has the number and the weight of each. One may be there twice.
    fn add_future(&mut self, rests: &[(usize, u64)], meter: &mut Meter<'_>) -> Result<(), GaveUp> {
        let mut weights = BTreeMap::<usize, u64>::new();
        for &(id, weight) in rests {
            *weights.entry(id).or_default() += weight;
        }
        let mut shares = BTreeMap::<(usize, u64), Block>::new();
        for (id, weight) in weights {
            shares.entry((id / BLOCK_QUEUES, weight)).or_default().insert(id % BLOCK_QUEUES);
        }
        for ((lot, weight), rests) in shares {
            meter
                .push(&mut self.lots[lot].shares, Share { future: self.futures, weight, rests })?;
        }
        self.futures += 1;
        Ok(())
    }
}

impl Sight {
    fn new(
        mut viewer: Viewer<'_>,
        examples: Vec<(Option<Piece>, Range<usize>)>,
        step: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, GaveUp> {
        let mut futures = Vec::new();
        for (held, places) in examples {
            let runs = viewer.add(places, step, meter)?;
            futures.push((held, runs.into_iter().map(|(_, view)| view).collect()));
        }
        Ok(Self { views: viewer.views, futures })
    }
}
