//! What no result shows: that the quick way is taken, and that memory is given back.

use tetris_geometry::{Block, Move, Piece, Turns, Width};

use super::row_order::BLOCK;
use crate::Board;

fn upright(column: u16) -> Move {
    Move::new(Piece::I, Turns::One, column)
}

#[test]
fn a_drop_within_one_block_takes_the_quick_way() {
    let mut board = Board::default();
    board.reserve(3 * BLOCK as u32).unwrap();
    let max_height = board.max_height;
    for mv in Piece::ALL.into_iter().flat_map(|piece| Move::drops(piece, Width::STANDARD)) {
        assert!(board.stack.clone().drop_one(mv, max_height).is_some(), "{mv}");
    }
    for row in (0..3 * BLOCK as u32).step_by(4) {
        assert_eq!(board.stack.drop_one(upright(9), max_height).map(|it| it.row), Some(row));
    }
}

#[test]
fn deep_clears_give_their_slots_back_and_keep_the_colours() {
    let mut board = Board::new(Width::new(2).unwrap());
    for _ in 0..50 {
        board.play(upright(0)).unwrap();
    }
    // The tower stays 200 rows tall, and 8,000 rows clear at its foot.
    for _ in 0..2000 {
        board.play(upright(0)).unwrap();
        assert_eq!(board.play(upright(1)).unwrap().lines(), 4);
        assert!(board.stack.order.blocks() * BLOCK < 1000);
    }
    let blocks = Vec::from_iter(board.to_grid().blocks().map(|(_, block)| block));
    assert_eq!(blocks, [Block::Piece(Piece::I); 200]);
    assert!(board.without_colours().to_grid().blocks().all(|(_, block)| block == Block::Grey));
}
