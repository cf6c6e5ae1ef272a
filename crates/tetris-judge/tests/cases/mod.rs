//! The cases are right, keep to their rows, and catch faulty engines.

mod deep;
mod faulty;

use rstest::rstest;
use tetris_engine::geometry::Grid;
use tetris_judge::{Case, Exercise, Finding, Measure, Verifier};
use tetris_notation::list::Notation;
use tetris_oracle::Plain;

use self::deep::{SLIPS, Slip};
use self::faulty::Fault;

fn exercise(notation: Notation, rows: u32) -> Exercise {
    let mut exercise = Exercise::default();
    exercise.notation = notation;
    exercise.measure = if notation == Notation::Fixed { Measure::Height } else { Measure::Lines };
    exercise.rows = rows;
    exercise
}

fn cases(exercise: Exercise, seed: u64) -> Vec<Case> {
    exercise.cases(seed).take(Exercise::USUAL_CASES as usize).collect()
}

/// The oracle's lines, final height and highest row in use.
fn plainly(case: &Case) -> (u64, u32, u32) {
    let mut board = Plain::new(&Grid::default());
    let mut lines = 0;
    let mut peak = 0;
    for &mv in &case.moves {
        let (row, cleared) = board.play(mv).unwrap();
        lines += cleared.len() as u64;
        peak = peak.max(row + mv.shape().height());
    }
    (lines, board.height(), peak)
}

#[rstest]
fn the_default_cases_catch_every_faulty_engine(#[values(0, 1, 2, 3, 4)] seed: u64) {
    let cases = cases(Exercise::default(), seed);
    let passes = |fault: &Fault| cases.iter().all(|case| fault.lines(&case.moves) == case.answer);
    assert!(passes(&Fault::None));
    assert_eq!(Vec::from_iter(Fault::all().into_iter().filter(passes)), []);
}

#[rstest]
fn they_catch_the_faults_that_show_only_deep_high_or_late(#[values(0, 1, 2, 3, 4)] seed: u64) {
    let cases = cases(Exercise::default(), seed);
    let passes =
        |&slip: &Slip| cases.iter().all(|case| deep::lines(slip, &case.moves) == case.answer);
    assert!(passes(&Slip::None));
    assert_eq!(Vec::from_iter(SLIPS.into_iter().filter(passes)), []);
}

#[test]
fn taller_cases_catch_a_field_that_is_one_row_short() {
    let cases = cases(exercise(Notation::Standard, 101), 0);
    assert!(cases.iter().any(|case| Fault::HasOnlyRows(100).lines(&case.moves) != case.answer));
}

#[rstest]
fn cases_agree_with_the_oracle_and_use_exactly_their_rows(
    #[values(Notation::Standard, Notation::Fixed)] notation: Notation,
    #[values(4, 22, 75)] rows: u32,
) {
    let cases = cases(exercise(notation, rows), 7);
    for case in &cases {
        assert_eq!((case.lines, case.height, case.peak), plainly(case), "{case}");
    }
    assert_eq!(cases.iter().map(|case| case.peak).max(), Some(rows));
}

#[test]
fn most_cases_are_short_and_clear_and_one_is_long() {
    let cases = cases(Exercise::default(), 0);
    assert!(cases.iter().filter(|case| case.moves.len() <= 30 && case.lines > 0).count() >= 90);
    assert!(cases.iter().any(|case| case.lines >= 300));
}

/// The fixtures were written from these seeds, so this also shows that a seed keeps its cases.
#[rstest]
#[case("cases.txt", exercise(Notation::Standard, 22))]
#[case("cases-tall.txt", exercise(Notation::Standard, 75))]
#[case("cases-fixed.txt", exercise(Notation::Fixed, 22))]
fn the_fixtures_have_the_oracles_answers(#[case] name: &str, #[case] exercise: Exercise) {
    let text =
        std::fs::read(format!("{}/../../fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let verifier = Verifier::new(exercise);
    verifier
        .check(&text[..], |finding| assert!(matches!(finding, Finding::Right), "{finding:?}"))
        .unwrap();
    let stored = verifier.read_cases(&text[..]).unwrap();
    for case in &stored {
        assert_eq!((case.lines, case.height, case.peak), plainly(case), "{case}");
    }
    assert_eq!(stored[..19], cases(exercise, 0)[..19]);
}
