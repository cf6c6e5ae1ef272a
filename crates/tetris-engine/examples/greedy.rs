//! A bot that puts each piece where the board looks best afterwards. It prints its moves:
//!
//! ```sh
//! cargo run -p tetris-engine --example greedy | cargo run -p tetris-cli
//! ```

use std::io::{self, Write};

use tetris_engine::geometry::{Move, MoveList, Piece};
use tetris_engine::{BitBoard, Placement, Steering};

/// How bad a board is: tall, with holes, and uneven.
fn badness(board: &BitBoard) -> u32 {
    let heights = board.heights();
    let steps: u32 = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    5 * heights.iter().sum::<u32>() + 8 * board.holes() + 2 * steps
}

/// The best place for `piece`, unless the board is full.
fn choose(board: &BitBoard, piece: Piece) -> Option<Placement> {
    let placements = board.placements(piece, &Steering::SRS);
    placements.min_by_key(|&placement| badness(&board.after(placement)))
}

fn play(pieces: impl Iterator<Item = Piece>) -> Vec<Move> {
    let mut board = BitBoard::EMPTY;
    let mut moves = Vec::new();
    for piece in pieces {
        let Some(placement) = choose(&board, piece) else { break };
        board.place(placement);
        moves.push(placement.mv());
    }
    moves
}

fn main() -> io::Result<()> {
    let moves = play(Piece::ALL.into_iter().cycle().take(1000));
    writeln!(io::stdout(), "{}", MoveList(&moves))
}

#[test]
fn its_moves_are_legal_and_keep_the_stack_low() {
    let moves = play(Piece::ALL.into_iter().cycle().take(1000));
    let mut plain = tetris_oracle::Plain::new(&Default::default());
    assert!(moves.iter().all(|&mv| plain.play(mv).is_some()));
    assert_eq!(moves.len(), 1000);
    assert!(plain.height() < 10);
}
