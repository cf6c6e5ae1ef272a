//! What no result shows: that the quick way is taken, and that storage is emptied and given back.

use rstest::rstest;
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

#[rstest]
#[case(std::convert::identity, Block::Piece(Piece::I))]
#[case(Board::without_colours, Block::Grey)]
fn deep_clears_give_their_slots_back(#[case] prepare: fn(Board) -> Board, #[case] colour: Block) {
    let mut board = prepare(Board::new(Width::new(2).unwrap()));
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
    assert_eq!(blocks, [colour; 200]);
}

#[test]
fn emptying_finds_the_one_row_that_is_left_in_a_block() {
    let rows = [["#."; 67].as_slice(), &[".#"; 65]].concat().join("/");
    let mut board = Board::from_grid(&tetris_oracle::grid(&rows)).unwrap();
    for _ in 0..16 {
        assert_eq!(board.play(upright(1)).unwrap().lines(), 4);
    }
    board.stack.empty_from(60);
    let stack = &board.stack;
    let is_empty = |slot| (0..2).all(|column| stack.block(slot, column).is_none());
    assert!(stack.slots(60..68).all(|(_, slot)| is_empty(slot)));
}
