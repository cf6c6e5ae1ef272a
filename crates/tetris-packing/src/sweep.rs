//! Fills the first empty cell, again and again, along the region's longest side.
//!
//! Only the next 64 cells of the bounding box can be partly filled, so they are one word, the
//! window. A table for each of its bytes gives the orientations that fit, with no test for each.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use tetris_search::Meter;

use crate::pockets::Pockets;
use crate::progress::{Progress, Stop};
use crate::{GaveUp, Puzzle};

const MAX_ORIENTATIONS: usize = 512;
const MAX_SPOTS: usize = 1 << 13;
/// A window and its count, with their share of a table's spare room.
const WINDOW_BYTES: usize = 89;

/// A spot is a place in the bounding box, in the order of the sweep.
pub(crate) struct Sweep {
    spots: usize,
    spot_of: Vec<usize>,
    /// For each orientation, its cells from its first, and its class.
    shapes: Vec<(u64, usize)>,
    /// By spot and orientation, the placement that starts there.
    placement_at: Vec<u32>,
    pockets: Option<Pockets>,
}

const NOWHERE: u32 = u32::MAX;

impl Sweep {
    /// `None` if a piece can reach past the window, or the tables would be large.
    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        let size = puzzle.region.shape().size();
        let spots = Some(size.iter().product()).filter(|&spots| spots <= MAX_SPOTS)?;
        let spot = |cell: &crate::Point| {
            puzzle.axes.iter().fold(0, |spot, &axis| spot * size[axis] + cell[axis] as usize)
        };
        let spot_of = Vec::from_iter(puzzle.cells.iter().map(spot));
        let count = puzzle.placements.last().map_or(0, |last| last.orientation + 1);
        (count <= MAX_ORIENTATIONS).then_some(())?;
        let (mut shapes, mut placement_at) = (vec![(0, 0); count], vec![NOWHERE; spots * count]);
        for (placement, index) in puzzle.placements.iter().zip(0..) {
            let first = spot_of[usize::from(placement.cells[0])];
            let mut bits = placement
                .cells
                .iter()
                .map(|&cell| 1_u64.checked_shl((spot_of[usize::from(cell)] - first) as u32));
            shapes[placement.orientation] =
                (bits.try_fold(0, |all, bit| Some(all | bit?))?, placement.class);
            placement_at[first * count + placement.orientation] = index;
        }
        let smallest = shapes.iter().map(|shape| shape.0.count_ones() as usize).min().unwrap_or(0);
        let pockets = Pockets::new(puzzle.axes.map(|axis| size[axis]), smallest);
        Some(Self { spots, spot_of, shapes, placement_at, pockets })
    }

    /// For each spot and one past the last, the window of cells that are filled or outside the region.
    fn blocked(&self, filled: &[bool]) -> Vec<u64> {
        let mut windows = vec![1; self.spots + 1];
        self.spot_of.iter().zip(filled).for_each(|(&spot, &filled)| windows[spot] = filled.into());
        windows[self.spots] = u64::MAX;
        (0..self.spots).rev().for_each(|spot| windows[spot] |= windows[spot + 1] << 1);
        windows
    }

    #[inline(always)]
    fn has_pocket(&self, spot: usize, window: u64) -> bool {
        self.pockets.as_ref().is_some_and(|pockets| pockets.any(spot, window))
    }

    pub(crate) fn run(&self, filled: &[bool], progress: &mut Progress<'_>) -> Result<(), Stop> {
        match self.shapes.len() {
            ..=64 => Tables::<1>::new(self, filled, progress).start(progress),
            65..=128 => Tables::<2>::new(self, filled, progress).start(progress),
            129..=256 => Tables::<4>::new(self, filled, progress).start(progress),
            _ => Tables::<8>::new(self, filled, progress).start(progress),
        }
    }

    /// The packings with any number of each piece. Partial ones with the same window are counted together.
    pub(crate) fn count_unlimited(&self, mut meter: Meter<'_>) -> Result<u128, GaveUp> {
        let blocked = self.blocked(&vec![false; self.spot_of.len()]);
        // `None` is a count that has overflowed, which matters only if it leads to a packing.
        let mut ways = vec![FxHashMap::<u64, Option<u128>>::default(); self.spots + 1];
        let (first, window) = next_gap(&blocked, 0, blocked[0]);
        ways[first].insert(window, Some(1));
        meter.check()?;
        for spot in first..self.spots {
            let here = self.shapes.iter().zip(&self.placement_at[spot * self.shapes.len()..]);
            let shapes =
                Vec::from_iter(here.filter(|(_, at)| **at != NOWHERE).map(|(shape, _)| shape.0));
            let windows = std::mem::take(&mut ways[spot]);
            for (&window, &count) in &windows {
                meter.spend(1)?;
                for shape in shapes.iter().filter(|&shape| shape & window == 0) {
                    let (next, window) = next_gap(&blocked, spot, window | shape);
                    if self.has_pocket(next, window) {
                        continue;
                    }
                    ways[next].try_reserve(1).or(Err(GaveUp::Memory))?;
                    let total = match ways[next].entry(window) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(new) => {
                            meter.take(WINDOW_BYTES)?;
                            new.insert(Some(0))
                        }
                    };
                    *total = total.zip(count).and_then(|(total, count)| total.checked_add(count));
                }
            }
            meter.give_back(windows.len() * WINDOW_BYTES);
        }
        ways[self.spots].values().next().map_or(Ok(0), |count| count.ok_or(GaveUp::Overflow))
    }
}

