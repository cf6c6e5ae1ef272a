//! A bot that puts each piece where the features of the board are best afterwards.
//!
//! ```sh
//! cargo build --release -p tetris-player --example greedy
//! tetris referee -- target/release/examples/greedy
//! ```
//!
//! It weighs them as BCTS does, or with the argument `dellacherie` as that player does.

mod protocol;

use tetris_engine::geometry::Piece;
use tetris_engine::{BitBoard, Placement, Steering};
use tetris_player::{Features, Player};

/// The best place for any of the pieces at hand, unless the board is full.
fn choose(
    player: &Player,
    board: &BitBoard,
    at_hand: impl Iterator<Item = Piece>,
) -> Option<Placement> {
    let placements = at_hand.flat_map(|piece| board.placements(piece, &Steering::SRS));
    let with_worth = |(placement, features)| (placement, player.worth(features));
    let weighed = Features::after_each(board, placements).map(with_worth);
    let (best, _) = weighed.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(best)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let player = match std::env::args().nth(1).as_deref() {
        None => Player::BCTS,
        Some("dellacherie") => Player::DELLACHERIE,
        Some(_) => return Err("the only argument is dellacherie".into()),
    };
    protocol::serve(|position| choose(&player, &position.board, position.at_hand()))
}
