//! The solver against a search with no pruning.

use crate::common::{any_steering, assert_clears, carved};
use proptest::prelude::*;
use rstest::rstest;
use tetris_engine::{Board, Steering};
use tetris_geometry::{Grid, Piece, Width};
use tetris_oracle::{Kicks, Plain, Rng, clearing_tilings, grid, random_grid, seeded};
use tetris_solver::{Answer, Budget, Cancel, GaveUp, Reason, Rules, Solver};

fn solver<'a>(start: &Grid, rules: Rules) -> Solver<'a> {
    Solver::new(Board::from_grid(start).unwrap(), rules)
}

fn queue(letters: &str) -> Vec<Piece> {
    letters.chars().filter_map(Piece::from_letter).collect()
}

/// Returns whether the queue clears.
fn compare(start: &Grid, queue: &[Piece], hold: bool, steering: &Steering) -> bool {
    let rules = Rules::default().with_hold(hold).with_movement(steering.clone());
    let solver = |rules: &Rules| solver(start, rules.clone());
    let kicks = steering.kicks().map(Kicks::of);
    let expected = clearing_tilings(&Plain::new(start), queue, hold, kicks.as_ref());
    let context = format!("{start} {queue:?} {rules:?}");

    let tilings = solver(&rules).tilings(&[queue]).remove(0).unwrap();
    assert_eq!(tilings.len(), expected.len(), "{context}");
    for moves in &tilings {
        assert_clears(start, queue, hold, steering, moves);
    }
    match solver(&rules).solve(queue) {
        Answer::Yes(moves) => assert_clears(start, queue, hold, steering, &moves),
        answer => assert!(matches!(answer, Answer::No(_)) && expected.is_empty(), "{context}"),
    }
    let uses_all = expected.iter().any(|tiling| tiling.len() == queue.len());
    assert_eq!(
        solver(&rules.clone().with_use_all(true))
            .clearing(&[queue][..], &[])
            .map(|it| it.contains(0)),
        Ok(uses_all),
        "{context}"
    );
    !expected.is_empty()
}

#[test]
fn carved_boards() {
    let mut rng = Rng::new(5);
    let mut yes = 0;
    for _ in 0..1200 {
        // The widths reach every kind of cell set: one word, two, and many.
        let (width, pieces) =
            rng.pick(&[(2, 4), (3, 4), (4, 3), (5, 3), (7, 3), (10, 2), (20, 2), (40, 2)]);
        let rows = 2 + rng.below(5);
        let (start, queue) = carved(&mut rng, Width::new(width).unwrap(), rows, pieces);
        yes += usize::from(compare(&start, &queue, rng.below(2) == 0, &any_steering(&mut rng)));
    }
    assert!((200..1000).contains(&yes), "{yes} of the boards clear");
}

#[rstest]
#[case::empty_rows_stay_empty("#.../..../..../###.", "IJ")]
#[case::empty_rows_are_filled("##../..../##..", "OL")]
#[case::floating_row_never_needs_the_rows_below(".###/..../..../###.", "ILLO")]
fn floating_cells(
    #[case] start: &str,
    #[case] letters: &str,
    #[values(Steering::HARD, Steering::SRS)] steering: Steering,
) {
    compare(&grid(start), &queue(letters), true, &steering);
}

#[rstest]
#[case("..........", "OOOO", Reason::CellCount)]
#[case("..........", "OOOOL", Reason::Parity)]
#[case(".####...##", "T", Reason::WalledOff)]
#[case("..........", "SSSSS", Reason::Exhausted)]
fn reasons(#[case] start: &str, #[case] letters: &str, #[case] reason: Reason) {
    assert_eq!(solver(&grid(start), Rules::default()).solve(&queue(letters)), Answer::No(reason));
}

#[test]
fn a_limit_gives_unknown_and_never_no() {
    let hard = queue("ZSJLIOTOZJ");
    let solver = || solver(&Grid::default(), Rules::default());
    let within = |budget| solver().budget(budget);
    assert_eq!(solver().solve(&hard), Answer::No(Reason::Exhausted));
    assert_eq!(within(Budget::new().memory(50_000)).solve(&hard), Answer::Unknown(GaveUp::Memory));
    assert_eq!(
        within(Budget::new().watch(&|tried| tried == 0)).solve(&hard),
        Answer::Unknown(GaveUp::Time)
    );
    assert_eq!(
        within(Budget::new().watch(&|_| false)).clearing(&[&hard][..], &[]),
        Err(GaveUp::Time)
    );
    assert_eq!(
        solver().budget(Budget::new().work(100)).solve(&hard),
        Answer::Unknown(GaveUp::Work)
    );

    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = solver().budget(Budget::new().cancelled_by(cancel));
    assert_eq!(cancelled.solve(&hard), Answer::Unknown(GaveUp::Cancelled));
}

#[test]
fn a_long_game_is_solved_on_a_low_field() {
    let start = grid("....");
    let queue = &[Piece::O; 2000];
    let solver =
        solver(&start, Rules::default().with_use_all(true)).budget(Budget::new().memory(4 << 20));
    let Answer::Yes(moves) = solver.solve(queue) else { panic!("no answer") };
    assert_clears(&start, queue, false, &Steering::HARD, &moves);
    assert_eq!(moves.len(), queue.len());
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn random_boards(seed: u64, width in 1_usize..5, rows in 0_u32..6, percent in 0_usize..70, hold: bool) {
        let mut rng = Rng::new(seed);
        let start = random_grid(&mut rng, Width::new(width).unwrap(), rows, percent);
        let queue = Vec::from_iter((0..if width < 4 { 4 } else { 3 }).map(|_| rng.pick(&Piece::ALL)));
        compare(&start, &queue, hold, &any_steering(&mut rng));
    }
}
