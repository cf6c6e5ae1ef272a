//! What a clear leaves for the next one: the queue's unplayed pieces, and the rest of its last bag.

use std::iter::repeat_n;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tetris_geometry::Piece;
use tetris_notation::Keep;
use tetris_search::{GaveUp, Meter};
use tetris_solver::{PieceCounts, QueueList, QueueSet, Solver, left_after};

use crate::Starts;

/// What a player wants to have left after a clear. All but the default need hold.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Wish {
    /// Nothing: any clear will do.
    #[default]
    Any,
    /// One of these pieces, in hold.
    Save(Vec<Piece>),
    /// A leftover that meets one of these expressions, such as `TI||^S`.
    Keep(Vec<Keep>),
}

impl Wish {
    pub(crate) fn saves(&self) -> &[Piece] {
        if let Self::Save(pieces) = self { pieces } else { &[] }
    }

    pub(crate) fn keeps(&self) -> &[Keep] {
        if let Self::Keep(keeps) = self { keeps } else { &[] }
    }
}

/// So many of each piece, in the order in which players spell a set.
pub fn in_players_order(count: impl Fn(Piece) -> usize) -> Vec<Piece> {
    Keep::ORDER.into_iter().flat_map(|piece| repeat_n(piece, count(piece))).collect()
}

fn spelt(counts: &PieceCounts) -> Vec<Piece> {
    in_players_order(|piece| counts[piece.index()].into())
}

/// For each expression, the starts that clear and meet it.
pub(crate) fn keeping(
    solver: &Solver<'_>,
    starts: &Starts,
    keeps: &[Keep],
    meter: &mut Meter<'_>,
) -> Result<Vec<QueueSet>, GaveUp> {
    let by_pieces = solver.clearing_by_pieces(starts)?;
    meter.take(keeps.len().saturating_mul(starts.count() / 8))?;
    let mut keeping = vec![QueueSet::none_of(starts.count()); keeps.len()];
    let mut known = FxHashMap::<Vec<PieceCounts>, Vec<bool>>::default();
    for number in 0..starts.count() {
        meter.spend(by_pieces.len() + keeps.len())?;
        let supply = starts.supply(number);
        let ways = by_pieces.iter().filter(|(_, clearing)| clearing.contains(number));
        let leftovers = ways.map(|(&played, _)| left_after(supply, played)).collect();
        let verdicts = known.entry(leftovers).or_insert_with_key(|leftovers| {
            let leftovers = Vec::from_iter(leftovers.iter().map(spelt));
            keeps.iter().map(|keep| keep.is_met_by(&leftovers)).collect()
        });
        for (set, _) in keeping.iter_mut().zip(verdicts).filter(|(_, is_met)| **is_met) {
            set.insert(number);
        }
    }
    Ok(keeping)
}

/// Says whether some leftovers to choose from meet any of `keeps`.
pub(crate) fn leftovers_meet(keeps: &[Keep]) -> impl Fn(&[PieceCounts]) -> bool + Sync {
    let known = Mutex::new(FxHashMap::<Vec<PieceCounts>, bool>::default());
    move |leftovers| {
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(leftovers).copied().unwrap_or_else(|| {
            let in_letters = Vec::from_iter(leftovers.iter().map(spelt));
            let is_met = keeps.iter().any(|keep| keep.is_met_by(&in_letters));
            known.insert(leftovers.to_vec(), is_met);
            is_met
        })
    }
}

/// Says whether a start's own leftover meets any of `keeps`, once it has played some pieces.
pub(crate) fn own_leftover_meets<'a>(
    keeps: &'a [Keep],
    starts: &'a Starts,
) -> impl Fn(usize, PieceCounts) -> bool + Sync + 'a {
    let meet = leftovers_meet(keeps);
    move |number, played| meet(&[left_after(starts.supply(number), played)])
}

/// For each start, the first of some expressions that one of its leftovers meets.
pub(crate) struct Choices<'a> {
    meet: Vec<Meets<'a>>,
    /// With one expression, every start has that.
    of_starts: Option<Vec<Option<usize>>>,
}

type Meets<'a> = Box<dyn Fn(usize, PieceCounts) -> bool + Sync + 'a>;

impl<'a> Choices<'a> {
    pub(crate) fn new(
        keeps: &'a [Keep],
        starts: &'a Starts,
        solver: &Solver<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, GaveUp> {
        let meet = Vec::from_iter(
            keeps.chunks(1).map(|one| Box::new(own_leftover_meets(one, starts)) as Meets<'a>),
        );
        if keeps.len() < 2 {
            return Ok(Self { meet, of_starts: None });
        }
        let by_pieces = solver.clearing_by_pieces(starts)?;
        meter.take(starts.count() * size_of::<Option<usize>>())?;
        let mut of_starts = Vec::new();
        for number in 0..starts.count() {
            meter.spend(by_pieces.len() * keeps.len())?;
            let ways = || by_pieces.iter().filter(|(_, clearing)| clearing.contains(number));
            of_starts.push(
                meet.iter().position(|meets| ways().any(|(&played, _)| meets(number, played))),
            );
        }
        Ok(Self { meet, of_starts: Some(of_starts) })
    }

    fn of(&self, number: usize) -> Option<usize> {
        self.of_starts.as_ref().map_or(Some(0), |choices| choices[number])
    }

    /// Whether a start keeps its choice by playing these pieces.
    pub(crate) fn is_kept(&self, number: usize, played: PieceCounts) -> bool {
        self.of(number).is_some_and(|choice| self.meet[choice](number, played))
    }

    /// For each expression, the starts of `among` whose choice it is.
    pub(crate) fn sorted(&self, among: &QueueSet, starts: usize) -> Vec<QueueSet> {
        let mut sets = vec![QueueSet::none_of(starts); self.meet.len()];
        for number in among.iter() {
            if let Some(set) = self.of(number).and_then(|choice| sets.get_mut(choice)) {
                set.insert(number);
            }
        }
        sets
    }
}
