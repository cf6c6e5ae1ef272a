//! The best few openings for all the queues together.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Mutex;

use tetris_geometry::Move;
use tetris_search::{GaveUp, Meter};

use super::Opening;
use super::contest::Contest;
use super::jury::{Entrant, Jury, Rank};
use super::stakes::Stakes;
use crate::Tile;
use crate::best_so_far::FEW;
use crate::solver::locked;

/// By the weight that clears and then that which builds. The better is the lesser.
type Standing = (Reverse<(u64, u64)>, Rank);

pub(super) struct Leaders {
    best: Mutex<BTreeMap<Standing, Opening>>,
    limit: usize,
    /// The most that there is memory for.
    room: usize,
}

impl Leaders {
    pub(super) fn new(contest: &Contest<'_>, meter: &mut Meter<'_>) -> Result<Self, GaveUp> {
        let limit = contest.search.limit.unwrap_or(usize::MAX);
        let of_pieces = contest.search.pieces.get().saturating_mul(size_of::<(Tile, Move)>());
        let bytes_each = of_pieces.saturating_add(2 * size_of::<(Standing, Opening)>());
        let room = limit.min(meter.bytes_left() / 4 / bytes_each);
        meter.take(room * bytes_each)?;
        Ok(Self { best: Mutex::default(), limit, room })
    }

    pub(super) fn into_list(self, is_proved: bool) -> Vec<Opening> {
        let best = std::mem::take(&mut *locked(&self.best));
        best.into_values().take(if is_proved { usize::MAX } else { FEW }).collect()
    }

    /// The least weight that must clear, for a candidate that so much can build to get in.
    fn bar(&self, covered: u64, rank: Rank) -> u64 {
        let best = locked(&self.best);
        match best.last_key_value() {
            _ if best.len() < self.limit => 1,
            Some((&worst @ (Reverse((solvable, _)), _), _)) => {
                solvable + u64::from((Reverse((solvable, covered)), rank) > worst)
            }
            None => u64::MAX,
        }
    }
}

fn covered(Entrant { deal, heads, .. }: &Entrant<'_>) -> u64 {
    heads.iter().map(|&head| deal.heads[head].weight).sum()
}

impl Jury for Leaders {
    fn serves_each_start(&self) -> bool {
        false
    }

    fn may_want(&self, weight: u64, rank: Rank) -> bool {
        weight >= self.bar(weight, rank)
    }

    fn stakes(&self, entrant: &Entrant<'_>) -> Stakes {
        let covered = covered(entrant);
        let Some(margin) = covered.checked_sub(self.bar(covered, entrant.rank)) else {
            return Stakes::new(0, 0);
        };
        let mut stakes = Stakes::new(entrant.deal.futures, margin);
        for &head in entrant.heads {
            stakes.add_head(entrant.deal.heads[head].future, margin);
        }
        stakes
    }

    fn admit(
        &self,
        entrant: &Entrant<'_>,
        stakes: &Stakes,
        opening: Opening,
    ) -> Result<(), GaveUp> {
        let covered = covered(entrant);
        let lost =
            entrant.heads.iter().filter_map(|&head| stakes.lost(entrant.deal.heads[head].future));
        let solvable = covered - lost.sum::<u64>();
        let mut best = locked(&self.best);
        if best.len() > self.room {
            return Err(GaveUp::Memory);
        }
        best.insert(
            (Reverse((solvable, covered)), entrant.rank),
            Opening { covered, solvable, ..opening },
        );
        if best.len() > self.limit {
            best.pop_last();
        }
        Ok(())
    }

    fn best(&self) -> u64 {
        locked(&self.best).values().next().map_or(0, |first| first.solvable)
    }
}