/// The first empty spot from `spot` on, or the one past the last, and the window there.
#[inline(always)]
fn next_gap(blocked: &[u64], mut spot: usize, mut window: u64) -> (usize, u64) {
    let end = blocked.len() - 1;
    while window == u64::MAX {
        spot = end.min(spot + 64);
        window = blocked[spot];
        if spot == end {
            return (spot, window);
        }
    }
    spot += window.trailing_ones() as usize;
    let window = window >> window.trailing_ones() | blocked[spot];
    // The cells that have just come into the window may be blocked too.
    if window & 1 == 0 { (spot, window) } else { past_blocked(blocked, spot, window) }
}

#[cold]
fn past_blocked(blocked: &[u64], spot: usize, window: u64) -> (usize, u64) {
    next_gap(blocked, spot, window)
}

/// A set of orientations.
type Set<const WORDS: usize> = [u64; WORDS];

fn set_of<const WORDS: usize>(members: impl Iterator<Item = bool>) -> Set<WORDS> {
    let mut set = [0; WORDS];
    members
        .enumerate()
        .for_each(|(index, member)| set[index / 64] |= u64::from(member) << (index % 64));
    set
}

#[inline(always)]
fn both<const WORDS: usize>(a: Set<WORDS>, b: &Set<WORDS>) -> Set<WORDS> {
    std::array::from_fn(|word| a[word] & b[word])
}

struct Tables<'a, const WORDS: usize> {
    sweep: &'a Sweep,
    blocked: Vec<u64>,
    /// By spot, those that lie inside the region.
    inside: Vec<Set<WORDS>>,
    /// By byte of the window and its value, those that miss its cells.
    missing: Vec<[Set<WORDS>; 256]>,
    /// By class, those of all other classes.
    others: Vec<Set<WORDS>>,
}

impl<'a, const WORDS: usize> Tables<'a, WORDS> {
    fn new(sweep: &'a Sweep, filled: &[bool], progress: &Progress<'_>) -> Self {
        let (shapes, count) = (|| sweep.shapes.iter(), sweep.shapes.len());
        let reach = shapes().fold(1, |all, shape| all | shape.0).ilog2() as usize;
        let missing = (0..=reach / 8).map(|byte| {
            let mut table = [[u64::MAX; WORDS]; 256];
            for bit in 0..8 {
                let spared = set_of(shapes().map(|shape| shape.0 >> (8 * byte + bit) & 1 == 0));
                (0..1 << bit)
                    .for_each(|lower| table[lower | 1 << bit] = both(table[lower], &spared));
            }
            table
        });
        let inside = |spot: usize| {
            set_of(sweep.placement_at[spot * count..][..count].iter().map(|&at| at != NOWHERE))
        };
        Self {
            sweep,
            blocked: sweep.blocked(filled),
            inside: (0..sweep.spots).map(inside).collect(),
            missing: missing.collect(),
            others: (0..progress.left.len())
                .map(|class| set_of(shapes().map(|shape| shape.1 != class)))
                .collect(),
        }
    }

    fn start(&self, progress: &mut Progress<'_>) -> Result<(), Stop> {
        let available = set_of(self.sweep.shapes.iter().map(|shape| progress.left[shape.1] > 0));
        match next_gap(&self.blocked, 0, self.blocked[0]) {
            (spot, _) if spot == self.sweep.spots => progress.found(),
            (spot, window) => {
                self.fill(spot, window, available, self.fitting(spot, window, available), progress)
            }
        }
    }

    #[inline(always)]
    fn fitting(&self, spot: usize, window: u64, available: Set<WORDS>) -> Set<WORDS> {
        let bytes = self.missing.iter().zip(window.to_le_bytes());
        bytes.fold(both(available, &self.inside[spot]), |set, (table, byte)| {
            both(set, &table[usize::from(byte)])
        })
    }

    fn fill(
        &self,
        spot: usize,
        window: u64,
        available: Set<WORDS>,
        fitting: Set<WORDS>,
        progress: &mut Progress<'_>,
    ) -> Result<(), Stop> {
        progress.spend(1)?;
        for (word, mut bits) in fitting.into_iter().enumerate() {
            while bits != 0 {
                let orientation = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let (shape, class) = self.sweep.shapes[orientation];
                let (next, window) = next_gap(&self.blocked, spot, window | shape);
                if self.sweep.has_pocket(next, window) {
                    continue;
                }
                let available = if progress.left[class] == 1 {
                    both(available, &self.others[class])
                } else {
                    available
                };
                let fitting =
                    (next < self.sweep.spots).then(|| self.fitting(next, window, available));
                if fitting.is_some_and(|set| set.iter().fold(0, |any, word| any | word) == 0) {
                    continue;
                }
                progress
                    .chosen
                    .push(self.sweep.placement_at[spot * self.sweep.shapes.len() + orientation]);
                progress.left[class] -= 1;
                match fitting {
                    Some(fitting) => self.fill(next, window, available, fitting, progress)?,
                    None => progress.found()?,
                }
                progress.left[class] += 1;
                progress.chosen.pop();
            }
        }
        Ok(())
    }
}
