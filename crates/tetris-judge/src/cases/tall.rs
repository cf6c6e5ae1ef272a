//! Games that use exactly so many rows, however many that is. Every notation can write them.

use tetris_geometry::{Move, Piece, Turns};

fn square(column: u16) -> Move {
    Move::new(Piece::O, Turns::Zero, column)
}

fn flat(column: u16) -> Move {
    Move::new(Piece::I, Turns::Zero, column)
}

/// Two thin towers, and two rows that are laid across their tops and clear.
pub(super) fn cleared_on_top(rows: u32) -> Vec<Move> {
    let mut moves = if rows % 2 == 1 { vec![flat(1), flat(6)] } else { Vec::new() };
    moves.extend([square(3), square(8)].repeat(rows as usize / 2 - 1));
    moves.extend([flat(0), flat(4), square(8), flat(0), flat(4)]);
    moves
}

/// A wall with a well beside it, which pieces then fall down.
pub(super) fn cleared_from_the_floor(rows: u32) -> Vec<Move> {
    let pairs_of_rows = rows as usize / 2;
    let mut moves = if rows % 2 == 1 { vec![flat(2), flat(6)] } else { Vec::new() };
    moves.extend([2, 4, 6, 8].map(square).repeat(pairs_of_rows));
    moves.extend(vec![square(0); pairs_of_rows]);
    moves
}
