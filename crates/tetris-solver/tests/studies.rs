//! Scores, requirements and the pieces that a clear uses, against every play on small boards.

use std::collections::BTreeSet;

use tetris_engine::{Board, Steering};
use tetris_geometry::{Piece, TSpin, Width};
use tetris_oracle::{Kicks, Plain, Rng, Turn, clearing_plays, grid, tetrio_points};
use tetris_solver::{
    Answer, Budget, Ranking, Requirement, Rules, ScoreTable, Scoring, Setup, Solver,
};

use crate::common::{any_steering, assert_clears, carved};

type Rule = fn(&[Turn]) -> bool;

const REQUIREMENTS: [(Requirement, Rule); 5] = [
    (Requirement::AnySpin, |play| play.iter().any(|it| it.spin != TSpin::None && it.lines > 0)),
    (Requirement::FullSpin(2), |play| {
        play.iter().any(|it| it.spin == TSpin::Full && it.lines >= 2)
    }),
    (Requirement::Tetris, |play| play.iter().any(|it| it.lines == 4)),
    (Requirement::TetrisAtEnd, |play| play.last().is_some_and(|it| it.lines == 4)),
    (Requirement::BackToBack, |play| {
        play.iter().all(|it| it.lines % 4 == 0 || it.spin != TSpin::None)
    }),
];

#[test]
fn each_question_agrees_with_every_play() {
    let mut rng = Rng::new(24);
    let mut cases = Vec::new();
    // Random boards seldom have room for a spin.
    for (rows, queue) in [
        ("##..../#...##/##.###", "TIO"),
        ("##..../#...##/##.###", "ITT"),
        ("....##/...###/.#####", "TIT"),
        ("##.../#...#/##..#/##..#/##.##", "TLJ"),
        ("#../#../#../#..", "IIO"),
    ] {
        let queue = Vec::from_iter(queue.chars().filter_map(Piece::from_letter));
        cases.push((grid(rows), queue, Steering::SRS));
    }
    for _ in 0..150 {
        let width = Width::new(rng.pick(&[2, 3, 4])).unwrap();
        let rows = 2 + rng.below(4);
        let (start, mut queue) = carved(&mut rng, width, rows, 2);
        queue.insert(rng.below(queue.len() + 1), rng.pick(&[Piece::T, Piece::I]));
        cases.push((start, queue, any_steering(&mut rng)));
    }
    let mut times_met = [0; REQUIREMENTS.len()];
    for (start, queue, steering) in cases {
        let hold = rng.below(3) > 0;
        let context = format!("{start} {queue:?} {hold}");
        let kicks = steering.kicks().map(Kicks::of);
        let plays = clearing_plays(&Plain::new(&start), &queue, hold, kicks.as_ref());
        let board = Board::from_grid(&start).unwrap();
        let solver = || {
            Solver::new(
                board.clone(),
                Rules::default().with_hold(hold).with_movement(steering.clone()),
            )
        };
        let queues = &[queue.clone()][..];

        let mut scoring = Scoring::default();
        scoring.table = ScoreTable::Tetrio;
        let scores = solver().scores(queues, scoring, Ranking::default()).unwrap();
        let best = plays.iter().map(|play| tetrio_points(play)).max();
        assert_eq!(scores.queues.keys().copied().next(), best, "{context}");
        for solution in &scores.solutions.best {
            assert_eq!(Some(solution.points()), best, "{context}");
            assert_clears(&start, &queue, hold, &steering, &solution.moves());
        }

        let counts = |play: &Vec<Turn>| {
            Piece::ALL.map(|piece| play.iter().filter(|it| it.piece == piece).count() as u8)
        };
        let by_pieces = solver().clearing_by_pieces(queues).unwrap();
        assert_eq!(
            BTreeSet::from_iter(by_pieces.into_keys()),
            plays.iter().map(counts).collect(),
            "{context}"
        );

        for ((requirement, rule), times) in REQUIREMENTS.into_iter().zip(&mut times_met) {
            let can_be_met = plays.iter().any(|play| rule(play));
            let rules = solver().rules().clone().with_requirement(Some(requirement));
            let solver = Solver::new(board.clone(), rules);
            let answer = solver.solve(&queue);
            assert_eq!(matches!(answer, Answer::Yes(_)), can_be_met, "{context} {requirement:?}");
            if let Answer::Yes(moves) = answer {
                assert_clears(&start, &queue, hold, &steering, &moves);
            }
            let tilings = solver.tilings(queues).remove(0).unwrap();
            assert_eq!(tilings.len(), solver.solutions(queues, &[]).unwrap().len(), "{context}");
            assert_eq!(
                solver.clearing(queues, &[]).unwrap().contains(0),
                can_be_met,
                "{context} {requirement:?}"
            );
            assert_eq!(
                solver.solutions(queues, &[]).unwrap().is_empty(),
                !can_be_met,
                "{context} {requirement:?}"
            );
            *times += usize::from(can_be_met);
        }
    }
    assert!(!times_met.contains(&0), "some requirement was never met: {times_met:?}");
}

