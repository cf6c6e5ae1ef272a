//! The fast writer of a JSON trace against serde.

use tetris_api::engine::Board;
use tetris_api::engine::geometry::{Piece, TSpin};
use tetris_api::games::Trace;
use tetris_api::notation::parse_board;
use tetris_oracle::Rng;

fn assert_same_json(board: &mut Board, trace: &mut Trace, mv: &str) -> TSpin {
    let landing = board.play(mv.parse().unwrap()).unwrap();
    let step = trace.step(landing, board.height());
    let mut line = Vec::new();
    step.write_json_line(&mut line).unwrap();
    assert_eq!(String::from_utf8(line).unwrap(), serde_json::to_string(&step).unwrap() + "\n");
    landing.spin()
}

#[test]
fn a_spin_that_clears_two_rows() {
    let grid = parse_board("####..####/###...####/####.#####").unwrap();
    let mut board = Board::from_grid(&grid).unwrap();
    assert_eq!(assert_same_json(&mut board, &mut Trace::default(), "T03@0"), TSpin::Full);
}

#[test]
fn random_games() {
    let mut rng = Rng::new(1);
    let mut trace = Trace::default();
    for width in ["4", "10", "1024"] {
        let mut board = Board::new(width.parse().unwrap());
        for _ in 0..300 {
            let drops = Vec::from_iter(board.drops(rng.pick(&Piece::ALL)));
            assert_same_json(&mut board, &mut trace, &rng.pick(&drops).to_string());
        }
        trace.end_game();
    }
}
