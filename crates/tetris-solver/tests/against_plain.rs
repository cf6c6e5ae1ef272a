//! The solver against a search with no pruning.

use proptest::prelude::*;
use rstest::rstest;
use tetris_engine::{Board, Steering};
use tetris_geometry::{Block, Cell, Grid, Move, Piece, Turns, Width};
use tetris_oracle::{Kicks, Plain, Rng, clearing_tilings, grid, random_grid, seeded};
use tetris_solver::{Answer, Budget, Cancel, GaveUp, Movement, Reason, Rules, Solver};

fn solver<'a>(start: &Grid, rules: Rules) -> Solver<'a> {
    Solver::new(Board::from_grid(start).unwrap(), rules)
}

fn queue(letters: &str) -> Vec<Piece> {
    letters.chars().filter_map(Piece::from_letter).collect()
}

fn assert_clears(start: &Grid, queue: &[Piece], hold: bool, steering: &Steering, moves: &[Move]) {
    let mut board = Board::from_grid(start).unwrap();
    let mut left = queue.to_vec();
    for &mv in moves {
        let offered = &left[..left.len().min(1 + usize::from(hold))];
        left.remove(offered.iter().position(|&piece| piece == mv.piece).unwrap());
        assert_eq!(board.play_with(mv, steering).unwrap().mv(), mv);
    }
    assert!(board.is_empty() && !moves.is_empty());
}

/// Hard drops, a built-in table, or a random one.
fn any_steering(rng: &mut Rng) -> Steering {
    match rng.below(6) {
        0 | 1 => Steering::HARD,
        2 => Kicks::random(rng).to_table().into(),
        _ => rng.pick(&[Movement::Srs, Movement::Jstris, Movement::Tetrio]).into(),
    }
}

/// Returns whether the queue clears.
fn compare(start: &Grid, queue: &[Piece], hold: bool, steering: &Steering) -> bool {
    let rules = Rules::default().with_hold(hold);
    let solver = |rules| solver(start, rules).steering(steering.clone());
    let kicks = steering.kicks().map(Kicks::of);
    let expected = clearing_tilings(&Plain::new(start), queue, hold, kicks.as_ref());
    let context = format!("{start} {queue:?} {rules:?}");

    let tilings = solver(rules).tilings(&[queue]).remove(0).unwrap();
    assert_eq!(tilings.len(), expected.len(), "{context}");
    for moves in &tilings {
        assert_clears(start, queue, hold, steering, moves);
    }
    match solver(rules).solve(queue) {
        Answer::Yes(moves) => assert_clears(start, queue, hold, steering, &moves),
        answer => assert!(matches!(answer, Answer::No(_)) && expected.is_empty(), "{context}"),
    }
    let uses_all = expected.iter().any(|tiling| tiling.len() == queue.len());
    assert_eq!(
        solver(rules.with_use_all(true)).solvable(&[queue]),
        Ok(vec![uses_all]),
        "{context}"
    );
    !expected.is_empty()
}

/// Full rows with pieces cut out, some across rows that clear earlier, so that a yes is likely.
fn carved(rng: &mut Rng, width: Width, rows: usize, pieces: usize) -> (Grid, Vec<Piece>) {
    let (mut grid, mut queue) = (random_grid(rng, width, rows as u32, 100), Vec::new());
    let left = rng.below(width.columns().saturating_sub(4).max(1));
    for _ in 0..300 {
        let mv =
            Move::new(rng.pick(&Piece::ALL), rng.pick(&Turns::ALL), (left + rng.below(5)) as u16);
        let skipped = rng.below(2 * rows) as u32;
        let cells = mv
            .cells(rng.below(rows) as u32)
            .map(|it| Cell::new(it.column, it.row + u32::from(it.row >= skipped)));
        if queue.len() < pieces && cells.iter().all(|&cell| grid.get(cell) == Some(Block::Grey)) {
            cells.into_iter().for_each(|cell| grid.set(cell, None));
            queue.insert(rng.below(queue.len() + 1), mv.piece);
        }
    }
    (grid, queue)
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
    let (hard, solver) = (queue("ZSJLIOTOZJ"), || solver(&Grid::default(), Rules::default()));
    assert_eq!(solver().solve(&hard), Answer::No(Reason::Exhausted));
    assert_eq!(solver().memory(50_000).solve(&hard), Answer::Unknown(GaveUp::Memory));
    assert_eq!(solver().watch(&|tried| tried == 0).solve(&hard), Answer::Unknown(GaveUp::Time));
    assert_eq!(solver().watch(&|_| false).solvable(&[&hard]), Err(GaveUp::Time));
    assert_eq!(
        solver().budget(Budget::new().work(100)).solve(&hard),
        Answer::Unknown(GaveUp::Work)
    );

    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = solver().budget(Budget::new().cancelled_by(cancel));
    assert_eq!(cancelled.solve(&hard), Answer::Unknown(GaveUp::Cancelled));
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

    #[test]
    fn shared_work_changes_no_answer(seed: u64, width in 3_usize..11, hold: bool, srs: bool) {
        let mut rng = Rng::new(seed);
        let (start, mut queue) = carved(&mut rng, Width::new(width).unwrap(), 5, 4);
        queue.push(rng.pick(&Piece::ALL));
        let orders = Vec::from_iter((0..60).map(|_| {
            let moved = queue.remove(rng.below(queue.len()));
            queue.push(moved);
            queue.clone()
        }));
        let mut rules = Rules::default();
        (rules.hold, rules.movement) = (hold, if srs { Movement::Srs } else { Movement::Hard });
        let solver = solver(&start, rules);
        let separately = solver.solve_all(&orders).into_iter().map(|answer| matches!(answer, Answer::Yes(_)));
        prop_assert_eq!(solver.solvable(&orders), Ok(separately.collect()));
    }
}
