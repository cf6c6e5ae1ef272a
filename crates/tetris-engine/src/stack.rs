//! The cells of a board, stored so that no operation walks along its height.

use std::collections::TryReserveError;
use std::ops::Range;

use tetris_geometry::{Block, Cell, Shape, Width};

use crate::bit_tree::{BitTree, bits_above, bits_below};
use crate::falling::Terrain;
use crate::row_order::{BLOCK, RowOrder};

#[derive(Clone, Copy, Debug, Default)]
struct Top {
    height: u32,
    /// The slot of the highest cell, or 0 in an empty column.
    slot: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Stack {
    width: Width,
    order: RowOrder,
    /// For each block of slots, one word a column.
    words: Vec<u64>,
    /// For each column, the blocks that may hold a cell. Emptied ones are dropped when next met.
    used_blocks: Vec<BitTree>,
    tops: Vec<Top>,
    /// For each slot, how many cells are filled.
    counts: Vec<u16>,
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
            tops: vec![Top::default(); width.columns()],
            counts: Vec::new(),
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
        self.tops.iter().map(|top| top.height)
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
        if cell.row >= self.tops[column].height {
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

    /// Where a shape that lies between the walls comes to rest when dropped.
    #[inline]
    pub(crate) fn drop_row(&self, shape: &Shape, column: usize) -> u32 {
        let rest = |cell: Cell| {
            self.tops[column + usize::from(cell.column)].height.saturating_sub(cell.row)
        };
        shape.cells().into_iter().map(rest).fold(0, u32::max)
    }

    /// The slots of the rows that a shape covers on `row`.
    #[inline]
    pub(crate) fn slots_under(&self, row: u32, shape: &Shape, column: usize) -> [usize; 4] {
        if let Some(slot) = self.order.unbroken_slot_of(row) {
            return [slot, slot + 1, slot + 2, slot + 3];
        }
        let mut slots = [self.slot_near(row, shape, column); 4];
        for offset in 1..shape.rows().len() {
            slots[offset] = self.order.above(slots[offset - 1]);
        }
        slots
    }

    /// The slot of `row`, found from a column's top close by if there is one.
    fn slot_near(&self, row: u32, shape: &Shape, column: usize) -> usize {
        for top in &self.tops[column..column + shape.columns().len()] {
            let slot = top.slot as usize;
            match top.height.wrapping_sub(row) {
                0 if row > 0 => return self.order.above(slot),
                1 => return slot,
                2 => return self.order.below(slot).unwrap_or(slot),
                _ => {}
            }
        }
        self.order.slot_of(row)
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
            try_resize(&mut self.words, slots / BLOCK * width, 0)?;
            try_resize(&mut self.counts, slots, 0)?;
            if let Some(colours) = &mut self.colours {
                try_resize(colours, slots * width, Block::Grey)?;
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
        self.fill_all([(slot, row, column)], block);
    }

    /// Fills empty cells, each given as for [`Self::fill`], and says which of them completed a row.
    #[inline(always)]
    pub(crate) fn fill_all<const N: usize>(
        &mut self,
        cells: [(usize, u32, usize); N],
        block: Block,
    ) -> [bool; N] {
        // Held apart from `self`, these stay in registers through the loop.
        let (words, counts, tops) = (&mut self.words[..], &mut self.counts[..], &mut self.tops[..]);
        let (width, mut height, mut opened_a_block) = (tops.len(), self.height, false);
        let mut completed = [false; N];
        for (&(slot, row, column), completed) in cells.iter().zip(&mut completed) {
            let word = &mut words[slot / BLOCK * width + column];
            opened_a_block |= *word == 0;
            *word |= 1 << (slot % BLOCK);
            counts[slot] += 1;
            *completed = usize::from(counts[slot]) == width;
            let top = &mut tops[column];
            *top = Top { height: top.height.max(row + 1), slot: top.slot.max(slot as u32) };
            height = height.max(row + 1);
        }
        self.height = height;
        if opened_a_block {
            for (slot, _, column) in cells {
                self.used_blocks[column].insert(slot / BLOCK);
            }
        }
        if let Some(colours) = &mut self.colours {
            cells.into_iter().for_each(|(slot, _, column)| colours[slot * width + column] = block);
        }
        completed
    }

    /// Empties a row where it is.
    #[inline]
    pub(crate) fn erase(&mut self, slot: usize, row: u32) {
        let (width, mut holds_a_top) = (self.width.columns(), false);
        for (word, top) in self.words[slot / BLOCK * width..].iter_mut().zip(&self.tops) {
            *word &= !(1 << (slot % BLOCK));
            holds_a_top |= top.height == row + 1;
        }
        self.counts[slot] = 0;
        if !holds_a_top {
            return;
        }
        let (under, mut height) = (self.order.below(slot), 0);
        for column in 0..width {
            if self.tops[column].height == row + 1 {
                // The column may be hollow for any depth under the erased cell.
                self.tops[column] = self.cell_below(slot, column).map_or(Top::default(), |next| {
                    let adjacent = Some(next) == under;
                    let height = if adjacent { row } else { self.order.row_of(next) + 1 };
                    Top { height, slot: next as u32 }
                });
            }
            height = height.max(self.tops[column].height);
        }
        self.height = height;
    }

    /// Removes a row, so that those above it move down.
    pub(crate) fn remove(&mut self, slot: usize, row: u32) {
        self.erase(slot, row);
        self.order.remove(slot, row);
        for top in &mut self.tops {
            top.height -= u32::from(top.height > row);
        }
        self.height -= u32::from(self.height > row);
    }

    fn cell_below(&mut self, slot: usize, column: usize) -> Option<usize> {
        let width = self.width.columns();
        let mut block = slot / BLOCK;
        let mut word = self.words[block * width + column] & bits_below(slot);
        while word == 0 {
            block = self.used_blocks[column].before(block)?;
            word = self.words[block * width + column];
            if word == 0 {
                self.used_blocks[column].remove(block);
            }
        }
        Some(block * BLOCK + word.ilog2() as usize)
    }
}

impl Terrain for Stack {
    fn width(&self) -> Width {
        self.width
    }

    fn is_filled(&self, cell: Cell) -> bool {
        let column = usize::from(cell.column);
        self.tops.get(column).is_some_and(|top| cell.row < top.height)
            && self.block(self.order.slot_of(cell.row), column).is_some()
    }
}

fn try_resize<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Result<(), TryReserveError> {
    items.try_reserve(len.saturating_sub(items.len()))?;
    items.resize(len, value);
    Ok(())
}
