//! Counting and listing packings up to symmetry.
//!
//! Two packings are alike if a motion of the region turns one into the other. Say that `v` motions
//! turn a packing into a packing, and `k` of them keep it as it is. Then its class has `v / k`
//! members, so adding `k / v` for every packing counts each class once. Where all motions always
//! give packings, this is Burnside's lemma.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use tetris_search::{Budget, Meter};

use crate::motion::{Images, Motion};
use crate::puzzle::PlacementId;
use crate::search::{Search, count_unlimited};
use crate::seeds::{Purpose, Seed};
use crate::{Diagram, GaveUp, Puzzle};

/// Seeds are split until there are this many tasks, to keep threads evenly busy.
const TASKS: usize = 48;
const MAX_SPLITS: usize = 3;

/// The number of packings. Identical pieces are not told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// With the region held still.
    pub raw: u128,
    /// With those that rotate into each other counted once. A flat region turns only in its plane.
    /// `None` with unlimited copies.
    pub up_to_rotation: Option<u128>,
    /// With mirror images counted once too. `None` with unlimited copies.
    pub up_to_reflection: Option<u128>,
}

/// A sum of fractions, as the sum of the numerators for each denominator.
#[derive(Default)]
struct Fractions(BTreeMap<u128, u128>);

impl Fractions {
    fn add(&mut self, numerator: u128, denominator: u128) {
        *self.0.entry(denominator).or_default() += numerator;
    }

    /// The members of a class share their denominator, so each of these divisions is exact.
    fn total<'a>(parts: impl Iterator<Item = &'a Self>) -> u128 {
        let mut all = Self::default();
        for (&denominator, &numerator) in parts.flat_map(|part| &part.0) {
            all.add(numerator, denominator);
        }
        all.0.iter().map(|(denominator, numerator)| numerator / denominator).sum()
    }
}

/// What one seed adds to the counts.
#[derive(Default)]
struct Sums {
    raw: u128,
    up_to_rotation: Fractions,
    up_to_reflection: Fractions,
}

/// Of some motions, those that turn a packing into a packing, and those that keep it.
#[derive(Default)]
struct Motions {
    valid: u128,
    keeping: u128,
}

impl Motions {
    fn note(&mut self, image: Option<Ordering>) {
        self.valid += u128::from(image.is_some());
        self.keeping += u128::from(image == Some(Ordering::Equal));
    }
}

impl Puzzle {
    /// Counts the packings, on as many threads as the budget allows.
    ///
    /// # Errors
    /// If the budget stops the search, or a count with unlimited copies passes a limit.
    pub fn count_within(&self, budget: &Budget<'_>) -> Result<Counts, GaveUp> {
        let is_possible = self.obstacle().is_none();
        if self.is_unlimited {
            let raw = if is_possible { count_unlimited(self, budget.meter())? } else { 0 };
            return Ok(Counts { raw, up_to_rotation: None, up_to_reflection: None });
        }
        let motions = self.motions();
        let mut seeds = if is_possible { self.seeds(&motions, Purpose::Counting) } else { vec![] };
        let pool = budget.pool();
        for _ in 0..MAX_SPLITS {
            if pool.threads() > 1 && seeds.len() < TASKS {
                seeds = seeds.iter().flat_map(|seed| self.branches(seed)).collect();
            }
        }
        let search = Search::for_all(self);
        let parts =
            pool.map(&seeds, |seed| self.sums_from(&search, &motions, seed, budget.meter()));
        let parts: Vec<Sums> = parts.into_iter().collect::<Result<_, _>>()?;
        Ok(Counts {
            raw: parts.iter().map(|sums| sums.raw).sum(),
            up_to_rotation: Some(Fractions::total(parts.iter().map(|it| &it.up_to_rotation))),
            up_to_reflection: Some(Fractions::total(parts.iter().map(|it| &it.up_to_reflection))),
        })
    }

    fn sums_from(
        &self,
        search: &Search<'_>,
        motions: &[Motion],
        Seed { given, weight }: &Seed,
        meter: Meter<'_>,
    ) -> Result<Sums, GaveUp> {
        let mut sums = Sums::default();
        let mut images = Images::new(self, &self.placed);
        let mut add = |packing: &[PlacementId]| {
            images.look_at(packing);
            let mut rotations = Motions::default();
            let mut all = Motions::default();
            for (index, motion) in motions.iter().enumerate() {
                let is_identity = index == 0;
                let image =
                    if is_identity { Some(Ordering::Equal) } else { images.compare(motion) };
                all.note(image);
                if motion.is_rotation {
                    rotations.note(image);
                }
            }
            sums.raw += weight;
            sums.up_to_rotation.add(weight * rotations.keeping, rotations.valid);
            sums.up_to_reflection.add(weight * all.keeping, all.valid);
            ControlFlow::Continue(())
        };
        search.run(given, meter, &mut add).map(|_| sums)
    }

    /// Calls `visit` with one packing of each class under rotation and reflection, until it breaks.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn each_distinct_packing(
        &self,
        budget: &Budget<'_>,
        mut visit: impl FnMut(Diagram) -> ControlFlow<()>,
    ) -> Result<(), GaveUp> {
        if self.obstacle().is_some() {
            return Ok(());
        }
        let motions = self.motions();
        let search = Search::for_all(self);
        for Seed { given, .. } in self.seeds(&motions, Purpose::Listing) {
            let mut images = Images::new(self, &given);
            // Of the members of a class that this seed leads to, the least stands for all.
            let mut visit_if_least = |packing: &[PlacementId]| {
                images.look_at(packing);
                if motions.iter().any(|motion| images.compare(motion) == Some(Ordering::Less)) {
                    return ControlFlow::Continue(());
                }
                visit(self.diagram(packing))
            };
            if search.run(&given, budget.meter(), &mut visit_if_least)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}
