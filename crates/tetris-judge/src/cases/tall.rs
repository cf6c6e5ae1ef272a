//! Games that use so many rows, however many that is. Every notation can write them.

use tetris_engine::Board;
use tetris_geometry::{Move, Piece, Turns, Width};
use tetris_search::Dice;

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

/// At least so many moves, which fill two rows at a time and leave the board empty.
pub(super) fn two_rows_at_a_time(length: usize, dice: &mut Dice) -> Vec<Move> {
    let mut moves = Vec::new();
    while moves.len() < length {
        let mut pieces = match dice.below(4) {
            0 => vec![square(0), flat(2), flat(2), flat(6), flat(6)],
            1 => vec![flat(0), flat(0), square(4), flat(6), flat(6)],
            2 => vec![flat(0), flat(0), flat(4), flat(4), square(8)],
            _ => [0, 2, 4, 6, 8].map(square).to_vec(),
        };
        while !pieces.is_empty() {
            moves.push(dice.draw(&mut pieces));
        }
    }
    moves
}

/// Pieces of every kind, dropped anywhere for as long as they stay within the rows.
pub(super) fn heaped(rows: u32, orientations: &[(Piece, Turns)], dice: &mut Dice) -> Vec<Move> {
    let any_move = || {
        let (piece, turns) = dice.pick(orientations);
        let places = Width::STANDARD.get() + 1 - piece.shape(turns).width();
        Move::new(piece, turns, dice.below(places.into()) as u16)
    };
    let mut board = Board::default().without_colours();
    let fits = |&mv: &Move| board.play(mv).is_ok_and(|it| it.row() + mv.shape().height() <= rows);
    std::iter::repeat_with(any_move).take_while(fits).collect()
}
