//! A bot that puts each piece where the features of the board are best afterwards.
//!
//! ```sh
//! cargo build --release -p tetris-player --example greedy
//! tetris referee -- target/release/examples/greedy
//! ```

mod protocol;

use tetris_engine::geometry::Piece;
use tetris_engine::{BitBoard, Placement, Steering};
use tetris_player::{Features, Field, Player};

/// The best place for any of the pieces at hand, unless the board is full.
fn choose(board: &BitBoard, at_hand: impl Iterator<Item = Piece>) -> Option<Placement> {
    let field = Field::from_grid(&board.to_grid(), BitBoard::ROWS).ok()?;
    let with_worth = |placement: Placement| {
        let mut after = field;
        let landed = after.play(placement.mv())?;
        Some((placement, Player::BCTS.worth(Features::of(&after, landed))))
    };
    let placements = at_hand.flat_map(|piece| board.placements(piece, &Steering::SRS));
    let (best, _) = placements.filter_map(with_worth).max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(best)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    protocol::serve(|position| choose(&position.board, position.at_hand()))
}
