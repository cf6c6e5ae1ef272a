//! The lines around pieces.

use std::ops::Range;

use tetris_geometry::Cell;

/// One side of a cell, from a corner that is counted in cells from a picture's top left.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub(crate) right: usize,
    pub(crate) down: usize,
    pub(crate) is_upright: bool,
}

/// The sides at which a piece ends, in a picture of these rows and so many columns.
pub(crate) fn borders(pieces: &[[Cell; 4]], rows: &Range<u32>, columns: u16) -> Vec<Side> {
    let mut sides = Vec::new();
    let is_shown = |cell: &&Cell| rows.contains(&cell.row) && cell.column < columns;
    for piece in pieces {
        for &cell in piece.iter().filter(is_shown) {
            let right = usize::from(cell.column);
            let down = (rows.end - 1 - cell.row) as usize;
            let around = [
                Side { right, down, is_upright: false },
                Side { right, down: down + 1, is_upright: false },
                Side { right, down, is_upright: true },
                Side { right: right + 1, down, is_upright: true },
            ];
            let ends = around.into_iter().zip(ends_at(piece, cell));
            sides.extend(ends.filter_map(|(side, is_end)| is_end.then_some(side)));
        }
    }
    sides
}

/// Whether a piece ends above one of its cells, below it, to its left and to its right.
pub(crate) fn ends_at(piece: &[Cell; 4], Cell { column, row }: Cell) -> [bool; 4] {
    let beyond = [
        Cell::new(column, row + 1),
        Cell::new(column, row.wrapping_sub(1)),
        Cell::new(column.wrapping_sub(1), row),
        Cell::new(column + 1, row),
    ];
    beyond.map(|cell| !piece.contains(&cell))
}
