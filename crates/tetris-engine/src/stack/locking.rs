//! Putting any piece into a stack, cell by cell.

use tetris_geometry::{Block, Move};

use super::Stack;
use super::footprint::Footprint;
use super::row_order::BLOCK;

/// Where a piece came to rest.
#[derive(Clone, Copy)]
pub(crate) struct Locked {
    pub(crate) row: u32,
    /// A bit for each row that it completed, from its bottom row up.
    pub(crate) cleared: u8,
}

impl Stack {
    /// Where a hard drop lands, if the piece lies between the walls.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn drop_row(&self, mv: Move) -> Option<u32> {
        let footprint = Footprint::of(mv);
        let left = usize::from(mv.column);
        let heights = self.heights.get(left..)?.first_chunk()?;
        (left + footprint.width <= self.width.columns()).then(|| footprint.drop_row(heights))
    }

    /// Puts a piece on reserved rows, with its bottom on `row`, and removes the rows that it completes.
    pub(crate) fn lock(&mut self, mv: Move, row: u32) -> Locked {
        let height = mv.shape().rows().len();
        let mut slots = [self.order.slot_of(row); 4];
        for offset in 1..height {
            slots[offset] = self.order.above(slots[offset - 1]);
        }
        for cell in mv.cells(0) {
            self.fill(
                slots[cell.row as usize],
                row + cell.row,
                cell.column.into(),
                Block::Piece(mv.piece),
            );
        }
        let width = self.width.columns();
        let mut cleared = 0;
        // From the top down, so that the lower rows keep their numbers and their slots.
        for (offset, &slot) in slots[..height].iter().enumerate().rev() {
            let block = slot / BLOCK;
            let bit = slot % BLOCK;
            if full_slots(&self.words[block * width..][..width]) >> bit & 1 == 1 {
                self.remove_rows(block, 1 << bit, (row + offset as u32).wrapping_sub(bit as u32));
                cleared |= 1 << offset;
            }
        }
        Locked { row, cleared }
    }
}

/// A bit for each slot of a block in which every column is filled.
#[cfg_attr(optimised, inline(always))]
pub(super) fn full_slots(words: &[u64]) -> u64 {
    match words.len() {
        5..=10 => from_both_ends::<5>(words),
        2..=4 => from_both_ends::<2>(words),
        11..=16 => from_both_ends::<8>(words),
        _ => {
            let mut full = u64::MAX;
            for group in words.chunks(16) {
                full = group.iter().fold(full, |full, word| full & word);
                if full == 0 {
                    break;
                }
            }
            full
        }
    }
}

/// Two groups of a fixed size need no loop. They may overlap, since a word does no harm twice.
#[cfg_attr(optimised, inline(always))]
fn from_both_ends<const GROUP: usize>(words: &[u64]) -> u64 {
    let (Some(first), Some(last)) = (words.first_chunk::<GROUP>(), words.last_chunk::<GROUP>())
    else {
        return 0;
    };
    (0..GROUP).fold(u64::MAX, |full, place| full & first[place] & last[place])
}
