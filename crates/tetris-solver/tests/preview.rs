//! The best strategy with a limited preview, against trying every one.

use std::num::NonZeroUsize;

use tetris_engine::Board;
use tetris_geometry::Piece;
use tetris_oracle::{Kicks, Plain, Previewer, Rng};
use tetris_solver::{Budget, Preview, Requirement, Rules, Solver};

use crate::common::{any_steering, small_study};

#[test]
fn no_strategy_clears_more() {
    let mut rng = Rng::new(25);
    let mut times_sight_mattered = 0;
    let mut first_moves = 0;
    for _ in 0..200 {
        let (start, mut queues) = small_study(&mut rng);
        let steering = any_steering(&mut rng);
        let hold = rng.below(2) == 0;
        let see = 1 + usize::from(hold) + rng.below(4) / 3;
        if rng.below(2) == 0 {
            let seen = Vec::from_iter(queues[0].iter().copied().take(see));
            queues.retain(|queue| queue.starts_with(&seen) && seen.len() == see);
        }
        let context = format!("{start} {queues:?} {hold} {see}");
        let kicks = steering.kicks().map(Kicks::of);
        let player = Previewer { see, hold, kicks: kicks.as_ref() };
        let most = player.most_cleared(&Plain::new(&start), &queues);

        let board = Board::from_grid(&start).unwrap();
        let solver = |threads| {
            Solver::new(
                board.clone(),
                Rules::default().with_hold(hold).with_movement(steering.clone()),
            )
            .budget(Budget::new().threads(NonZeroUsize::new(threads)))
        };
        let preview = Preview::new(see.try_into().unwrap());
        let best = solver(1).strategy(&queues[..], preview).unwrap();
        assert_eq!((best.found.clearing.len(), best.gave_up), (most, None), "{context}");
        assert_eq!(solver(2).strategy(&queues[..], preview).unwrap(), best, "{context}");
        if let Some(mv) = best.found.first_move {
            board.clone().play_with(mv, &steering).unwrap();
            assert_eq!(
                player.most_cleared_after(&Plain::new(&start), mv, &queues),
                most,
                "{context}"
            );
            first_moves += 1;
        }
        times_sight_mattered +=
            usize::from(most < solver(1).clearing(&queues[..], &[]).unwrap().len());
    }
    assert!(times_sight_mattered > 5 && first_moves > 20, "{times_sight_mattered} {first_moves}");
}

/// One queue alone holds no surprise.
#[test]
fn wishes_mean_what_they_do_with_full_sight() {
    let mut rng = Rng::new(26);
    let mut times_met = 0;
    for _ in 0..300 {
        let (start, queues) = small_study(&mut rng);
        let queue = &queues[rng.below(queues.len())..][..1];
        let saves = [&[][..], &[Piece::T, Piece::I, Piece::L, Piece::O]][rng.below(2)];
        let rules = Rules::default().with_hold(true).with_use_all(rng.below(4) == 0);
        let requirements = [None, Some(Requirement::AnySpin), Some(Requirement::BackToBack)];
        let rules =
            rules.with_movement(any_steering(&mut rng)).with_requirement(rng.pick(&requirements));
        let solver = Solver::new(Board::from_grid(&start).unwrap(), rules.clone());
        let mut preview = Preview::new(2.try_into().unwrap());
        preview.saves = saves;
        let clearing = solver.strategy(queue, preview).unwrap().found.clearing;
        assert_eq!(clearing, solver.clearing(queue, saves).unwrap(), "{start} {queue:?} {rules:?}");
        times_met += clearing.len();
    }
    assert!(times_met > 10);
}
