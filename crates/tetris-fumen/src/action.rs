//! A page's piece and flags, which are packed into one number.

use tetris_geometry::{Block, Move, Piece, Turns};

use crate::codes::{COLUMNS, ROWS, code_of, piece_of};

pub(crate) const RISE: usize = 1;
pub(crate) const MIRROR: usize = 2;
pub(crate) const GUIDELINE_COLOURS: usize = 4;
pub(crate) const NEW_COMMENT: usize = 8;
pub(crate) const NO_LOCK: usize = 16;

/// The column and row, within the bounding box, of the cell by which fumen places a piece.
fn handle(piece: Piece, turns: Turns) -> (usize, usize) {
    let upright = turns.index() % 2 == 1;
    match (piece, turns) {
        (Piece::I, _) if upright => (0, 2),
        (Piece::I, _) | (Piece::T | Piece::L | Piece::J, Turns::Two) => (1, 0),
        (Piece::O, _) | (Piece::T | Piece::L | Piece::J, Turns::Three) => (0, 1),
        (Piece::Z, _) if upright => (0, 1),
        _ => (1, 1),
    }
}

/// Fumen counts quarter turns anticlockwise from our turn 0.
fn opposite(quarters: usize) -> usize {
    (4 - quarters) % 4
}

/// A page's piece, by the bottom left of its bounding box, which may lie off the field.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub(crate) piece: Piece,
    pub(crate) turns: Turns,
    pub(crate) column: isize,
    pub(crate) row: isize,
}

impl Placed {
    /// `None` if the move has no row.
    pub(crate) fn of(mv: Move) -> Option<Self> {
        let row = isize::try_from(mv.row?).ok()?;
        Some(Self { piece: mv.piece, turns: mv.turns, column: mv.column as isize, row })
    }

    /// The move with its row, if it lies within the field.
    pub(crate) fn to_move(self) -> Option<Move> {
        let shape = self.piece.shape(self.turns);
        let column = usize::try_from(self.column).ok()?;
        let row = usize::try_from(self.row).ok()?;
        let fits = column + shape.columns().len() <= COLUMNS && row + shape.rows().len() <= ROWS;
        fits.then(|| Move::new(self.piece, self.turns, column as u16).at_row(row as u32))
    }
}

/// The piece and the flags, for a field of `rows` rows.
pub(crate) fn unpack(number: usize, rows: usize) -> (Option<Placed>, usize) {
    let cells = (rows + 1) * COLUMNS;
    let position = number / 32 % cells;
    let flags = number / 32 / cells;
    let placed = piece_of(number % 8).map(|piece| {
        let turns = piece.least_turns(Turns::ALL[opposite(number / 8 % 4)]);
        let (right, up) = handle(piece, turns);
        let column = (position % COLUMNS) as isize - right as isize;
        let row = rows as isize - (position / COLUMNS + 1 + up) as isize;
        Placed { piece, turns, column, row }
    });
    (placed, flags)
}

/// The number for a piece that lies within a v115 field.
pub(crate) fn pack(placed: Option<Placed>, flags: usize) -> usize {
    let piece = placed.map_or(0, |Placed { piece, turns, column, row }| {
        let (right, up) = handle(piece, turns);
        let position = (ROWS - 1 - row as usize - up) * COLUMNS + column as usize + right;
        position * 32 + opposite(turns.index()) * 8 + code_of(Some(Block::Piece(piece)))
    });
    flags * (ROWS + 1) * COLUMNS * 32 + piece
}
