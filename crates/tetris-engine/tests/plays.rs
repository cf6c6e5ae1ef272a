//! Counts of plays, against the plain model, on boards that do and do not fit a bitboard.

use std::ops::ControlFlow;

use proptest::prelude::*;
use tetris_engine::{Board, Steering};
use tetris_geometry::{Piece, Width};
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
        let kicks = Kicks::random(&mut rng);
        let board = Board::from_grid(&start).unwrap();
        let counted = board.count_plays(&queue, &kicks.to_table().into(), &mut |_| ControlFlow::Continue(()));
        let count = plain_count(&Plain::new(&start), &queue, &kicks);
        prop_assert_eq!(counted, Ok(Some(count)));
    }
}

#[test]
fn a_watcher_stops_a_count_that_would_never_end() {
    for width in [Width::STANDARD, Width::new(12).unwrap()] {
        let mut calls = 0;
        let counted = Board::new(width).count_plays(&[Piece::T; 9], &Steering::SRS, &mut |_| {
            calls += 1;
            if calls < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!((counted, calls), (Ok(None), 3));
    }
}
