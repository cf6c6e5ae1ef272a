//! A shape column by column, in the form that a stack drops fastest.

use tetris_geometry::{Move, Piece, Turns};

/// The columns of every footprint. Those that a narrower shape lacks have values that do nothing,
/// so that no loop over them has a branch.
pub(super) const SPAN: usize = 4;
/// Lower than any column is high.
const FAR_BELOW: i32 = -(1 << 30);

#[derive(Clone, Copy)]
#[repr(align(128))]
pub(super) struct Footprint {
    /// A bit for each cell, from the shape's bottom row up.
    pub(super) cells: [u64; SPAN],
    /// The row on which the shape would rest, less the height of that column.
    rests: [i32; SPAN],
    /// The height of that column afterwards, less the shape's row.
    tops: [i32; SPAN],
    pub(super) width: usize,
    pub(super) height: u32,
}

static FOOTPRINTS: [Footprint; 28] = {
    let none = Footprint {
        cells: [0; SPAN],
        rests: [FAR_BELOW; SPAN],
        tops: [FAR_BELOW; SPAN],
        width: 0,
        height: 0,
    };
    let mut all = [none; 28];
    let mut orientation = 0;
    while orientation < all.len() {
        let shape = Piece::ALL[orientation / 4].shape(Turns::ALL[orientation % 4]);
        let footprint = &mut all[orientation];
        footprint.height = shape.height();
        while footprint.width < shape.columns().len() {
            let column = footprint.width;
            let cells = shape.columns()[column];
            footprint.cells[column] = cells as u64;
            footprint.rests[column] = -(cells.trailing_zeros() as i32);
            footprint.tops[column] = cells.ilog2() as i32 + 1;
            footprint.width += 1;
        }
        orientation += 1;
    }
    all
};

impl Footprint {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn of(mv: Move) -> &'static Self {
        &FOOTPRINTS[mv.piece.index() * 4 + mv.turns.index()]
    }

    /// The heights of those columns once it lies on `row`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn heights_after(&self, row: u32, mut heights: [u32; SPAN]) -> [u32; SPAN] {
        for (height, top) in heights.iter_mut().zip(self.tops) {
            *height = (*height as i32).max(row as i32 + top) as u32;
        }
        heights
    }

    /// The row on which it lands, over columns of these heights.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn drop_row(&self, heights: &[u32; SPAN]) -> u32 {
        let rest = |column: usize| heights[column] as i32 + self.rests[column];
        // Some column has a cell in the bottom row, so this is never negative.
        rest(0).max(rest(1)).max(rest(2).max(rest(3))) as u32
    }
}
