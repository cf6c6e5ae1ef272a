//! Solutions, saves, covers and minimal sets, against brute force on small boards.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{any_steering, assert_clears, carved};
use proptest::prelude::*;
use rstest::rstest;
use tetris_engine::{Board, Steering};
use tetris_geometry::{Grid, Piece, Width};
use tetris_oracle::{Kicks, Plain, Rng, Tiling, clearing_tilings, grid, random_grid, seeded};
use tetris_solver::{
    Budget, GaveUp, QueueSet, Ranking, Rules, Setup, SetupError, Solution, Solver, Tile,
    minimal_set,
};

fn tiling_of(tiles: &[Tile]) -> Tiling {
    tiles.iter().map(|tile| (tile.piece, tile.cells)).collect()
}

/// Orders of the same pieces, so that they are enough to be tiled together.
fn shuffles(rng: &mut Rng, mut queue: Vec<Piece>, count: usize) -> Vec<Vec<Piece>> {
    let mut next = || {
        let moved = queue.remove(rng.below(queue.len()));
        queue.push(moved);
        queue.clone()
    };
    (0..count).map(|_| next()).collect()
}

/// Returns the number of solutions.
fn compare(start: &Grid, queues: &[Vec<Piece>], hold: bool, steering: &Steering) -> usize {
    let kicks = steering.kicks().map(Kicks::of);
    let mut expected = BTreeMap::<Tiling, Vec<usize>>::new();
    let mut known = BTreeMap::new();
    for (number, queue) in queues.iter().enumerate() {
        let search = || clearing_tilings(&Plain::new(start), queue, hold, kicks.as_ref());
        for tiling in known.entry(queue).or_insert_with(search).iter() {
            expected.entry(tiling.clone()).or_default().push(number);
        }
    }
    let board = Board::from_grid(start).unwrap();
    let solver = Solver::new(
        board.clone(),
        Rules::default().with_hold(hold).with_movement(steering.clone()),
    );
    let context = format!("{start} {queues:?} {hold}");

    let solutions = solver.solutions(queues, &[]).unwrap();
    let found = solutions.iter().map(|it| (tiling_of(&it.tiles), Vec::from_iter(it.queues.iter())));
    assert_eq!(BTreeMap::from_iter(found), expected, "{context}");
    assert_eq!(solutions.len(), expected.len(), "{context}");
    let solvable = BTreeSet::from_iter(expected.values().flatten().copied());
    assert_eq!(
        BTreeSet::from_iter(solver.clearing(queues, &[]).unwrap().iter()),
        solvable,
        "{context}"
    );

    let mut ranking = Ranking::default();
    ranking.limit = Some(2);
    let list = solver.best_solutions(queues, &[], ranking).unwrap();
    let best = Vec::from_iter(list.best.iter().map(Solution::from));
    assert_eq!(best, solutions[..solutions.len().min(2)], "{context}");
    assert_eq!((list.count, BTreeSet::from_iter(list.covered.iter())), (expected.len(), solvable));

    let saved = queues[0][0];
    let leaves_it = |tiling: &Tiling, number: usize| {
        let offered = queues[number].iter().take(tiling.len() + usize::from(hold));
        offered.filter(|&&piece| piece == saved).count()
            > tiling.iter().filter(|it| it.0 == saved).count()
    };
    let saving = expected
        .iter()
        .flat_map(|(tiling, numbers)| numbers.iter().copied().filter(|&it| leaves_it(tiling, it)));
    let saves = solver.clearing(queues, &[saved]).unwrap();
    assert_eq!(BTreeSet::from_iter(saves.iter()), BTreeSet::from_iter(saving), "{context}");

    for solution in &solutions {
        assert_clears(
            start,
            &queues[solution.queues.iter().next().unwrap()],
            hold,
            steering,
            &solution.moves,
        );
        let mut played = board.clone();
        let with_rows = solution
            .moves
            .iter()
            .map(|&mv| mv.at_row(played.play_with(mv, steering).unwrap().row()));
        let setup = Setup::from_moves(&board.to_grid(), &Vec::from_iter(with_rows)).unwrap();
        assert_eq!(setup.diagram(), solution.diagram(&board), "{context}");
        assert_eq!(
            setup.covered(solver.rules(), queues, &Budget::new()).as_ref(),
            Ok(&solution.queues),
            "{context}"
        );
    }
    solutions.len()
}

#[test]
fn carved_boards() {
    let mut rng = Rng::new(9);
    let mut solutions = 0;
    for _ in 0..160 {
        let (width, pieces) = rng.pick(&[(2, 3), (3, 3), (4, 3), (5, 2), (10, 2), (40, 2)]);
        let rows = 2 + rng.below(6);
        let (start, mut queue) = carved(&mut rng, Width::new(width).unwrap(), rows, pieces);
        queue.push(rng.pick(&Piece::ALL));
        let queues = shuffles(&mut rng, queue, 16);
        solutions += compare(&start, &queues, rng.below(2) == 0, &any_steering(&mut rng));
    }
    assert!(solutions > 100, "only {solutions} solutions were compared");
}

