//! Fills the first empty cell, again and again, along the region's longest side.
//!
//! A table for each byte of the window gives the orientations that fit, with no test for each.

use super::progress::{Progress, Stop};
use super::window::{Blocked, Front, Orientation, Windows};
use super::{Set, both, is_empty, members, set_of};

pub(super) fn run(
    windows: &Windows,
    filled: &[bool],
    progress: &mut Progress<'_>,
) -> Result<(), Stop> {
    let blocked = windows.blocked(filled);
    let classes = progress.left.len();
    match windows.orientations.len() {
        ..=64 => Sweep::<1>::new(windows, blocked, classes).start(progress),
        65..=128 => Sweep::<2>::new(windows, blocked, classes).start(progress),
        129..=256 => Sweep::<4>::new(windows, blocked, classes).start(progress),
        _ => Sweep::<8>::new(windows, blocked, classes).start(progress),
    }
}

/// Each set holds orientations.
struct Sweep<'a, const WORDS: usize> {
    windows: &'a Windows,
    blocked: Blocked,
    /// By spot, those that lie inside the region.
    inside: Vec<Set<WORDS>>,
    /// By byte of the window and its value, those that miss its cells.
    missing: Vec<[Set<WORDS>; 256]>,
    /// By class, those of all other classes.
    others: Vec<Set<WORDS>>,
}

fn those<const WORDS: usize>(windows: &Windows, test: impl Fn(Orientation) -> bool) -> Set<WORDS> {
    set_of((0..windows.orientations.len()).filter(|&index| test(windows.orientations[index])))
}

impl<'a, const WORDS: usize> Sweep<'a, WORDS> {
    fn new(windows: &'a Windows, blocked: Blocked, classes: usize) -> Self {
        let reach = windows.orientations.iter().fold(1, |all, it| all | it.cells).ilog2();
        let missing_in_byte = |byte: u32| {
            let mut table = [[u64::MAX; WORDS]; 256];
            // Each bit doubles the table: a value with it leaves what the value without it does, less some.
            for bit in 0..8 {
                let spared = those(windows, |it| it.cells >> (8 * byte + bit) & 1 == 0);
                for lower in 0..1 << bit {
                    table[lower | 1 << bit] = both(table[lower], &spared);
                }
            }
            table
        };
        let inside = |spot: usize| {
            let placements = windows.placements_at(spot);
            set_of((0..placements.len()).filter(|&index| placements[index].is_some()))
        };
        Self {
            windows,
            blocked,
            inside: (0..windows.spots).map(inside).collect(),
            missing: (0..=reach / 8).map(missing_in_byte).collect(),
            others: (0..classes).map(|class| those(windows, |it| it.class != class)).collect(),
        }
    }

    fn start(&self, progress: &mut Progress<'_>) -> Result<(), Stop> {
        let available = those(self.windows, |it| progress.left[it.class] > 0);
        let front = self.blocked.first_front();
        if front.spot == self.windows.spots {
            return progress.found();
        }
        self.fill(front, available, self.fitting(front, available), progress)
    }

    #[cfg_attr(optimised, inline(always))]
    fn fitting(&self, front: Front, available: Set<WORDS>) -> Set<WORDS> {
        let mut fitting = both(available, &self.inside[front.spot]);
        for (table, byte) in self.missing.iter().zip(front.window.to_le_bytes()) {
            fitting = both(fitting, &table[usize::from(byte)]);
        }
        fitting
    }

    fn fill(
        &self,
        front: Front,
        available: Set<WORDS>,
        fitting: Set<WORDS>,
        progress: &mut Progress<'_>,
    ) -> Result<(), Stop> {
        progress.spend(1)?;
        for (word, bits) in fitting.into_iter().enumerate() {
            for orientation in members(bits).map(|bit| 64 * word + bit) {
                let Orientation { cells, class } = self.windows.orientations[orientation];
                let next = self.blocked.advance(front.spot, front.window | cells);
                if self.windows.has_pocket(next) {
                    continue;
                }
                let is_last = progress.left[class] == 1;
                let available =
                    if is_last { both(available, &self.others[class]) } else { available };
                let is_full = next.spot == self.windows.spots;
                let fitting = if is_full { available } else { self.fitting(next, available) };
                if !is_full && is_empty(fitting) {
                    continue;
                }
                let Some(id) = self.windows.placements_at(front.spot)[orientation] else {
                    continue;
                };
                progress.place(id, class);
                if is_full {
                    progress.found()?;
                } else {
                    self.fill(next, available, fitting, progress)?;
                }
                progress.take_back(class);
            }
        }
        Ok(())
    }
}
