//! Taking rows out of a stack.

use super::Stack;
use super::bit_tree::bits_below;
use super::row_order::BLOCK;

impl Stack {
    /// Removes full rows, so that those above them move down. They lie in one block, in the `slots`
    /// that have a bit. The number of each is `first_row` plus its bit's, which may wrap.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn remove_rows(&mut self, block: usize, slots: u64, first_row: u32) {
        let is_highest = self.height.wrapping_sub(first_row) <= BLOCK as u32;
        if is_highest && self.order.is_whole(block) {
            self.shift_out(block, slots, first_row);
        } else {
            self.kill(block, slots, first_row);
        }
    }

    /// The block has no dead slot, starts with `first_row`, and has nothing above it.
    #[cfg_attr(optimised, inline(always))]
    fn shift_out(&mut self, block: usize, mut slots: u64, first_row: u32) {
        let width = self.width.columns();
        let words = &mut self.words[block * width..][..width];
        // From the top down, so that the lower slots stay where they were found.
        while let Some(bit) = slots.checked_ilog2() {
            let below = bits_below(bit as usize);
            for word in words.iter_mut() {
                *word = *word & below | *word >> 1 & !below;
            }
            if let Some(colours) = &mut self.colours {
                let slot = block * BLOCK + bit as usize;
                let end = block * BLOCK + (self.height - first_row) as usize;
                colours.copy_within((slot + 1) * width..end * width, slot * width);
            }
            slots &= below;
        }
        let height_of = |word: u64| first_row + u64::BITS - word.leading_zeros();
        let mut used_slots = 0;
        for (height, &mut word) in self.heights.iter_mut().zip(words) {
            *height = height_of(word);
            used_slots |= word;
        }
        self.height = height_of(used_slots);
        // A column that is empty in this block ends somewhere in a lower one, if there is any.
        if block > 0 {
            for column in 0..width {
                if self.heights[column] == first_row {
                    self.heights[column] = self.height_under(block * BLOCK, column);
                }
            }
            self.height = self.heights().fold(0, u32::max);
        }
    }

    /// Empties the slots and marks them as dead.
    #[inline(never)]
    fn kill(&mut self, block: usize, slots: u64, first_row: u32) {
        let width = self.width.columns();
        for word in &mut self.words[block * width..][..width] {
            *word &= !slots;
        }
        let highest = slots.ilog2();
        self.order.remove(block, slots, first_row.wrapping_add(highest));
        // The rows were full, so every column reached at least to the highest of them.
        let top = first_row.wrapping_add(highest) + 1;
        let count = slots.count_ones();
        for column in 0..width {
            self.heights[column] = match self.heights[column] {
                height if height > top => height - count,
                _ => self.height_under(block * BLOCK + highest as usize, column),
            };
        }
        self.height = self.heights().fold(0, u32::max);
    }

    /// Empties every row from `row` up, and leaves their slots as they are.
    pub(crate) fn empty_from(&mut self, row: u32) {
        if row >= self.height {
            return;
        }
        let width = self.width.columns();
        let first = self.order.slot_of(row);
        let last = self.order.slot_of(self.height - 1);
        for word in &mut self.words[first / BLOCK * width..][..width] {
            *word &= bits_below(first);
        }
        let mut block = first / BLOCK;
        while block < last / BLOCK {
            block = self.order.above(block * BLOCK + BLOCK - 1) / BLOCK;
            self.words[block * width..][..width].fill(0);
        }
        for column in 0..width {
            if self.heights[column] > row {
                self.heights[column] = self.height_under(first, column);
            }
        }
        self.height = self.heights().fold(0, u32::max);
    }

    /// The height of a column's cells below `slot`. It may be hollow for any depth.
    fn height_under(&mut self, slot: usize, column: usize) -> u32 {
        let width = self.width.columns();
        let mut block = slot / BLOCK;
        let mut word = self.words[block * width + column] & bits_below(slot);
        while word == 0 {
            let Some(lower) = self.used_blocks[column].before(block) else { break };
            block = lower;
            word = self.words[block * width + column];
            if word == 0 {
                self.used_blocks[column].remove(block);
                self.listed_from = self.listed_from.max(block + 1);
            }
        }
        word.checked_ilog2().map_or(0, |bit| self.order.row_of(block * BLOCK + bit as usize) + 1)
    }
}
