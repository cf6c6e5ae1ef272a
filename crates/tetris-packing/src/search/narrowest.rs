//! Fills the cell that the fewest placements cover, and keeps a list of those that still fit.
//!
//! Once that list is short, an [`Endgame`] does the same with sets in place of lists.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::endgame::{self, Endgame};
use super::progress::{Progress, Stop};
use super::{Entry, Set, both, is_empty, set_of, without};
use crate::Puzzle;

/// The binary digits of a cell's count. Larger counts are all the same to the search.
const DIGITS: usize = 6;

/// With `shuffle`, the options for a cell are taken in an order that is drawn from that seed.
pub(super) fn run(
    puzzle: &Puzzle,
    filled: &[bool],
    shuffle: Option<u64>,
    progress: &mut Progress<'_>,
) -> Result<(), Stop> {
    let mut search = Narrowest { puzzle, shuffle, endgame: Endgame::new(puzzle) };
    match filled.len() {
        ..=64 => search.start::<1>(filled, progress),
        65..=128 => search.start::<2>(filled, progress),
        129..=256 => search.start::<4>(filled, progress),
        _ => search.start::<16>(filled, progress),
    }
}

struct Narrowest<'a> {
    puzzle: &'a Puzzle,
    shuffle: Option<u64>,
    endgame: Endgame<'a>,
}

impl Narrowest<'_> {
    fn start<const WORDS: usize>(
        &mut self,
        filled: &[bool],
        progress: &mut Progress<'_>,
    ) -> Result<(), Stop> {
        let mut entries = Vec::<Entry<WORDS>>::new();
        for id in self.puzzle.placement_ids() {
            let class = self.puzzle.placement(id).class;
            if progress.left[class] > 0 && !self.puzzle.cells_of(id).any(|cell| filled[cell]) {
                entries.push(Entry {
                    cells: set_of(self.puzzle.cells_of(id)),
                    class: class as u32,
                    id,
                });
            }
        }
        let empty = set_of((0..filled.len()).filter(|&cell| !filled[cell]));
        self.fill(&mut entries, empty, progress)
    }

    fn fill<const WORDS: usize>(
        &mut self,
        entries: &mut [Entry<WORDS>],
        empty: Set<WORDS>,
        progress: &mut Progress<'_>,
    ) -> Result<(), Stop> {
        if is_empty(empty) {
            return progress.found();
        }
        progress.spend(1 + entries.len() * WORDS / 16)?;
        let uncovered = entries.iter().fold(empty, |cells, entry| without(cells, &entry.cells));
        if !is_empty(uncovered) {
            return Ok(());
        }
        if self.shuffle.is_none()
            && entries.len() <= endgame::MAX_OPTIONS
            && self.endgame.can_take(&empty, progress)
        {
            return self.endgame.run(entries, &empty, progress);
        }
        let cell = narrowest(entries, empty);
        let missing_cell =
            partition(entries, |entry| entry.cells[cell / 64] >> (cell % 64) & 1 == 0);
        let (others, options) = entries.split_at_mut(missing_cell);
        if let Some(seed) = self.shuffle {
            options.sort_by_key(|option| {
                let plenty = Reverse(progress.left[option.class as usize]);
                (plenty, FxBuildHasher.hash_one((seed, option.id)))
            });
        }
        for option in options {
            let class = option.class as usize;
            progress.place(option.id, class);
            let used_up = if progress.left[class] == 0 { option.class } else { u32::MAX };
            // `&` in place of `&&` keeps a branch out of the loop.
            let still_fits = |entry: &Entry<WORDS>| {
                is_empty(both(entry.cells, &option.cells)) & (entry.class != used_up)
            };
            let fitting = partition(others, still_fits);
            self.fill(&mut others[..fitting], without(empty, &option.cells), progress)?;
            progress.take_back(class);
        }
        Ok(())
    }
}

/// Moves the entries that pass to the front, without a branch, and counts them.
#[cfg_attr(optimised, inline(always))]
fn partition<T: Copy>(entries: &mut [T], passes: impl Fn(&T) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..entries.len() {
        let is_kept = passes(&entries[index]);
        entries.swap(index, kept);
        kept += usize::from(is_kept);
    }
    kept
}

/// The empty cell that the fewest entries cover.
#[cfg_attr(optimised, inline(always))]
fn narrowest<const WORDS: usize>(entries: &[Entry<WORDS>], empty: Set<WORDS>) -> usize {
    let mut fewest = u32::MAX;
    let mut narrowest = 0;
    for (word, mut candidates) in empty.into_iter().enumerate().filter(|(_, cells)| *cells != 0) {
        // Digit `k` of every cell's count lies in word `k`, so one addition serves 64 cells.
        // The last word notes the counts that have overflowed.
        let mut digits = [0_u64; DIGITS + 1];
        for entry in entries {
            let mut carry = entry.cells[word];
            for digit in &mut digits[..DIGITS] {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
            digits[DIGITS] |= carry;
        }
        // From the highest digit down, the cells with a 0 beat those with a 1.
        let mut count = 0;
        for digit in digits.into_iter().rev() {
            let with_zero = candidates & !digit;
            count = 2 * count + u32::from(with_zero == 0);
            if with_zero != 0 {
                candidates = with_zero;
            }
        }
        if count < fewest {
            fewest = count;
            narrowest = 64 * word + candidates.trailing_zeros() as usize;
        }
    }
    narrowest
}
