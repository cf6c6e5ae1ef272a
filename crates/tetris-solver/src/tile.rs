//! Placed pieces, of which solutions and setups are made.

use tetris_geometry::{Block, Cell, Grid, Move, Piece};

/// The most pieces in a setup or a listed solution.
pub(crate) const MAX_PIECES: usize = 32;
/// The most rows that they may reach.
pub(crate) const MAX_ROWS: u32 = u128::BITS;

/// A placed piece. Its rows are numbered as if none had cleared, so it may be split across rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// The piece.
    pub piece: Piece,
    /// Its cells, by row from the floor and then by column.
    pub cells: [Cell; 4],
}

impl Tile {
    /// The piece of `mv` on `row` of a board from which `cleared` rows are gone. Those are ascending.
    pub(crate) fn placed(mv: Move, row: u32, cleared: &[u32]) -> Self {
        // Rows that have cleared from the floor up, with none left between, only shift the rest.
        let floor = cleared.partition_point(|&gone| cleared.get(gone as usize) == Some(&gone));
        let past_cleared = |row: u32, &gone: &u32| row + u32::from(gone <= row);
        let original = |row: u32| cleared[floor..].iter().fold(row + floor as u32, past_cleared);
        Self::new(mv.piece, mv.cells(row).map(|cell| Cell::new(cell.column, original(cell.row))))
    }

    pub(crate) fn new(piece: Piece, mut cells: [Cell; 4]) -> Self {
        cells.sort_unstable_by_key(|cell| (cell.row, cell.column));
        Self { piece, cells }
    }
}

/// `board` in grey and the tiles in their colours, with no row cleared.
pub(crate) fn diagram(board: &Grid, tiles: &[Tile]) -> Grid {
    let mut grid = Grid::new(board.width());
    for (cell, _) in board.blocks() {
        grid.set(cell, Some(Block::Grey));
    }
    for tile in tiles {
        for cell in tile.cells {
            grid.set(cell, Some(Block::Piece(tile.piece)));
        }
    }
    grid
}
