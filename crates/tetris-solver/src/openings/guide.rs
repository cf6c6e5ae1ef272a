//! The best openings for each start.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use super::Opening;
use super::contest::Contest;
use super::jury::{Entrant, Jury, Rank};
use super::stakes::Stakes;
use crate::solver::locked;
use crate::{QueueList, QueueSet};

/// About what an opening takes, beside its starts.
const BYTES_AN_OPENING: usize = 512;

/// The best openings for each start, where a start is what the player sees before the first move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guide {
    /// The pieces of each start, sorted.
    pub starts: Vec<Vec<Piece>>,
    /// For each, the weight of its queues.
    pub weights: Vec<u64>,
    /// For each, the weight of those that clear after its best opening.
    pub solvable: Vec<u64>,
    /// The openings that are best for some start. No two are best for the same ones, and one
    /// that clears every queue stands alone.
    pub choices: Vec<Choice>,
}

/// An opening that no other beats on some starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The opening. Its figures are for those starts.
    pub opening: Opening,
    /// The starts, by their places in the guide.
    pub starts: QueueSet,
}

/// The starts for which an opening was the best so far, each with the weight that it clears.
type Wins = Vec<(usize, u64)>;

#[derive(Default)]
struct Standings {
    /// For each start, the most that any opening clears.
    best: Vec<u64>,
    total: u64,
    /// The first opening that clears every queue by itself.
    perfect: Option<Rank>,
    /// Of openings with the same wins, only the first that is tried is kept.
    contenders: FxHashMap<Wins, (Rank, Opening)>,
    bytes: usize,
}

pub(super) struct Choices {
    standings: Mutex<Standings>,
    most_bytes: usize,
    /// That of all the queues.
    weight: u64,
}

impl Standings {
    fn add(&mut self, wins: Wins, rank: Rank, opening: Opening) {
        match self.contenders.get_mut(&wins) {
            _ if wins.is_empty() => {}
            Some(known) if known.0 <= rank => {}
            Some(known) => *known = (rank, opening),
            None => {
                self.bytes += size_of_val(&wins[..]) + BYTES_AN_OPENING;
                self.contenders.insert(wins, (rank, opening));
            }
        }
    }

    /// Takes away the wins that have been beaten since.
    fn prune(&mut self) {
        self.bytes = 0;
        for (mut wins, (rank, opening)) in std::mem::take(&mut self.contenders) {
            wins.retain(|&(start, solvable)| solvable == self.best[start]);
            wins.shrink_to_fit();
            self.add(wins, rank, opening);
        }
    }
}

impl Choices {
    pub(super) fn new(contest: &Contest<'_>, meter: &mut Meter<'_>) -> Result<Self, GaveUp> {
        let most_bytes = meter.bytes_left() / 8;
        meter.take(most_bytes + contest.heads.len() * (64 + contest.queues.queues.longest()))?;
        let standings = Standings { best: vec![0; contest.heads.len()], ..Standings::default() };
        let weight = contest.queues.weight(contest.queues.places());
        Ok(Self { standings: Mutex::new(standings), most_bytes, weight })
    }

    pub(super) fn into_guide(self, contest: &Contest<'_>) -> Guide {
        let Contest { queues, heads, head_length, .. } = contest;
        let mut standings = std::mem::take(&mut *locked(&self.standings));
        standings.prune();
        if let Some(perfect) = standings.perfect {
            // Which others were found before the search stopped depends on the threads.
            standings.contenders.retain(|_, (rank, _)| *rank == perfect);
        }
        let weights = Vec::from_iter(heads.iter().map(|places| queues.weight(places.clone())));
        let choice = |(wins, (rank, opening)): (Wins, (Rank, Opening))| {
            let mut starts = QueueSet::none_of(heads.len());
            wins.iter().for_each(|&(start, _)| starts.insert(start));
            let covered = wins.iter().map(|&(start, _)| weights[start]).sum();
            let solvable = wins.iter().map(|&(_, solvable)| solvable).sum();
            (rank, Choice { opening: Opening { covered, solvable, ..opening }, starts })
        };
        let mut by_rank = BTreeMap::new();
        by_rank.extend(standings.contenders.into_iter().map(choice));
        Guide {
            starts: heads
                .iter()
                .map(|places| queues.start(places.start, *head_length).to_vec())
                .collect(),
            weights,
            solvable: standings.best,
            choices: by_rank.into_values().collect(),
        }
    }
}

impl Jury for Choices {
    fn serves_each_start(&self) -> bool {
        true
    }

    /// One that only ties may let the guide do with fewer openings.
    fn may_want(&self, _: u64, rank: Rank) -> bool {
        locked(&self.standings).perfect.is_none_or(|perfect| rank < perfect)
    }

    fn stakes(&self, &Entrant { deal, heads, .. }: &Entrant<'_>) -> Stakes {
        let standings = locked(&self.standings);
        let mut stakes = Stakes::new(deal.futures, u64::MAX);
        for head in heads.iter().map(|&head| &deal.heads[head]) {
            if let Some(margin) = head.weight.checked_sub(standings.best[head.number].max(1)) {
                stakes.add_head(head.future, margin);
            }
        }
        stakes
    }

    fn admit(
        &self,
        &Entrant { deal, heads, rank }: &Entrant<'_>,
        stakes: &Stakes,
        opening: Opening,
    ) -> Result<(), GaveUp> {
        let mut standings = locked(&self.standings);
        let mut wins = Wins::new();
        for head in heads.iter().map(|&head| &deal.heads[head]) {
            let solvable = stakes.lost(head.future).map_or(0, |lost| head.weight - lost);
            let best = standings.best[head.number];
            if solvable >= best.max(1) {
                standings.total += solvable - best;
                standings.best[head.number] = solvable;
                wins.push((head.number, solvable));
            }
        }
        if wins.iter().map(|&(_, solvable)| solvable).sum::<u64>() == self.weight {
            standings.perfect = Some(standings.perfect.map_or(rank, |other| other.min(rank)));
        }
        wins.shrink_to_fit();
        standings.add(wins, rank, opening);
        if standings.bytes > self.most_bytes {
            standings.prune();
            if standings.bytes > self.most_bytes / 4 * 3 {
                return Err(GaveUp::Memory);
            }
        }
        Ok(())
    }

    fn best(&self) -> u64 {
        locked(&self.standings).total
    }
}
