//! The best that a player can do who sees only the next few pieces, by trying every strategy.

use std::collections::BTreeMap;

use tetris_geometry::{Move, Piece};

use crate::clearing::gaps_in_used_rows;
use crate::{Kicks, Plain};

/// A player with a limited preview.
pub struct Previewer<'a> {
    /// The unplayed pieces that are known.
    pub see: usize,
    /// Whether either of the first two may be played.
    pub hold: bool,
    /// Without kicks, pieces are only dropped.
    pub kicks: Option<&'a Kicks>,
}

impl Previewer<'_> {
    /// The most of `queues` that can leave the board empty.
    pub fn most_cleared(&self, board: &Plain, queues: &[Vec<Piece>]) -> usize {
        let mut alike = BTreeMap::<&[Piece], Vec<Vec<Piece>>>::new();
        for queue in queues.iter().filter(|it| !it.is_empty()) {
            alike.entry(&queue[..self.see.min(queue.len())]).or_default().push(queue.clone());
        }
        let at_best = |(seen, queues): (&[Piece], Vec<Vec<Piece>>)| {
            let pieces = seen.iter().take(if self.hold { 2 } else { 1 });
            let moves = pieces.flat_map(|&piece| board.moves(piece, self.kicks));
            moves.map(|mv| self.most_cleared_after(board, mv, &queues)).max().unwrap_or(0)
        };
        alike.into_iter().map(at_best).sum()
    }

    /// The same after one move, which all the queues offer.
    pub fn most_cleared_after(&self, board: &Plain, mv: Move, queues: &[Vec<Piece>]) -> usize {
        let mut board = board.clone();
        board.put(mv, mv.row.or(board.drop_row(mv)).expect("the move fits"));
        if board.height() == 0 {
            return queues.len();
        }
        let rest = |queue: &Vec<Piece>| {
            let mut rest = queue.clone();
            rest.remove(usize::from(queue[0] != mv.piece));
            rest
        };
        let rests = Vec::from_iter(queues.iter().map(rest));
        let may_clear = rests.iter().any(|rest| gaps_in_used_rows(&board) <= 4 * rest.len());
        if may_clear { self.most_cleared(&board, &rests) } else { 0 }
    }
}
