//! Counting packings, with and without symmetry.
//!
//! By Burnside's lemma the classes under a group number the sum, over all packings, of the
//! symmetries that each one keeps, divided by the size of the group.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use tetris_search::{Budget, Meter};

use crate::polyform::to_origin;
use crate::search::Engine;
use crate::sweep::Sweep;
use crate::symmetry::Symmetry;
use crate::{GaveUp, Puzzle};

/// The search is split into at least this many tasks, to keep threads evenly busy.
const TASKS: usize = 48;
const MAX_SEEDS: usize = 20_000;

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

/// A symmetry of the region that turns packings into packings.
struct Motion {
    is_rotation: bool,
    cells: Vec<u16>,
    /// What each class turns into. A reflection swaps the two screws.
    classes: Vec<usize>,
}

/// Placements to start from, and how many such starts they stand for.
type Seed = (Vec<u32>, u128);

impl Puzzle {
    /// Counts the packings on at most `threads` threads, or on one a core.
    ///
    /// # Errors
    /// If the watcher stops the search, or a count with unlimited copies passes a limit.
    pub fn count(
        &self,
        threads: Option<NonZeroUsize>,
        watcher: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<Counts, GaveUp> {
        self.count_within(&Budget::new().threads(threads).watch(watcher))
    }

    /// [`Puzzle::count`] within a budget.
    ///
    /// # Errors
    /// If the budget stops the search, or a count with unlimited copies passes a limit.
    pub fn count_within(&self, budget: &Budget<'_>) -> Result<Counts, GaveUp> {
        let is_possible = self.obstacle().is_none();
        if self.is_unlimited {
            let raw = if is_possible {
                Sweep::new(self).ok_or(GaveUp::TooWide)?.count_unlimited(budget.meter())?
            } else {
                0
            };
            return Ok(Counts { raw, up_to_rotation: None, up_to_reflection: None });
        }
        let (motions, engine) = (self.motions(), Engine::new(self));
        let mut seeds = if is_possible { self.seeds(&motions) } else { Vec::new() };
        let pool = budget.pool();
        for _ in 0..3 {
            if pool.threads() > 1 && seeds.len() < TASKS {
                seeds = seeds.iter().flat_map(|seed| self.branches(seed)).collect();
            }
        }
        let tallies = pool.map(&seeds, |seed| self.tally(&engine, &motions, seed, budget.meter()));
        let tallies: Result<Vec<_>, _> = tallies.into_iter().collect();
        let [raw, turned, moved] =
            tallies?.into_iter().fold([0; 3], |sum, more| [0, 1, 2].map(|at| sum[at] + more[at]));
        let rotations = motions.iter().filter(|motion| motion.is_rotation).count();
        Ok(Counts {
            raw,
            up_to_rotation: Some(turned / rotations as u128),
            up_to_reflection: Some(moved / motions.len() as u128),
        })
    }

    /// The packings from `seed`, and the rotations and all the motions that keep each, summed.
    fn tally(
        &self,
        engine: &Engine<'_>,
        motions: &[Motion],
        (given, weight): &Seed,
        meter: Meter<'_>,
    ) -> Result<[u128; 3], GaveUp> {
        let (mut sums, mut owner) = ([0; 3], vec![0; self.cells.len()]);
        engine.run(given, meter, &mut |chosen| {
            let cells_of = |index: &u32| {
                self.placements[*index as usize].cells.iter().map(|&cell| usize::from(cell))
            };
            chosen.iter().for_each(|index| cells_of(index).for_each(|cell| owner[cell] = *index));
            sums[0] += weight;
            for motion in motions {
                let stays_whole = |index| {
                    let mut owners =
                        cells_of(index).map(|cell| owner[usize::from(motion.cells[cell])]);
                    let first = owners.next();
                    owners.all(|other| Some(other) == first)
                };
                if chosen.iter().all(stays_whole) {
                    sums[1] += weight * u128::from(motion.is_rotation);
                    sums[2] += weight;
                }
            }
            ControlFlow::Continue(())
        })?;
        Ok(sums)
    }

    fn motions(&self) -> Vec<Motion> {
        let motion = |symmetry: Symmetry| {
            let mut moved = Vec::from_iter(self.cells.iter().map(|&cell| symmetry.apply(cell)));
            to_origin(&mut moved);
            let cells =
                moved.iter().map(|cell| self.index_of.get(cell).copied()).collect::<Option<_>>()?;
            let classes = self.classes.iter().map(|class| {
                let image = class.shape().transformed(symmetry);
                self.classes.iter().position(|other| {
                    other.count == class.count && other.orientations.contains(&image)
                })
            });
            Some(Motion {
                is_rotation: symmetry.is_rotation(),
                cells,
                classes: classes.collect::<Option<_>>()?,
            })
        };
        Symmetry::group(self.region.is_flat(), true).into_iter().filter_map(motion).collect()
    }

    /// The ways to place all of one class, with only one of each set of symmetric ways.
    fn seeds(&self, motions: &[Motion]) -> Vec<Seed> {
        let mut covering = vec![0.0; self.cells.len()];
        for &cell in self.placements.iter().flat_map(|placement| &placement.cells) {
            covering[usize::from(cell)] += 1.0 / self.placements.len() as f64;
        }
        let pieces = self.classes.iter().map(|class| class.count).sum::<usize>() as f64;
        // A guess at the work left after a seed: the chance that random pieces all miss it.
        let work = |(given, _): &Seed| {
            let cells = given.iter().flat_map(|&index| &self.placements[index as usize].cells);
            (-pieces * cells.map(|&cell| covering[usize::from(cell)]).sum::<f64>()).exp()
        };
        let classes = (0..self.classes.len()).filter(|_| motions.len() > 1);
        let by_class = classes.filter_map(|class| self.seeds_of(class, motions));
        let costed = by_class.map(|seeds| (seeds.iter().map(work).sum::<f64>(), seeds));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(|| vec![(Vec::new(), 1)], |it| it.1)
    }

    fn seeds_of(&self, class: usize, motions: &[Motion]) -> Option<Vec<Seed>> {
        let cells_of = |index: u32| &self.placements[index as usize].cells;
        let own = Vec::from_iter(
            (0..self.placements.len() as u32)
                .filter(|&index| self.placements[index as usize].class == class),
        );
        let ways = match self.classes[class].count {
            1 => Vec::from_iter(own.iter().map(|&index| vec![index])),
            2 if own.len().pow(2) <= MAX_SEEDS => {
                let pairs = own
                    .iter()
                    .flat_map(|&a| own.iter().filter(move |&&b| a < b).map(move |&b| vec![a, b]));
                pairs
                    .filter(|pair| {
                        !cells_of(pair[0]).iter().any(|cell| cells_of(pair[1]).contains(cell))
                    })
                    .collect()
            }
            _ => return None,
        };
        let index_of = FxHashMap::from_iter(own.iter().map(|&index| (cells_of(index), index)));
        let image = |motion: &Motion, index: u32| {
            let mut cells =
                Vec::from_iter(cells_of(index).iter().map(|&cell| motion.cells[usize::from(cell)]));
            cells.sort_unstable();
            index_of[&cells]
        };
        let keeping = motions.iter().filter(|motion| motion.classes[class] == class);
        let images = Vec::from_iter(
            keeping.map(|motion| Vec::from_iter(own.iter().map(|&index| image(motion, index)))),
        );
        let mut seeds = BTreeMap::new();
        for way in ways {
            let moved = images.iter().map(|image| {
                let mut way = Vec::from_iter(way.iter().map(|&index| {
                    (cells_of(image[(index - own[0]) as usize]), image[(index - own[0]) as usize])
                }));
                way.sort_unstable();
                way
            });
            // The one nearest the start of the sweep cuts the search soonest.
            *seeds.entry(moved.min()?).or_insert(0) += 1;
        }
        Some(
            seeds
                .into_iter()
                .map(|(way, weight)| (way.into_iter().map(|it| it.1).collect(), weight))
                .collect(),
        )
    }

    /// The seed with each way to fill its first empty cell.
    fn branches(&self, (given, weight): &Seed) -> Vec<Seed> {
        let placed = || given.iter().map(|&index| &self.placements[index as usize]);
        let is_empty = |cell: &u16| !placed().any(|placement| placement.cells.contains(cell));
        let Some(first) = (0..self.cells.len() as u16).find(is_empty) else {
            return vec![(given.clone(), *weight)];
        };
        let is_left = |class| {
            placed().filter(|placement| placement.class == class).count()
                < self.classes[class].count
        };
        let fitting = self.placements.iter().zip(0..).filter(|(it, _)| {
            it.cells[0] == first && is_left(it.class) && it.cells.iter().all(is_empty)
        });
        fitting.map(|(_, index)| ([&given[..], &[index]].concat(), *weight)).collect()
    }
}
