//! Maps rows to the slots that store them.
//!
//! New rows appear only on top, so they take ever higher slots. A cleared row leaves its slot dead
//! and nothing moves. A row's number is then the count of live slots below it.

use std::ops::Range;

use super::bit_tree::{BitTree, bits_above, bits_below};

/// Slots come in blocks of this many, one to a bit of a word.
pub(super) const BLOCK: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct RowOrder {
    live: Vec<u64>,
    live_blocks: BitTree,
    /// A Fenwick tree of the dead slots in each block. Its length is a power of two.
    dead: Vec<u32>,
    /// Rows mostly clear near each other, so the tree hears of a block's dead slots only once rows clear elsewhere.
    recent_block: usize,
    recent_dead: u32,
    len: u32,
    /// No dead slot lies above the slot of this row.
    unbroken_from: u32,
}

impl RowOrder {
    /// The number of live slots. Those on top may hold empty rows.
    pub(super) fn len(&self) -> u32 {
        self.len
    }

    pub(super) fn blocks(&self) -> usize {
        self.live.len()
    }

    pub(super) fn push_block(&mut self) -> Result<(), std::collections::TryReserveError> {
        self.live.try_reserve(1)?;
        if self.live.len() == self.dead.len() {
            // The tree doubles. Its new root sums all blocks, and the other new nodes only new ones.
            let nodes = self.dead.len();
            let total = self.dead.last().copied().unwrap_or(0);
            self.dead.try_reserve(nodes + 1)?;
            self.dead.resize((2 * nodes).saturating_sub(1), 0);
            self.dead.push(total);
        }
        self.live_blocks.insert(self.live.len());
        self.live.push(u64::MAX);
        self.len += BLOCK as u32;
        Ok(())
    }

    /// Marks the `slots` of a block that have a bit as dead. The highest of them holds `top_row`.
    pub(super) fn remove(&mut self, block: usize, slots: u64, top_row: u32) {
        self.live[block] &= !slots;
        if self.live[block] == 0 {
            self.live_blocks.remove(block);
        }
        if block != self.recent_block {
            let mut node = std::mem::replace(&mut self.recent_block, block);
            let dead = std::mem::take(&mut self.recent_dead);
            while let Some(count) = self.dead.get_mut(node) {
                *count += dead;
                node |= node + 1;
            }
        }
        let count = slots.count_ones();
        let row_above = top_row + 1 - count;
        self.recent_dead += count;
        self.len -= count;
        self.unbroken_from = row_above.max(self.unbroken_from.saturating_sub(count));
    }

    fn recent_in(&self, blocks: Range<usize>) -> u32 {
        if blocks.contains(&self.recent_block) { self.recent_dead } else { 0 }
    }

    /// Whether the block has no dead slot.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn is_whole(&self, block: usize) -> bool {
        self.live[block] == u64::MAX
    }

    /// The number of live slots below `slot`.
    pub(super) fn row_of(&self, slot: usize) -> u32 {
        let mut node = slot / BLOCK;
        let mut row = (node * BLOCK) as u32 + (self.live[node] & bits_below(slot)).count_ones();
        row -= self.recent_in(0..node);
        while node > 0 {
            row -= self.dead[node - 1];
            node &= node - 1;
        }
        row
    }

    /// From this row up, a row's slot is its number plus [`Self::dead_slots`].
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn unbroken_from(&self) -> u32 {
        self.unbroken_from
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn dead_slots(&self) -> usize {
        self.live.len() * BLOCK - self.len as usize
    }

    /// The slot of a row below [`Self::len`].
    #[inline]
    pub(super) fn slot_of(&self, row: u32) -> usize {
        if row >= self.unbroken_from {
            row as usize + self.dead_slots()
        } else {
            self.search_for(row)
        }
    }

    #[inline(never)]
    fn search_for(&self, row: u32) -> usize {
        let mut block = 0;
        let mut skip = row as usize;
        let mut span = self.dead.len() / 2;
        while span > 0 {
            let dead = self.dead[block + span - 1] + self.recent_in(block..block + span);
            let live = span * BLOCK - dead as usize;
            if live <= skip {
                block += span;
                skip -= live;
            }
            span /= 2;
        }
        // Each step drops the lowest live slot.
        let word = (0..skip).fold(self.live[block], |word, _| word & (word - 1));
        block * BLOCK + word.trailing_zeros() as usize
    }

    /// The live slot above `slot`, or the number of slots if there is none.
    #[inline]
    pub(super) fn above(&self, slot: usize) -> usize {
        let block = slot / BLOCK;
        let lowest = |block: usize, word: u64| block * BLOCK + word.trailing_zeros() as usize;
        match self.live[block] & bits_above(slot) {
            0 => match self.live_blocks.after(block) {
                Some(block) => lowest(block, self.live[block]),
                None => self.live.len() * BLOCK,
            },
            word => lowest(block, word),
        }
    }
}

#[cfg(test)]
mod tests {
    use tetris_oracle::Rng;

    use super::*;

    #[test]
    fn it_agrees_with_a_list_of_slots() {
        let mut order = RowOrder::default();
        let mut slots = Vec::new();
        let mut rng = Rng::new(1);
        for _ in 0..40 {
            slots.extend((0..BLOCK).map(|offset| order.blocks() * BLOCK + offset));
            order.push_block().unwrap();
            for _ in 0..4 {
                let row = rng.below(slots.len());
                for _ in 0..rng.below(16).min(slots.len() - row) {
                    let slot = slots.remove(row);
                    order.remove(slot / BLOCK, 1 << (slot % BLOCK), row as u32);
                }
                for (&slot, row) in slots.iter().zip(0..) {
                    assert_eq!((order.slot_of(row), order.row_of(slot)), (slot, row));
                }
            }
        }
    }
}