/// Gaps this narrow and tall are played, and not tiled.
#[rstest]
#[case(&"#########./".repeat(24), "IIIIII")]
#[case(&"########../".repeat(8), "LJOLI")]
#[case("#######.../########../#######.../########../#########./#########./", "LJTS")]
fn wells(#[case] rows: &str, #[case] queue: &str) {
    let queue = Vec::from_iter(queue.chars().filter_map(Piece::from_letter));
    let queues = shuffles(&mut Rng::new(3), queue, 14);
    assert!(compare(&grid(rows.trim_end_matches('/')), &queues, true, &Steering::SRS) > 0);
}

#[test]
fn thousands_of_queues_get_the_answers_of_separate_searches() {
    let board = Board::from_grid(&grid("####....../####....../####....../####......")).unwrap();
    let queues = shuffles(&mut Rng::new(1), Piece::ALL.to_vec(), 3000);
    let solver = Solver::new(board, Rules::default().with_lines(4));
    let separately =
        solver.solve_all(&queues).into_iter().map(|it| matches!(it, tetris_solver::Answer::Yes(_)));
    let separately = Vec::from_iter(separately);
    assert!(separately.contains(&true) && separately.contains(&false));
    let together = solver.clearing(&queues[..], &[]).unwrap();
    assert_eq!(Vec::from_iter((0..queues.len()).map(|it| together.contains(it))), separately);
}

#[rstest]
#[case("LLL./L...", Ok(1))]
#[case("OO##/IIII/OO##", Ok(2))]
#[case("OOOO/OOOO/OOOO/OOOO", Ok(4))]
#[case("IIII/IIII/IIII/IIII", Ok(4))]
#[case("OO../III./OO..", Err(SetupError::NoSplit(Piece::I)))]
#[case("OO../###./OO..", Err(SetupError::NoSplit(Piece::O)))]
#[case("##..", Err(SetupError::NoPieces))]
fn diagrams_split_into_pieces(#[case] rows: &str, #[case] pieces: Result<usize, SetupError>) {
    assert_eq!(Setup::from_diagram(&grid(rows)).map(|setup| setup.tiles().len()), pieces);
}

fn random_sets(rng: &mut Rng, sets: usize, queues: usize, per_queue: usize) -> Vec<QueueSet> {
    let mut all = vec![QueueSet::none_of(queues); sets];
    for number in 0..queues {
        for _ in 0..per_queue {
            all[rng.below(sets)].insert(number);
        }
    }
    all
}

fn covered_by(sets: &[QueueSet], chosen: impl Iterator<Item = usize>) -> usize {
    BTreeSet::from_iter(chosen.flat_map(|index| sets[index].iter())).len()
}

#[test]
fn out_of_work_there_is_still_a_cover_and_a_bound() {
    let sets = random_sets(&mut Rng::new(2), 200, 2000, 6);
    let found = minimal_set(&Vec::from_iter(&sets), &Budget::new().work(5_000_000));
    assert_eq!(found.gave_up, Some(GaveUp::Work));
    assert!((1..found.chosen.len()).contains(&found.lower_bound));
    assert_eq!(covered_by(&sets, found.chosen.into_iter()), 2000);
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn boards_with_floating_cells(seed: u64, width in 2_usize..5, percent in 10_usize..50, hold: bool) {
        let mut rng = Rng::new(seed);
        let start = random_grid(&mut rng, Width::new(width).unwrap(), 4, percent);
        let queue = Vec::from_iter((0..3).map(|_| rng.pick(&Piece::ALL)));
        compare(&start, &shuffles(&mut rng, queue, 13), hold, &any_steering(&mut rng));
    }

    #[test]
    fn minimal_sets_are_smallest(seed: u64, count in 1_usize..13, queues in 1_usize..60, per_queue in 1_usize..5) {
        let sets = random_sets(&mut Rng::new(seed), count, queues, per_queue);
        let words = Vec::from_iter(sets.iter().map(|set| set.iter().map(|number| 1_u64 << number).sum::<u64>()));
        let covers = |subset: &u32| {
            let chosen = (0..count).filter(|index| subset >> index & 1 == 1);
            chosen.fold(0, |all, index| all | words[index]).count_ones() as usize == queues
        };
        let fewest = (0..1 << count).filter(covers).map(u32::count_ones).min().unwrap() as usize;
        let found = minimal_set(&Vec::from_iter(&sets), &Budget::new());
        prop_assert_eq!((found.chosen.len(), found.lower_bound, found.gave_up), (fewest, fewest, None));
        prop_assert_eq!(covered_by(&sets, found.chosen.into_iter()), queues);
    }
}
