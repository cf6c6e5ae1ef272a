//! Sets of placed pieces, and the queues that can build them.

mod building;
mod split;

pub use building::Building;
use tetris_geometry::{Block, Cell, Grid, Move, Piece};
use thiserror::Error;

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

/// Why there is no setup.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// It has no piece.
    #[error(
        "it has no piece; draw the pieces in their colours or letters, and the board in grey or #"
    )]
    NoPieces,
    /// The piece of this move crosses a wall, or lies on a block or another piece.
    #[error("{0} overlaps another piece, the board or a wall")]
    Overlap(Move),
    /// The cells of this colour make no whole pieces.
    #[error("the {0} cells do not split into {0} pieces")]
    NoSplit(Piece),
    /// The cells of this colour make pieces in more than one way.
    #[error("the {0} cells split into pieces in several ways; give a fumen with a piece a page")]
    SeveralSplits(Piece),
    /// It passes a limit.
    #[error("the limit for a setup is {MAX_PIECES} pieces in {MAX_ROWS} rows")]
    TooLarge,
}

/// Pieces to place on a board, in any order that works. They need not clear it.
///
/// ```
/// use tetris_solver::{Budget, Building, Setup};
/// use tetris_solver::engine::geometry::Piece::{I, O};
///
/// // An O on top of an I.
/// let setup = Setup::from_moves(&Default::default(), &["O00@1".parse()?, "I00@0".parse()?])?;
/// let covered = Building::default().covered(&setup, &[[I, O], [O, I]][..], &Budget::new())?;
/// assert_eq!(Vec::from_iter(covered.iter()), [0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// It may have full rows, which count as cleared from the start.
    board: Grid,
    tiles: Vec<Tile>,
}

impl Setup {
    /// Puts each piece on its row, whether or not it could get there, and clears rows as they fill.
    /// A move with no row lies on the floor. Rows that are full on `board` clear after the first.
    ///
    /// # Errors
    /// If there is no piece, or pieces overlap.
    pub fn from_moves(board: &Grid, moves: &[Move]) -> Result<Self, SetupError> {
        let mut filled = board.clone();
        let mut cleared = Vec::new();
        let mut tiles = Vec::new();
        for &mv in moves {
            let row = mv.row.unwrap_or(0);
            if row > filled.height() + MAX_ROWS {
                return Err(SetupError::TooLarge);
            }
            let tile = Tile::placed(mv, row, &cleared);
            for cell in tile.cells {
                if cell.column >= board.width().get() || filled.get(cell).is_some() {
                    return Err(SetupError::Overlap(mv));
                }
                filled.set(cell, Some(Block::Grey));
            }
            let looked_at = if tiles.is_empty() { 0 } else { tile.cells[0].row };
            let is_full = |row: &u32| {
                (0..board.width().get()).all(|column| filled.get(Cell::new(column, *row)).is_some())
            };
            cleared.truncate(cleared.partition_point(|&row| row < looked_at));
            cleared.extend((looked_at..filled.height()).filter(is_full));
            tiles.push(tile);
        }
        Self::new(board.clone(), tiles)
    }

    /// Reads a coloured diagram, in which grey cells are the board. A piece may be split across
    /// full rows, and the reading with the fewest such pieces is taken.
    ///
    /// # Errors
    /// If the cells of some colour do not split into pieces in exactly one such way.
    pub fn from_diagram(diagram: &Grid) -> Result<Self, SetupError> {
        let mut board = Grid::new(diagram.width());
        for (cell, block) in diagram.blocks().filter(|&(_, block)| block == Block::Grey) {
            board.set(cell, Some(block));
        }
        Self::new(board, split::into_tiles(diagram)?)
    }

    fn new(board: Grid, tiles: Vec<Tile>) -> Result<Self, SetupError> {
        if tiles.is_empty() { Err(SetupError::NoPieces) } else { Ok(Self { board, tiles }) }
    }

    /// The pieces.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The board in grey and the pieces in their colours, with the full rows kept.
    pub fn diagram(&self) -> Grid {
        diagram(&self.board, &self.tiles)
    }

    /// The mirror image, in which L and J swap, and S and Z.
    pub fn mirrored(&self) -> Self {
        let last_column = self.board.width().get() - 1;
        let across = |cell: Cell| Cell::new(last_column - cell.column, cell.row);
        let mut board = Grid::new(self.board.width());
        for (cell, block) in self.board.blocks() {
            board.set(across(cell), Some(block));
        }
        let image = |tile: &Tile| Tile::new(mirror_image(tile.piece), tile.cells.map(across));
        Self { board, tiles: self.tiles.iter().map(image).collect() }
    }
}

fn mirror_image(piece: Piece) -> Piece {
    match piece {
        Piece::L => Piece::J,
        Piece::J => Piece::L,
        Piece::S => Piece::Z,
        Piece::Z => Piece::S,
        symmetric => symmetric,
    }
}
