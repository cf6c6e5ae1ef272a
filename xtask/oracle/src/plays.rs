//! Every way to clear, move by move, and what such a way earns.

use std::collections::BTreeSet;

use tetris_geometry::{Piece, TSpin};

use crate::clearing::gaps_in_used_rows;
use crate::{Kicks, Pilot, Plain};

/// What one move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    /// The piece.
    pub piece: Piece,
    /// The rows that it cleared.
    pub lines: usize,
    /// How it arrived.
    pub spin: TSpin,
    /// Whether the board was then empty.
    pub empties: bool,
}

/// Every play that leaves the board empty. Without kicks, pieces are only dropped.
pub fn clearing_plays(
    board: &Plain,
    queue: &[Piece],
    hold: bool,
    kicks: Option<&Kicks>,
) -> BTreeSet<Vec<Turn>> {
    let mut plays = BTreeSet::new();
    if gaps_in_used_rows(board) > 4 * queue.len() {
        return plays;
    }
    for (index, &piece) in queue.iter().enumerate().take(if hold { 2 } else { 1 }) {
        let arrivals = match kicks {
            Some(kicks) => Pilot { board, piece, kicks }.arrivals(),
            None => board.drops(piece).into_iter().map(|mv| (mv, TSpin::None)).collect(),
        };
        let mut rest = queue.to_vec();
        rest.remove(index);
        for (mv, spin) in arrivals {
            let mut board = board.clone();
            let lines = board.put(mv, mv.row.expect("placements have rows")).len();
            let turn = Turn { piece, lines, spin, empties: board.height() == 0 };
            if turn.empties {
                plays.insert(vec![turn]);
            }
            for later in clearing_plays(&board, &rest, hold, kicks) {
                plays.insert([vec![turn], later].concat());
            }
        }
    }
    plays
}

/// The points of a play as TETR.IO's players count them, from a start with no run and no back to back.
pub fn tetrio_points(play: &[Turn]) -> u32 {
    let is_difficult = |turn: &Turn| turn.lines == 4 || turn.spin != TSpin::None;
    let mut total = 0;
    for (index, turn) in play.iter().enumerate() {
        let basic = match (turn.spin, turn.lines) {
            (TSpin::None, 0) => 0,
            (TSpin::None, 1) | (TSpin::Mini, 0) => 100,
            (TSpin::Mini, 1) => 200,
            (TSpin::None, 2) => 300,
            (TSpin::Mini, 2) => 400,
            (TSpin::None, 3) => 500,
            (TSpin::None, _) => 800,
            (_, lines) => 400 * (lines as u32 + 1),
        };
        total += basic;
        if turn.lines > 0 {
            let earlier = || play[..index].iter().rev();
            let last_clear = earlier().find(|it| it.lines > 0);
            if is_difficult(turn) && last_clear.is_some_and(is_difficult) {
                total += basic / 2;
            }
            total += 50 * earlier().take_while(|it| it.lines > 0).count() as u32;
            total += if turn.empties { 3500 } else { 0 };
        }
    }
    total
}
