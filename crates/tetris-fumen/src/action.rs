//! A page's piece and flags, which are packed into one number.

use tetris_geometry::{Block, Move, Piece, Turns};

use crate::PageProblem;
use crate::field::{COLUMNS, ROWS, code_of, piece_of};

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

/// The piece, with its row, and the flags, for a field of `rows` rows.
pub(crate) fn unpack(number: usize, rows: usize) -> Result<(Option<Move>, usize), PageProblem> {
    let cells = (rows + 1) * COLUMNS;
    let (position, flags) = (number / 32 % cells, number / 32 / cells);
    let Some(piece) = piece_of(number % 8) else { return Ok((None, flags)) };
    let distinct = piece.distinct_turns();
    let turns = distinct[opposite(number / 8 % 4) % distinct.len()];
    let (right, up) = handle(piece, turns);
    let shape = piece.shape(turns);
    let column = (position % COLUMNS).checked_sub(right);
    let row = rows.checked_sub(position / COLUMNS + 1 + up);
    let fits = |&(column, row): &(usize, usize)| {
        column + shape.columns().len() <= COLUMNS && row + shape.rows().len() <= ROWS
    };
    let (column, row) = column.zip(row).filter(fits).ok_or(PageProblem::OverTheEdge)?;
    Ok((Some(Move::new(piece, turns, column as u16).at_row(row as u32)), flags))
}

/// The number for a move and its row, which lie within a v115 field.
pub(crate) fn pack(placed: Option<(Move, u32)>, flags: usize) -> usize {
    let piece = placed.map_or(0, |(mv, row)| {
        let (right, up) = handle(mv.piece, mv.turns);
        let position = (ROWS - 1 - row as usize - up) * COLUMNS + usize::from(mv.column) + right;
        position * 32 + opposite(mv.turns.index()) * 8 + code_of(Some(Block::Piece(mv.piece)))
    });
    flags * (ROWS + 1) * COLUMNS * 32 + piece
}
