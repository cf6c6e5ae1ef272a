//! Sets of placed pieces, and the queues that can build them.

mod building;
mod error;
mod playing;
mod split;

pub use error::SetupError;
use tetris_engine::{Board, Steering};
use tetris_geometry::{Block, Cell, Grid, Move};

use crate::Opening;
use crate::tile::{MAX_ROWS, Tile, diagram};

/// Pieces to place on a board, in any order that works. They need not clear it.
///
/// ```
/// use tetris_solver::{Budget, Rules, Setup};
/// use tetris_solver::engine::geometry::Piece::{I, O};
///
/// // An O on top of an I.
/// let setup = Setup::from_moves(&Default::default(), &["O00@1".parse()?, "I00@0".parse()?])?;
/// let covered = setup.covered(&Rules::default(), &[[I, O], [O, I]][..], &Budget::new())?;
/// assert_eq!(Vec::from_iter(covered.iter()), [0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// It may have full rows, which count as cleared from the start.
    board: Grid,
    /// The ways to cut its picture into pieces. There is at least one.
    readings: Vec<Vec<Tile>>,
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
            let of_tile = tile.cells[0].row..tile.cells[3].row + 1;
            let looked_at = if tiles.is_empty() { 0..filled.height() } else { of_tile };
            let is_full = |row: &u32| {
                (0..board.width().get()).all(|column| filled.get(Cell::new(column, *row)).is_some())
            };
            for row in looked_at.filter(is_full) {
                if let Err(place) = cleared.binary_search(&row) {
                    cleared.insert(place, row);
                }
            }
            tiles.push(tile);
        }
        Self::new(board.clone(), vec![tiles])
    }

    /// The pieces that `moves` leave on `board`, where each falls or is steered to its place.
    /// `None` if there is no move, or one cannot be played.
    pub fn from_play(board: &Board, steering: &Steering, moves: &[Move]) -> Option<Self> {
        let mut now = board.clone();
        let with_row = |&mv: &Move| Some(mv.at_row(now.play_with(mv, steering).ok()?.row()));
        let with_rows: Vec<Move> = moves.iter().map(with_row).collect::<Option<_>>()?;
        Self::from_moves(&board.to_grid(), &with_rows).ok()
    }

    /// The pieces of an opening, on the board that it was found for.
    pub fn from_opening(board: &Grid, opening: &Opening) -> Self {
        Self { board: board.clone(), readings: vec![opening.tiles.clone()] }
    }

    /// Reads a coloured diagram, in which grey cells are the board. A piece may be split across
    /// full rows, and the readings with the fewest such pieces are taken. A queue builds the setup
    /// if it builds any of them.
    ///
    /// # Errors
    /// If the cells of some colour do not split into pieces, or there are over 4,096 readings.
    pub fn from_diagram(diagram: &Grid) -> Result<Self, SetupError> {
        let mut board = Grid::new(diagram.width());
        for (cell, block) in diagram.blocks().filter(|&(_, block)| block == Block::Grey) {
            board.set(cell, Some(block));
        }
        Self::new(board, split::readings(diagram)?)
    }

    fn new(board: Grid, readings: Vec<Vec<Tile>>) -> Result<Self, SetupError> {
        if readings[0].is_empty() {
            Err(SetupError::NoPieces)
        } else {
            Ok(Self { board, readings })
        }
    }

    /// The pieces, in the first reading if there are several.
    pub fn tiles(&self) -> &[Tile] {
        &self.readings[0]
    }

    /// The board in grey and the pieces in their colours, with the full rows kept.
    pub fn diagram(&self) -> Grid {
        diagram(&self.board, self.tiles())
    }

    /// The mirror image, in which L and J swap, and S and Z.
    pub fn mirrored(&self) -> Self {
        let last_column = self.board.width().get() - 1;
        let across = |cell: Cell| Cell::new(last_column - cell.column, cell.row);
        let image = |tile: &Tile| Tile::new(tile.piece.mirrored(), tile.cells.map(across));
        let readings = self.readings.iter().map(|tiles| tiles.iter().map(image).collect());
        Self { board: self.board.mirrored(), readings: readings.collect() }
    }
}
