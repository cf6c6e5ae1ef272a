//! The sets of placed pieces that some clear begins with.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tetris_search::GaveUp;

use crate::multiset::Multiset;
use crate::queues::ones;
use crate::spot::Spot;
use crate::survey::Effort;
use crate::{QueueList, Solver};

/// Each set of spots, sorted, with the number of tilings that begin with it.
type Beginnings = FxHashMap<Box<[Spot]>, u32>;

#[derive(Default)]
pub(super) struct Candidates {
    /// One that has been handed out has no tilings any more.
    by_pieces: FxHashMap<Multiset, Beginnings>,
    pub(super) bytes: usize,
}

impl Candidates {
    /// Adds the starts of so many pieces that some tilings have, if their pieces are worth a look.
    pub(super) fn gather(
        &mut self,
        solver: &Solver<'_>,
        queues: &dyn QueueList,
        (pieces, effort): (usize, Effort),
        is_worth_a_look: &(dyn Fn(Multiset) -> bool + Sync),
    ) -> Result<(), GaveUp> {
        // The other half is for the tasks.
        let most_bytes = solver.budget.meter_among(2).bytes_left();
        let bytes_each = pieces * size_of::<Spot>() + 4 * size_of::<(Box<[Spot]>, u32)>();
        let shared = Mutex::new(self);
        solver.each_multiset(queues, &[], None, None, &|mut task| {
            let mut own = Beginnings::default();
            let mut start = Vec::new();
            task.each_explored(effort, &mut |spots, orders, meter| {
                let before = own.len();
                orders.each_start(pieces, &mut |played| {
                    start.clear();
                    start.extend(ones(&[played.into()]).map(|index| spots[index]));
                    if is_worth_a_look(pieces_of(&start)) {
                        start.sort();
                        match own.get_mut(&start[..]) {
                            Some(tilings) => *tilings += 1,
                            None => drop(own.insert(start[..].into(), 1)),
                        }
                    }
                });
                meter.take((own.len() - before) * bytes_each)
            })?;
            let mut all = shared.lock().unwrap_or_else(PoisonError::into_inner);
            let mut meter = solver.budget.meter();
            for (spots, tilings) in own {
                meter.spend(4)?;
                all.add(spots, tilings, bytes_each);
                if all.bytes > most_bytes {
                    return Err(GaveUp::Memory);
                }
            }
            Ok(())
        })
    }

    fn add(&mut self, spots: Box<[Spot]>, tilings: u32, bytes: usize) {
        let beginnings = self.by_pieces.entry(pieces_of(&spots)).or_default();
        match beginnings.get_mut(&spots) {
            Some(0) => {}
            Some(known) => *known = known.saturating_add(tilings),
            None => {
                beginnings.insert(spots, tilings);
                self.bytes += bytes;
            }
        }
    }

    /// Those of these pieces that have not been handed out before. The ones that the most tilings
    /// begin with come first, since they are likely to be good.
    pub(super) fn hand_out(&mut self, pieces: Multiset) -> Vec<&[Spot]> {
        let beginnings = self.by_pieces.entry(pieces).or_default();
        let taken =
            beginnings.iter_mut().map(|(spots, tilings)| (&spots[..], std::mem::take(tilings)));
        let mut new = Vec::from_iter(taken.filter(|&(_, tilings)| tilings > 0));
        new.sort_by_key(|&(_, tilings)| Reverse(tilings));
        new.into_iter().map(|(spots, _)| spots).collect()
    }
}

fn pieces_of(spots: &[Spot]) -> Multiset {
    spots.iter().fold(Multiset::default(), |pieces, spot| pieces.with(spot.piece))
}
