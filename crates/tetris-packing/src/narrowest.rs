//! Fills the cell that the fewest placements cover, and keeps a list of those that still fit.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::Puzzle;
use crate::progress::{Progress, Stop};

type Cells<const WORDS: usize> = [u64; WORDS];

#[derive(Clone, Copy)]
struct Entry<const WORDS: usize> {
    cells: Cells<WORDS>,
    class: u32,
    index: u32,
}

pub(crate) fn run(
    puzzle: &Puzzle,
    filled: &[bool],
    progress: &mut Progress<'_>,
) -> Result<(), Stop> {
    match filled.len() {
        ..=64 => start::<1>(puzzle, filled, progress),
        65..=128 => start::<2>(puzzle, filled, progress),
        129..=256 => start::<4>(puzzle, filled, progress),
        _ => start::<16>(puzzle, filled, progress),
    }
}

fn set_of<const WORDS: usize>(cells: impl Iterator<Item = usize>) -> Cells<WORDS> {
    let mut set = [0; WORDS];
    cells.for_each(|cell| set[cell / 64] |= 1 << (cell % 64));
    set
}

fn start<const WORDS: usize>(
    puzzle: &Puzzle,
    filled: &[bool],
    progress: &mut Progress<'_>,
) -> Result<(), Stop> {
    let placements = puzzle.placements.iter().zip(0..);
    let fitting = placements.filter(|(it, _)| {
        progress.left[it.class] > 0 && !it.cells.iter().any(|&cell| filled[usize::from(cell)])
    });
    let mut entries = Vec::from_iter(fitting.map(|(it, index)| Entry::<WORDS> {
        cells: set_of(it.cells.iter().map(|&cell| cell.into())),
        class: it.class as u32,
        index,
    }));
    fill(&mut entries, set_of((0..filled.len()).filter(|&cell| !filled[cell])), progress)
}

/// Moves the entries that pass to the front, without a branch, and counts them.
#[inline(always)]
fn partition<T: Copy>(entries: &mut [T], passes: impl Fn(&T) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..entries.len() {
        let is_kept = passes(&entries[index]);
        entries.swap(index, kept);
        kept += usize::from(is_kept);
    }
    kept
}

/// The word and bit of the empty cell with the fewest entries. Counts wrap above 15, but stay above it.
#[inline(always)]
fn narrowest<const WORDS: usize>(entries: &[Entry<WORDS>], empty: Cells<WORDS>) -> (usize, u64) {
    let mut best = (u32::MAX, 0, 0);
    for (word, mut cells) in empty.into_iter().enumerate().filter(|(_, cells)| *cells != 0) {
        // Bit `k` of every cell's count lies in word `k`, so one addition serves 64 cells.
        let mut counts = [0_u64; 5];
        for entry in entries {
            let mut carry = entry.cells[word];
            for digit in &mut counts[..4] {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
            counts[4] |= carry;
        }
        let mut least = 0;
        for digit in counts.into_iter().rev() {
            least = 2 * least + u32::from(cells & !digit == 0);
            cells = if cells & !digit == 0 { cells } else { cells & !digit };
        }
        best = best.min((least, word, cells & cells.wrapping_neg()));
    }
    (best.1, best.2)
}

fn fill<const WORDS: usize>(
    entries: &mut [Entry<WORDS>],
    empty: Cells<WORDS>,
    progress: &mut Progress<'_>,
) -> Result<(), Stop> {
    if empty == [0; WORDS] {
        return progress.found();
    }
    progress.spend(1 + entries.len() * WORDS / 16)?;
    let covered = entries.iter().fold([0; WORDS], |all: Cells<WORDS>, entry| {
        std::array::from_fn(|word| all[word] | entry.cells[word])
    });
    if covered != empty {
        return Ok(());
    }
    let (word, bit) = narrowest(entries, empty);
    let count = partition(entries, |entry| entry.cells[word] & bit == 0);
    let (others, options) = entries.split_at_mut(count);
    if let Some(seed) = progress.shuffle {
        options.sort_unstable_by_key(|option| {
            (
                Reverse(progress.left[option.class as usize]),
                FxBuildHasher.hash_one((seed, option.index)),
            )
        });
    }
    for option in options {
        progress.left[option.class as usize] -= 1;
        progress.chosen.push(option.index);
        let used_up =
            if progress.left[option.class as usize] == 0 { option.class } else { u32::MAX };
        let overlap = |entry: &Entry<WORDS>| {
            (0..WORDS).fold(0, |any, word| any | entry.cells[word] & option.cells[word])
        };
        let count = partition(others, |entry| (overlap(entry) == 0) & (entry.class != used_up));
        fill(
            &mut others[..count],
            std::array::from_fn(|word| empty[word] ^ option.cells[word]),
            progress,
        )?;
        progress.chosen.pop();
        progress.left[option.class as usize] += 1;
    }
    Ok(())
}
