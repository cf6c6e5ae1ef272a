//! Counts of plays, against the plain model, on boards that do and do not fit a bitboard.

use proptest::prelude::*;
use serde_json::{Value, json};
use tetris_api::{Host, Request, run};
use tetris_geometry::{KickTable, Piece, Width};
use tetris_oracle::{Kicks, Pilot, Plain, Rng, random_grid, seeded};

fn plain_count(board: &Plain, queue: &[Piece], kicks: &Kicks) -> u64 {
    let Some((&piece, later)) = queue.split_first() else { return 1 };
    let after = |mv: tetris_geometry::Move| {
        let mut board = board.clone();
        board.put(mv, mv.row.unwrap());
        plain_count(&board, later, kicks)
    };
    Pilot { board, piece, kicks }.placements().into_iter().map(after).sum()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn counts_agree_with_the_plain_model(seed: u64) {
        let mut rng = Rng::new(seed);
        let (width, rows, pieces) = rng.pick(&[(4, 5, 3), (10, 5, 2), (10, 36, 2), (12, 3, 2)]);
        let start = random_grid(&mut rng, Width::new(width).unwrap(), rows, 60);
        let queue = Vec::from_iter((0..pieces).map(|_| rng.pick(&Piece::ALL)));
        let letters = String::from_iter(queue.iter().map(|piece| piece.letter()));
        let request = json!({
            "command": "placements", "count": true, "queue": letters, "board": start, "movement": "tetrio"
        });
        let answer = run(&Request::from_json(&request.to_string()).unwrap(), Host::new()).unwrap();
        let count = plain_count(&Plain::new(&start), &queue, &Kicks::of(&KickTable::TETRIO));
        prop_assert_eq!(&answer.results::<Value>().unwrap()[0]["count"], count);
    }
}
