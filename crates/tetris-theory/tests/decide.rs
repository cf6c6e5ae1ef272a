//! Languages with known answers.

use proptest::prelude::*;
use rstest::rstest;
use tetris_engine::Board;
use tetris_geometry::{Grid, Piece, Width};
use tetris_notation::{parse_board, parse_language};
use tetris_oracle::{Plain, Rng, clearing_tilings, random_grid, seeded};
use tetris_theory::decide::{Clearable, LanguageError, Reason, decide_within};
use tetris_theory::{Budget, GaveUp, pcp};

fn empty(width: usize) -> Grid {
    Grid::new(Width::new(width).unwrap())
}

/// The length of the witness, which is replayed, or the other answer.
fn answer(language: &str, start: &Grid, height: Option<u32>) -> Result<usize, Clearable> {
    let language = parse_language(language).unwrap();
    let board = Board::from_grid(start).unwrap();
    match decide_within(&language, &board, height, &Budget::new().memory(50 << 20)).unwrap().answer
    {
        Clearable::Yes { moves, is_shortest: true } => {
            let mut plain = Plain::new(start);
            assert!(moves.iter().all(|&mv| plain.play(mv).is_some()) && plain.height() == 0);
            Ok(moves.len())
        }
        other => Err(other),
    }
}

#[rstest]
#[case("O+", 10, Some(4), Ok(5))]
#[case("(OOOOOO)+", 10, Some(4), Ok(30))]
#[case("O+", 5, Some(6), Err(Clearable::NoWithinHeight))]
#[case("I+", 10, Some(4), Ok(10))]
#[case("I+", 10, Some(3), Err(Clearable::NoWithinHeight))]
#[case("T+", 4, Some(4), Ok(4))]
#[case("L+", 4, Some(4), Ok(2))]
#[case("(JOL)+", 4, Some(4), Ok(6))]
#[case("S+", 4, Some(8), Err(Clearable::NoWithinHeight))]
#[case("(I00|I04|O08)+", 10, Some(4), Ok(5))]
#[case("I00 (O00 O02)* O00", 4, Some(4), Err(Clearable::No))]
#[case::counter("O+", 5, None, Err(Clearable::No))]
#[case::counter("(O{7})+", 1024, None, Ok(7 * 512))]
#[case::counter("I(II)*", 10, None, Err(Clearable::No))]
#[case::counter("I*", 12, None, Ok(3))]
#[case::closed("I00 (O00 O02)* O00", 4, None, Err(Clearable::No))]
#[case::the_shorter_word_is_taller("I00{9} | I10 I11 I12 I13", 4, None, Ok(4))]
#[case::never_no_by_giving_up("S+", 10, None, Err(Clearable::Unknown(GaveUp::Memory)))]
fn known(
    #[case] language: &str,
    #[case] width: usize,
    #[case] height: Option<u32>,
    #[case] expected: Result<usize, Clearable>,
) {
    assert_eq!(answer(language, &empty(width), height), expected);
}

#[rstest]
fn posts_problem(#[values(Some(36), None)] height: Option<u32>) {
    let language = pcp::language("a:baa,ab:aa,bba:bb").unwrap().to_string();
    assert_eq!(answer(&language, &empty(10), height), Ok(90));
}

#[test]
fn one_pair_clears_exactly_if_its_words_are_equal() {
    let word = |code: u32| {
        String::from_iter((0..code.ilog2()).map(|at| ['a', 'b'][code as usize >> at & 1]))
    };
    for (first, second) in
        (2..32).flat_map(|first| (2..32).map(move |second| (word(first), word(second))))
    {
        let once =
            pcp::language(&format!("{first}:{second}")).unwrap().to_string().replace('+', "");
        assert_eq!(
            answer(&once, &empty(10), Some(24)).is_ok(),
            first == second,
            "{first}:{second}"
        );
    }
}

#[rstest]
fn exploding_automata_are_refused(#[values("(O|T)*O(O|T){40}", "O{9999}{9999}{9999}")] text: &str) {
    let result =
        decide_within(&parse_language(text).unwrap(), &Board::default(), None, &Budget::new());
    assert_eq!(result, Err(LanguageError::TooLarge));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_counter_agrees_with_the_search(piece in "[OI]", width in 1_usize..9, pieces in 1_usize..7) {
        let language = format!("{piece}{{{pieces}}}");
        prop_assert_eq!(answer(&language, &empty(width), None), answer(&language, &empty(width), Some(40)));
    }

    #[test]
    fn one_word_agrees_with_brute_force(seed: u64, width in 2_usize..5) {
        let mut rng = Rng::new(seed);
        let start = random_grid(&mut rng, Width::new(width).unwrap(), 3, 40);
        let queue = [0; 3].map(|_| rng.pick(&Piece::ALL));
        let shortest = clearing_tilings(&Plain::new(&start), &queue, false, None).iter().map(|it| it.len()).min();
        let language = format!("{}({}{}?)?", queue[0], queue[1], queue[2]);
        prop_assert_eq!(answer(&language, &start, None), shortest.ok_or(Clearable::No));
    }
}

#[rstest]
#[case::a_column_is_never_covered("O00+", "..........", Some(Reason::NoFullRow))]
#[case::the_runs_overlap("(O00|O01)+", "...", Some(Reason::NoFullRow))]
#[case::the_gaps_are_elsewhere("O00+", "##../##..", Some(Reason::NoFullRow))]
#[case::the_board_has_the_rest("O00+", "..##/..##", None)]
#[case::length("I(II)*", "..........", Some(Reason::Length(10)))]
#[case::closed("I00 (O00 O02)* O00", "....", Some(Reason::Exhausted))]
fn a_no_has_its_reason(#[case] language: &str, #[case] rows: &str, #[case] reason: Option<Reason>) {
    let board = Board::from_grid(&parse_board(rows).unwrap()).unwrap();
    let budget = Budget::new().memory(1 << 20);
    let decided = decide_within(&parse_language(language).unwrap(), &board, None, &budget).unwrap();
    assert_eq!(decided.reason, reason);
    assert_eq!(matches!(decided.answer, Clearable::Yes { .. }), reason.is_none());
}

/// The first two are the textbook instances, whose solutions are 3,2,3,1 and 1,3,2,3.
#[rstest]
#[case("a:baa,ab:aa,bba:bb", Some(vec![2, 1, 2, 0]))]
#[case("1:101,10:00,011:11", Some(vec![0, 2, 1, 2]))]
#[case("♥:♥♠,♠:", Some(vec![0, 1]))]
#[case("a:aa,b:ab", None)]
#[case("ab:b,a:ba", None)]
fn a_solution_of_posts_problem_clears(
    #[case] pairs: pcp::Pairs,
    #[case] expected: Option<Vec<usize>>,
) {
    assert_eq!(pairs.solve(&Budget::new().memory(1 << 20)), Ok(expected.clone()));
    let mut plain = Plain::new(&empty(10));
    for mv in pairs.moves(&expected.unwrap_or_default()) {
        plain.play(mv).unwrap();
    }
    assert_eq!(plain.height(), 0);
}

#[test]
fn a_search_that_gives_up_names_a_height_that_it_has_ruled_out() {
    let language = tetris_notation::parse_language("(S|Z)+").unwrap();
    let decide =
        |height, budget| decide_within(&language, &Board::default(), height, &budget).unwrap();
    let decided = decide(None, Budget::new().work(100_000));
    assert!(matches!(decided.answer, Clearable::Unknown(_)) && decided.ruled_out >= Some(2));
    assert_eq!(decide(decided.ruled_out, Budget::new()).answer, Clearable::NoWithinHeight);
}