#[test]
fn a_queue_may_build_any_reading_of_a_diagram() {
    // Four upright I pieces clear four rows at once, and four flat ones a row each.
    let setup = Setup::from_diagram(&grid("IIII/IIII/IIII/IIII")).unwrap();
    let rules = Rules::default().with_requirement(Some(Requirement::Tetris));
    let queues = [[Piece::I; 4], [Piece::O; 4]];
    let covered = setup.covered(&rules, &queues[..], &Budget::new()).unwrap();
    assert_eq!(Vec::from_iter(covered.iter()), [0]);
}

#[test]
fn a_spin_must_clear_a_row_to_meet_a_requirement() {
    let is_covered = |rows: &str, requirement| {
        let rules = Rules::default().with_movement(Steering::SRS).with_requirement(requirement);
        let setup = Setup::from_diagram(&grid(rows)).unwrap();
        setup.covered(&rules, &[[Piece::T]][..], &Budget::new()).unwrap().contains(0)
    };
    assert!(is_covered("##.../#TTT./##T##", Some(Requirement::AnySpin)));
    assert!(is_covered("##.../#TTT./##T#.", None));
    assert!(!is_covered("##.../#TTT./##T#.", Some(Requirement::AnySpin)));
}

#[test]
fn a_board_with_no_lines_to_clear_takes_no_move_in_every_question() {
    use Piece::{O, T};
    let rules = Rules::default().with_hold(true).with_lines(0);
    let solver = Solver::new(Board::default(), rules.clone());
    let queues = &[[T, O], [O, T]][..];
    assert_eq!(solver.solve(&[T]), Answer::Yes(Vec::new()));
    assert_eq!(solver.solve(&[]), Answer::Yes(Vec::new()));
    assert_eq!(solver.tilings(&[[T]]), [Ok(vec![Vec::new()])]);
    assert_eq!(solver.clearing(queues, &[]).unwrap().len(), 2);
    assert_eq!(Vec::from_iter(solver.clearing(queues, &[O]).unwrap().iter()), [1]);
    assert_eq!(Vec::from_iter(solver.clearing_by_pieces(queues).unwrap().into_keys()), [[0; 7]]);
    let solutions = solver.solutions(queues, &[]).unwrap();
    assert_eq!(
        Vec::from_iter(solutions.iter().map(|it| (it.moves.len(), it.queues.len()))),
        [(0, 2)]
    );
    let scores = solver.scores(queues, Scoring::default(), Ranking::default()).unwrap();
    assert_eq!(Vec::from_iter(scores.queues.into_keys()), [0]);
    let sees_two = tetris_solver::Preview::new(2.try_into().unwrap());
    let longer = &[[T, O, O], [O, T, T]][..];
    assert_eq!(solver.strategy(longer, sees_two).unwrap().found.clearing.len(), 2);

    // No move is made, so none can be a spin, and no piece is used.
    for rules in
        [rules.clone().with_requirement(Some(Requirement::AnySpin)), rules.with_use_all(true)]
    {
        let solver = Solver::new(Board::default(), rules);
        assert!(matches!(solver.solve(&[T]), Answer::No(_)));
        assert!(solver.clearing(queues, &[]).unwrap().is_empty());
    }
}
