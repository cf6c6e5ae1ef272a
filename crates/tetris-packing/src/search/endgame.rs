//! The last levels of the search for the narrowest cell, where nearly all its steps are.
//!
//! The placements that still fit, the *options*, are numbered anew, so that a set of them is a few
//! words. A *need* is something that exactly one option must provide: an empty cell, or the last
//! piece of a class. Each need has the set of options that meet it, so one AND shows whether it can
//! still be met, and in how many ways.

use tetris_cpu::with_bit_instructions;

use super::progress::{Progress, Stop};
use super::{Entry, Set, both, is_empty, members, without};
use crate::Puzzle;
use crate::puzzle::PlacementId;

/// Larger sets slow each step. Smaller ones must be built too often for what each is used.
const WORDS: usize = 12;
pub(super) const MAX_OPTIONS: usize = 64 * WORDS;
const NEED_WORDS: usize = 2;
const MAX_NEEDS: usize = 64 * NEED_WORDS;

type Options = Set<WORDS>;
type Needs = Set<NEED_WORDS>;

#[derive(Clone, Copy, Default)]
struct Choice {
    meets: Needs,
    id: PlacementId,
    class: u32,
}

/// Its tables are kept from one run to the next, so that a run allocates nothing.
pub(super) struct Endgame<'a> {
    puzzle: &'a Puzzle,
    choices: [Choice; MAX_OPTIONS],
    /// By need, the options that meet it.
    meeting: [Options; MAX_NEEDS],
    /// By class, its options.
    of_class: Vec<Options>,
    /// By word and bit of a set of cells.
    need_of_cell: Vec<[u8; 64]>,
    need_of_class: Vec<Option<u8>>,
}

impl<'a> Endgame<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            choices: [Choice::default(); MAX_OPTIONS],
            meeting: [[0; WORDS]; MAX_NEEDS],
            of_class: vec![[0; WORDS]; puzzle.classes.len()],
            need_of_cell: vec![[0; 64]; puzzle.cells.len().div_ceil(64)],
            need_of_class: vec![None; puzzle.classes.len()],
        }
    }

    /// Whether the needs are few enough.
    pub(super) fn can_take(&self, empty: &[u64], progress: &Progress<'_>) -> bool {
        let cells: u32 = empty.iter().map(|word| word.count_ones()).sum();
        let pieces = progress.left.iter().filter(|&&left| self.is_needed(left)).count();
        cells as usize + pieces <= MAX_NEEDS
    }

    /// Two pieces of a class are no need: branching on them would find each packing twice.
    fn is_needed(&self, pieces_left: usize) -> bool {
        self.puzzle.needs_every_piece && pieces_left == 1
    }

    /// Visits every way to cover the `empty` cells with `options`.
    pub(super) fn run<const CELL_WORDS: usize>(
        &mut self,
        options: &[Entry<CELL_WORDS>],
        empty: &[u64],
        progress: &mut Progress<'_>,
    ) -> Result<(), Stop> {
        let needs = self.number_needs(empty, &progress.left);
        self.meeting[..needs].fill([0; WORDS]);
        self.of_class.fill([0; WORDS]);
        for (option, entry) in options.iter().enumerate().take(MAX_OPTIONS) {
            self.add_option(option, entry);
        }
        self.search(first(needs), first(options.len()), progress)
    }

    fn number_needs(&mut self, empty: &[u64], pieces_left: &[usize]) -> usize {
        let mut needs = 0;
        for (word, &cells) in empty.iter().enumerate() {
            for bit in members(cells) {
                self.need_of_cell[word][bit] = needs;
                needs += 1;
            }
        }
        for (class, &left) in pieces_left.iter().enumerate() {
            self.need_of_class[class] = self.is_needed(left).then_some(needs);
            needs += u8::from(self.is_needed(left));
        }
        needs.into()
    }

    #[cfg_attr(optimised, inline(always))]
    fn add_option<const CELL_WORDS: usize>(&mut self, option: usize, entry: &Entry<CELL_WORDS>) {
        let Entry { cells, class, id } = *entry;
        let mut meets = 0_u128;
        let mut add_need = |need: u8| {
            // The remainder changes nothing, but spares the checks of the indices.
            let need = usize::from(need) % MAX_NEEDS;
            meets |= 1 << need;
            self.meeting[need][option / 64] |= 1 << (option % 64);
        };
        for (needs, bits) in self.need_of_cell.iter().zip(cells) {
            for bit in members(bits) {
                add_need(needs[bit]);
            }
        }
        if let Some(need) = self.need_of_class[class as usize] {
            add_need(need);
        }
        self.of_class[class as usize][option / 64] |= 1 << (option % 64);
        self.choices[option] = Choice { meets: [meets as u64, (meets >> 64) as u64], id, class };
    }

    fn search(
        &self,
        needs: Needs,
        options: Options,
        progress: &mut Progress<'_>,
    ) -> Result<(), Stop> {
        with_bit_instructions(
            #[cfg_attr(optimised, inline(always))]
            || self.branch(needs, options, progress),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn branch(
        &self,
        needs: Needs,
        options: Options,
        progress: &mut Progress<'_>,
    ) -> Result<(), Stop> {
        progress.spend(4)?;
        let Some(narrowest) = self.narrowest(needs, options) else { return progress.found() };
        for (word, bits) in both(options, &self.meeting[narrowest]).into_iter().enumerate() {
            for option in members(bits).map(|bit| 64 * word + bit) {
                let Choice { meets, id, class } = self.choices[option];
                let class = class as usize;
                let mut options_left = options;
                self.for_each_need(meets, |_, meeting| {
                    options_left = without(options_left, meeting)
                });
                if progress.left[class] == 1 {
                    options_left = without(options_left, &self.of_class[class]);
                }
                let needs_left = without(needs, &meets);
                if self.can_meet(needs_left, options_left) {
                    progress.place(id, class);
                    self.search(needs_left, options_left, progress)?;
                    progress.take_back(class);
                }
            }
        }
        Ok(())
    }

    /// Whether each need has an option. Most steps end here, so it counts nothing.
    #[cfg_attr(optimised, inline(always))]
    fn can_meet(&self, needs: Needs, options: Options) -> bool {
        needs.into_iter().enumerate().all(|(word, bits)| {
            members(bits).all(|bit| !is_empty(both(options, &self.meeting[64 * word + bit])))
        })
    }

    /// The need with the fewest options, or `None` if all are met.
    #[cfg_attr(optimised, inline(always))]
    fn narrowest(&self, needs: Needs, options: Options) -> Option<usize> {
        // The count and the need share a number, so that the least is found without a branch.
        let mut least = usize::MAX;
        self.for_each_need(needs, |need, meeting| {
            let count: u32 = both(options, meeting).iter().map(|word| word.count_ones()).sum();
            least = least.min(count as usize * MAX_NEEDS + need);
        });
        (least != usize::MAX).then_some(least % MAX_NEEDS)
    }

    #[cfg_attr(optimised, inline(always))]
    fn for_each_need(&self, needs: Needs, mut visit: impl FnMut(usize, &Options)) {
        for (word, bits) in needs.into_iter().enumerate() {
            for need in members(bits).map(|bit| 64 * word + bit) {
                visit(need, &self.meeting[need]);
            }
        }
    }
}

/// The set of the numbers below `count`.
fn first<const N: usize>(count: usize) -> Set<N> {
    std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32))
}
