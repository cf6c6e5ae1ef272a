//! Hard drops whose rows lie side by side in one block, as nearly all do.

use tetris_geometry::{Block, Move};

use super::footprint::{Footprint, SPAN};
use super::locking::full_slots;
use super::row_order::BLOCK;
use super::{Locked, Stack};

/// A run of drops.
#[derive(Default)]
pub(crate) struct Dropped {
    pub(crate) moves: u32,
    pub(crate) lines: u32,
    /// A move that was taken from the iterator, but needs [`Stack::lock`] or is illegal.
    pub(crate) stuck: Option<Move>,
}

/// What a drop reads and writes. Held apart from the stack, it stays in registers through a loop.
struct Dropper<'a> {
    words: &'a mut [u64],
    heights: &'a mut [u32],
    width: usize,
    /// From this row up, a row's slot is its number plus `dead_slots`.
    unbroken_from: u32,
    dead_slots: usize,
    /// The rows that are reserved and allowed.
    ceiling: u32,
}

/// A piece whose cells are in the words, and in the heights of their columns.
#[derive(Clone, Copy)]
struct Placed {
    mv: Move,
    row: u32,
    top: u32,
    slot: usize,
    /// A bit for each full slot of its block. No row was full before, so these are the piece's.
    full: u64,
}

impl Dropper<'_> {
    /// Changes nothing, and returns `None`, for a move that is illegal or in any way unusual.
    #[cfg_attr(optimised, inline(always))]
    fn place(&mut self, mv: Move) -> Option<Placed> {
        let footprint = Footprint::of(mv);
        let left = usize::from(mv.column);
        if mv.row.is_some() || left + footprint.width > self.width {
            return None;
        }
        let heights: &mut [u32; SPAN] = self.heights.get_mut(left..left + SPAN)?.try_into().ok()?;
        let row = footprint.drop_row(heights);
        let top = row + footprint.height;
        let slot = row as usize + self.dead_slots;
        let bit = slot % BLOCK;
        if row < self.unbroken_from || top > self.ceiling || bit + footprint.height as usize > BLOCK
        {
            return None;
        }
        let words =
            self.words.get_mut(slot / BLOCK * self.width..)?.get_mut(..self.width + SPAN)?;
        let under: &mut [u64; SPAN] = words.get_mut(left..left + SPAN)?.try_into().ok()?;
        for (word, cells) in under.iter_mut().zip(footprint.cells) {
            *word |= cells << bit;
        }
        *heights = footprint.heights_after(row, *heights);
        Some(Placed { mv, row, top, slot, full: full_slots(&words[..self.width]) })
    }
}

impl Stack {
    #[cfg_attr(optimised, inline(always))]
    fn dropper(&mut self, max_height: u32) -> Dropper<'_> {
        Dropper {
            width: self.width.columns(),
            unbroken_from: self.order.unbroken_from(),
            dead_slots: self.order.dead_slots(),
            ceiling: self.order.len().min(max_height),
            words: &mut self.words,
            heights: &mut self.heights,
        }
    }

    /// Plays a usual hard drop. For any other move it changes nothing.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn drop_one(&mut self, mv: Move, max_height: u32) -> Option<Locked> {
        let placed = self.dropper(max_height).place(mv)?;
        Some(self.settle(placed))
    }

    /// Plays up to `most` usual hard drops.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn drop_many(
        &mut self,
        moves: &mut impl Iterator<Item: Into<Move>>,
        most: u32,
        max_height: u32,
    ) -> Dropped {
        let mut run = Dropped::default();
        loop {
            // Most pieces leave nothing to settle but the height.
            let first_plain_slot = self.first_plain_block().saturating_mul(BLOCK);
            let mut height = self.height;
            let mut dropper = self.dropper(max_height);
            let unsettled = loop {
                let Some(mv) = (if run.moves < most { moves.next() } else { None }) else {
                    break None;
                };
                let mv = mv.into();
                let Some(placed) = dropper.place(mv) else {
                    run.stuck = Some(mv);
                    break None;
                };
                run.moves += 1;
                if placed.full != 0 || placed.slot < first_plain_slot {
                    break Some(placed);
                }
                height = height.max(placed.top);
            };
            self.height = height;
            let Some(placed) = unsettled else { return run };
            run.lines += self.settle(placed).cleared.count_ones();
        }
    }

    /// From this block up, a cell is nothing but a bit of a word.
    #[cfg_attr(optimised, inline(always))]
    fn first_plain_block(&self) -> usize {
        if self.colours.is_some() { usize::MAX } else { self.listed_from }
    }

    #[cfg_attr(optimised, inline(always))]
    fn settle(&mut self, Placed { mv, row, top, slot, full }: Placed) -> Locked {
        self.height = self.height.max(top);
        if slot / BLOCK < self.first_plain_block() {
            self.note_cells(mv, slot);
        }
        if full != 0 {
            self.remove_rows(slot / BLOCK, full, row.wrapping_sub((slot % BLOCK) as u32));
        }
        Locked { row, cleared: (full >> (slot % BLOCK)) as u8 }
    }

    #[inline(never)]
    fn note_cells(&mut self, mv: Move, slot: usize) {
        for cell in mv.cells(0) {
            self.note_cell(slot + cell.row as usize, cell.column.into(), Block::Piece(mv.piece));
        }
    }
}
