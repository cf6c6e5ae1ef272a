//! Maps rows to the slots that store them.
//!
//! New rows appear only on top, so they take ever higher slots. A cleared row leaves its slot dead
//! and nothing moves. A row's number is then the count of live slots below it.

use std::ops::Range;

use crate::bit_tree::{BitTree, bits_above, bits_below};

/// Slots come in blocks of this many, one to a bit of a word.
pub(crate) const BLOCK: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct RowOrder {
    live: Vec<u64>,
    live_blocks: BitTree,
    /// A Fenwick tree of the dead slots in each block. Its length is a power of two.
    dead: Vec<u32>,
    /// A block, and its dead slots that are not yet in the tree. Rows mostly clear near each other.
    recent: (usize, u32),
    len: u32,
    /// No dead slot lies above the slot of this row.
    unbroken_from: u32,
}

impl RowOrder {
    /// The number of live slots. Those on top may hold empty rows.
    pub(crate) fn len(&self) -> u32 {
        self.len
    }

    pub(crate) fn blocks(&self) -> usize {
        self.live.len()
    }

    pub(crate) fn push_block(&mut self) -> Result<(), std::collections::TryReserveError> {
        self.live.try_reserve(1)?;
        if self.live.len() == self.dead.len() {
            let (nodes, total) = (self.dead.len(), self.dead.last().copied().unwrap_or(0));
            self.dead.try_reserve(nodes + 1)?;
            self.dead.resize((2 * nodes).saturating_sub(1), 0);
            self.dead.push(total);
        }
        self.live_blocks.insert(self.live.len());
        self.live.push(u64::MAX);
        self.len += BLOCK as u32;
        Ok(())
    }

    pub(crate) fn remove(&mut self, slot: usize, row: u32) {
        let block = slot / BLOCK;
        self.live[block] &= !(1 << (slot % BLOCK));
        if self.live[block] == 0 {
            self.live_blocks.remove(block);
        }
        if block != self.recent.0 {
            let (mut node, dead) = std::mem::replace(&mut self.recent, (block, 0));
            while let Some(count) = self.dead.get_mut(node) {
                *count += dead;
                node |= node + 1;
            }
        }
        self.recent.1 += 1;
        self.len -= 1;
        self.unbroken_from = row.max(self.unbroken_from.saturating_sub(1));
    }

    fn recent_in(&self, blocks: Range<usize>) -> u32 {
        if blocks.contains(&self.recent.0) { self.recent.1 } else { 0 }
    }

    /// The number of live slots below `slot`.
    pub(crate) fn row_of(&self, slot: usize) -> u32 {
        let mut node = slot / BLOCK;
        let mut row = (node * BLOCK) as u32 + (self.live[node] & bits_below(slot)).count_ones();
        row -= self.recent_in(0..node);
        while node > 0 {
            row -= self.dead[node - 1];
            node &= node - 1;
        }
        row
    }

    /// The slot of `row`, if the rows above it have the slots that follow.
    #[inline]
    pub(crate) fn unbroken_slot_of(&self, row: u32) -> Option<usize> {
        (row >= self.unbroken_from)
            .then(|| row as usize + self.live.len() * BLOCK - self.len as usize)
    }

    /// The slot of a row below [`Self::len`].
    pub(crate) fn slot_of(&self, row: u32) -> usize {
        let (mut block, mut skip) = (0, row as usize);
        let mut span = self.dead.len() / 2;
        while span > 0 {
            let dead = self.dead[block + span - 1] + self.recent_in(block..block + span);
            let live = span * BLOCK - dead as usize;
            if live <= skip {
                (block, skip) = (block + span, skip - live);
            }
            span /= 2;
        }
        let word = (0..skip).fold(self.live[block], |word, _| word & (word - 1));
        block * BLOCK + word.trailing_zeros() as usize
    }

    /// The live slot above `slot`, or the number of slots if there is none.
    #[inline]
    pub(crate) fn above(&self, slot: usize) -> usize {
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

    /// The live slot below `slot`.
    #[inline]
    pub(crate) fn below(&self, slot: usize) -> Option<usize> {
        let mut block = slot / BLOCK;
        let mut word = self.live[block] & bits_below(slot);
        if word == 0 {
            block = self.live_blocks.before(block)?;
            word = self.live[block];
        }
        Some(block * BLOCK + word.ilog2() as usize)
    }
}

#[cfg(test)]
mod tests {
    use tetris_oracle::Rng;

    use super::*;

    #[test]
    fn it_agrees_with_a_list_of_slots() {
        let (mut order, mut slots, mut rng) = (RowOrder::default(), Vec::new(), Rng::new(1));
        for _ in 0..40 {
            slots.extend((0..BLOCK).map(|offset| order.blocks() * BLOCK + offset));
            order.push_block().unwrap();
            for _ in 0..4 {
                let row = rng.below(slots.len());
                for _ in 0..rng.below(16).min(slots.len() - row) {
                    order.remove(slots.remove(row), row as u32);
                }
                for (&slot, row) in slots.iter().zip(0..) {
                    assert_eq!((order.slot_of(row), order.row_of(slot)), (slot, row));
                }
            }
        }
    }
}
