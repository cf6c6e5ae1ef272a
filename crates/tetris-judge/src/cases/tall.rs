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

/// A tower in the last two columns, and a row that clears at its foot.
pub(super) fn cleared_beside_a_tower(rows: u32) -> Vec<Move> {
    let mut moves = vec![flat(4)];
    moves.extend([square(8)].repeat(rows as usize / 2));
    if rows % 2 == 1 {
        moves.push(flat(6));
    }
    moves.push(flat(0));
    moves
}

/// That tower, cleared from its foot a row at a time, and then two rows where it stood.
pub(super) fn tower_cleared_away(rows: u32) -> Vec<Move> {
    let pairs_of_rows = rows as usize / 2;
    let mut moves = vec![square(8); pairs_of_rows];
    moves.extend([flat(0), flat(4)].repeat(2 * pairs_of_rows));
    moves.extend([0, 2, 4, 6, 8].map(square));
    // These fill a row only if some of the tower is left.
    moves.extend([flat(0), flat(4)]);
    moves
}

/// Two rows that clear together on top of three towers, and then two on the floor between them.
pub(super) fn lid_lifted(rows: u32) -> Vec<Move> {
    let mut moves = [2, 6, 8].map(square).repeat(rows as usize / 2 - 1);
    moves.extend([square(0), flat(0), flat(4), flat(0), flat(4), square(8), square(4)]);
    moves
}

/// A tower that carries a nearly level surface, so many rows high or one less.
pub(super) fn platform(rows: u32) -> Vec<Move> {
    let Some(under_the_deck) = rows.checked_sub(2) else { return Vec::new() };
    let mut moves = vec![square(3); under_the_deck as usize / 2];
    moves.extend([flat(0), flat(4), flat(2), flat(6)]);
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
