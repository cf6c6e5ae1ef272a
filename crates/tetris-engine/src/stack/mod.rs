//! The cells of a board, stored so that no operation walks along its height.
//!
//! Each row is stored in a *slot*, and 64 slots make a *block*, in which a column is one word.
//! A row that clears in the highest block is shifted out of those words. Deeper down that would
//! move every block above it, so there its slot is only marked as dead: see [`RowOrder`].

mod bit_tree;
mod clearing;
mod dropping;
mod footprint;
mod locking;
mod row_order;
#[cfg(test)]
mod tests;

use std::collections::TryReserveError;
use std::ops::Range;

use tetris_geometry::{Block, Cell, Width};

use self::bit_tree::{BitTree, bits_above};
use self::footprint::SPAN;
pub(crate) use self::locking::Locked;
use self::row_order::{BLOCK, RowOrder};
use crate::falling::Terrain;

#[derive(Clone, Debug)]
pub(crate) struct Stack {
    width: Width,
    order: RowOrder,
    /// For each block, one word a column. A few more at the end let a footprint reach past the wall.
    words: Vec<u64>,
    /// For each column, the blocks that may hold a cell. A new block is listed for every column, and
    /// dropped when a search finds it empty.
    used_blocks: Vec<BitTree>,
    /// No block from this one up has been dropped from such a list.
    listed_from: usize,
    /// For each column, the rows up to its highest cell. Like `words`, it has a few more.
    heights: Vec<u32>,
    /// For each slot, one colour a column.
    colours: Option<Vec<Block>>,
    height: u32,
}

impl Stack {
    pub(crate) fn new(width: Width, coloured: bool) -> Self {
        Self {
            width,
            order: RowOrder::default(),
            words: Vec::new(),
            used_blocks: vec![BitTree::default(); width.columns()],
            listed_from: 0,
            heights: vec![0; width.columns() + SPAN],
            colours: coloured.then(Vec::new),
            height: 0,
        }
    }

    pub(crate) fn width(&self) -> Width {
        self.width
    }

    pub(crate) fn height(&self) -> u32 {
        self.height
    }

    pub(crate) fn is_coloured(&self) -> bool {
        self.colours.is_some()
    }

    pub(crate) fn forget_colours(&mut self) {
        self.colours = None;
    }

    pub(crate) fn heights(&self) -> impl Iterator<Item = u32> {
        self.heights[..self.width.columns()].iter().copied()
    }

    pub(crate) fn has_same_cells(&self, other: &Self) -> bool {
        let same_row = |((_, slot), (_, other_slot))| {
            (0..self.width.columns()).all(|column| {
                self.block(slot, column).is_some() == other.block(other_slot, column).is_some()
            })
        };
        self.heights().eq(other.heights())
            && self.slots(0..self.height).zip(other.slots(0..self.height)).all(same_row)
    }

    /// The empty cells between `cell` and the next block above it, if there is one.
    pub(crate) fn gaps_above(&self, cell: Cell) -> Option<u32> {
        let column = usize::from(cell.column);
        if cell.row >= self.heights[column] {
            return None;
        }
        let slot = self.order.slot_of(cell.row);
        let word_of = |block: usize| self.words[block * self.width.columns() + column];
        let mut block = slot / BLOCK;
        let mut word = word_of(block) & bits_above(slot);
        while word == 0 {
            block = self.used_blocks[column].after(block)?;
            word = word_of(block);
        }
        Some(self.order.row_of(block * BLOCK + word.trailing_zeros() as usize) - cell.row - 1)
    }

    pub(crate) fn block(&self, slot: usize, column: usize) -> Option<Block> {
        let width = self.width.columns();
        let filled = self.words[slot / BLOCK * width + column] >> (slot % BLOCK) & 1 == 1;
        filled.then(|| self.colours.as_ref().map_or(Block::Grey, |all| all[slot * width + column]))
    }

    /// The slot of a row that has been reserved.
    pub(crate) fn slot_of(&self, row: u32) -> usize {
        self.order.slot_of(row)
    }

    /// Reserved rows with their slots.
    pub(crate) fn slots(&self, rows: Range<u32>) -> impl Iterator<Item = (u32, usize)> {
        rows.scan(None, |last, row| {
            *last = Some(last.map_or_else(|| self.slot_of(row), |slot| self.slot_above(slot)));
            Some((row, (*last)?))
        })
    }

    pub(crate) fn slot_above(&self, slot: usize) -> usize {
        self.order.above(slot)
    }

    /// Makes sure that rows `0..rows` have slots. Slots found earlier become stale.
    #[inline]
    pub(crate) fn reserve(&mut self, rows: u32) -> Result<(), TryReserveError> {
        if rows <= self.order.len() { Ok(()) } else { self.grow(rows) }
    }

    #[cold]
    fn grow(&mut self, rows: u32) -> Result<(), TryReserveError> {
        // Copying only when most slots are dead keeps the cost constant for each cleared row.
        if self.order.blocks() * BLOCK > 2 * self.order.len() as usize + 4 * BLOCK {
            *self = self.without_dead_slots()?;
        }
        let width = self.width.columns();
        while self.order.len() < rows {
            let slots = (self.order.blocks() + 1) * BLOCK;
            try_resize(&mut self.words, slots / BLOCK * width + SPAN, 0)?;
            if let Some(colours) = &mut self.colours {
                try_resize(colours, slots * width, Block::Grey)?;
            }
            for used in &mut self.used_blocks {
                used.insert(self.order.blocks());
            }
            self.order.push_block()?;
        }
        Ok(())
    }

    fn without_dead_slots(&self) -> Result<Self, TryReserveError> {
        let mut copy = Self::new(self.width, self.is_coloured());
        copy.reserve(self.height)?;
        for (row, slot) in self.slots(0..self.height) {
            for column in 0..self.width.columns() {
                if let Some(block) = self.block(slot, column) {
                    copy.fill(row as usize, row, column, block);
                }
            }
        }
        Ok(copy)
    }

    /// Fills an empty cell of `row`, which is stored in `slot`.
    pub(crate) fn fill(&mut self, slot: usize, row: u32, column: usize, block: Block) {
        let width = self.width.columns();
        self.words[slot / BLOCK * width + column] |= 1 << (slot % BLOCK);
        self.heights[column] = self.heights[column].max(row + 1);
        self.height = self.height.max(row + 1);
        self.note_cell(slot, column, block);
    }

    #[inline]
    fn note_cell(&mut self, slot: usize, column: usize, block: Block) {
        if slot / BLOCK < self.listed_from {
            self.used_blocks[column].insert(slot / BLOCK);
        }
        if let Some(colours) = &mut self.colours {
            colours[slot * self.width.columns() + column] = block;
        }
    }
}

impl Terrain for Stack {
    fn width(&self) -> Width {
        self.width
    }

    fn is_filled(&self, cell: Cell) -> bool {
        let column = usize::from(cell.column);
        self.heights.get(column).is_some_and(|&height| cell.row < height)
            && self.block(self.order.slot_of(cell.row), column).is_some()
    }
}

fn try_resize<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Result<(), TryReserveError> {
    items.try_reserve(len.saturating_sub(items.len()))?;
    items.resize(len, value);
    Ok(())
}
