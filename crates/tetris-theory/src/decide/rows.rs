//! Boards as a few bytes a row, small enough to keep millions.

use tetris_engine::Board;
use tetris_geometry::Move;

pub(super) struct Layout {
    width: usize,
    full_row: Vec<u8>,
}

impl Layout {
    /// The layout for `board`, and its bytes. Empty rows on top are never stored.
    pub(super) fn of(board: &Board) -> (Self, Vec<u8>) {
        let width = board.width().columns();
        let full_row = Vec::from_iter(
            (0..width).step_by(8).map(|first| u8::MAX >> (first + 8).saturating_sub(width)),
        );
        let mut bytes = vec![0; board.height() as usize * full_row.len()];
        for (cell, _) in board.to_grid().blocks() {
            bytes[cell.row as usize * full_row.len() + usize::from(cell.column) / 8] |=
                1 << (cell.column % 8);
        }
        (Self { width, full_row }, bytes)
    }

    pub(super) fn heights(&self, bytes: &[u8]) -> Vec<u32> {
        let height = |column: usize| {
            let top = bytes
                .chunks(self.full_row.len())
                .rposition(|row| row[column / 8] >> (column % 8) & 1 == 1);
            top.map_or(0, |row| row as u32 + 1)
        };
        (0..self.width).map(height).collect()
    }

    /// The pieces that it takes at least to fill every row that holds a block.
    pub(super) fn pieces_needed(&self, bytes: &[u8]) -> usize {
        let cells = bytes
            .chunks(self.full_row.len())
            .map(|row| row.iter().map(|byte| byte.count_ones() as usize).sum());
        cells
            .filter(|&cells: &usize| cells > 0)
            .map(|cells| self.width - cells)
            .sum::<usize>()
            .div_ceil(4)
    }

    /// Puts the piece on `row`, and removes full rows.
    pub(super) fn place(&self, bytes: &mut Vec<u8>, mv: Move, row: u32) {
        let (stride, rows) =
            (self.full_row.len(), row as usize..(row + mv.shape().height()) as usize);
        bytes.resize(bytes.len().max(rows.end * stride), 0);
        for cell in mv.cells(row) {
            bytes[cell.row as usize * stride + usize::from(cell.column) / 8] |=
                1 << (cell.column % 8);
        }
        for span in rows.rev().map(|row| row * stride..(row + 1) * stride) {
            if bytes[span.clone()] == self.full_row {
                bytes.drain(span);
            }
        }
        bytes.truncate(
            bytes
                .iter()
                .rposition(|&byte| byte != 0)
                .map_or(0, |last| (last + 1).next_multiple_of(stride)),
        );
    }
}

pub(super) fn drop_row(heights: &[u32], mv: Move) -> u32 {
    let rests = mv.cells(0).map(|cell| heights[usize::from(cell.column)].saturating_sub(cell.row));
    rests.into_iter().fold(0, u32::max)
}
