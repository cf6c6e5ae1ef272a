//! A bot that puts each piece where the board looks best afterwards.
//!
//! ```sh
//! cargo build --release -p tetris-engine --example greedy
//! tetris referee -- target/release/examples/greedy
//! ```

mod protocol;

use tetris_engine::geometry::Piece;
use tetris_engine::{BitBoard, Placement, Steering};

/// How bad a board is: tall, with holes, and uneven.
fn badness(board: &BitBoard) -> u32 {
    let heights = board.heights();
    let steps: u32 = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    5 * heights.iter().sum::<u32>() + 8 * board.holes() + 2 * steps
}

/// The best place for any of the pieces at hand, unless the board is full.
fn choose(board: &BitBoard, at_hand: impl Iterator<Item = Piece>) -> Option<Placement> {
    let placements = at_hand.flat_map(|piece| board.placements(piece, &Steering::SRS));
    placements.min_by_key(|&placement| badness(&board.after(placement)))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    protocol::serve(|position| choose(&position.board, position.at_hand()))
}
