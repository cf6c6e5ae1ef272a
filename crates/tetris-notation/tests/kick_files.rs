//! Kick files, as they are written and as they go wrong.

use rstest::rstest;
use tetris_geometry::{KickError, KickTable, Piece, Rotation, Turns};
use tetris_notation::{KickProblem, parse_kicks};

const JSTRIS: &str = include_str!("kicks/jstris.properties");
const TETRIO: &str = include_str!("kicks/tetrio.properties");

#[test]
fn the_files_equal_the_built_in_tables() {
    assert_eq!(parse_kicks(JSTRIS), Ok(KickTable::JSTRIS));
    assert_eq!(parse_kicks(TETRIO), Ok(KickTable::TETRIO));
}

#[test]
fn a_file_without_half_turns_is_srs() {
    let is_half = |line: &&str| ["NS", "SN", "EW", "WE"].contains(&&line[2..4]);
    let quarters = Vec::from_iter(JSTRIS.lines().filter(|line| !is_half(line)));
    assert_eq!(quarters.len(), 56);
    assert_eq!(parse_kicks(&quarters.join("\n")), Ok(KickTable::SRS));
}

#[rstest]
#[case::crlf("\n", "\r\n")]
#[case::comments("\n", "\n\n  # T.NE=(9,9)\n! (\n")]
#[case::colon("=", " : ")]
#[case::space_alone("=", " ")]
#[case::spaces(",", " , ")]
#[case::plus("(1,", "(+1,")]
#[case::commas(")(", "), (")]
#[case::continued(")(", ")\\\n    (")]
#[case::lower_case("L.NE", "l.ne")]
#[case::the_later_entry_holds("T.NE=", "T.NE=(1,1)\nT.NE=")]
fn spellings(#[case] plain: &str, #[case] spelt: &str) {
    assert_eq!(parse_kicks(&TETRIO.replace(plain, spelt)), Ok(KickTable::TETRIO));
}

#[test]
fn a_copy_takes_offsets_about_its_own_centre() {
    let table = parse_kicks(&format!("{TETRIO}\nT.NE=(0,0)\nI.NE=&T.NE")).unwrap();
    // The flat I has its centre in its second cell, and the upright one in its second from the top.
    let kick = table.kicks(Piece::I, Turns::Two, Rotation::Clockwise)[0];
    assert_eq!((kick.right, kick.up), (1, -2));
}

#[rstest]
#[case("T.EN=", "#", 12, KickProblem::Missing("T.EN".into()))]
#[case("T.EN=", "T.EE=", 2, KickProblem::BadKey)]
#[case("T.EN=", "T.ENE=", 2, KickProblem::BadKey)]
#[case("T.EN=(0,0)", "T.EN=(0;0)", 2, KickProblem::BadKicks)]
#[case("T.EN=(0,0)(", "T.EN=(0,0)", 2, KickProblem::BadKicks)]
#[case("T.EN=", "T.EN=&T.EN\n#", 2, KickProblem::Cycle("T.EN".into()))]
#[case("T.EN=(0,0)", "T.EN=(0,99999999999)", 2, KickProblem::Limit(KickError::TooFar))]
#[case("T.EN=", &format!("T.EN={}", "(0,0)".repeat(12)), 2, KickProblem::Limit(KickError::TooMany))]
fn faults(#[case] good: &str, #[case] bad: &str, #[case] line: u64, #[case] problem: KickProblem) {
    let text = TETRIO.replace(good, bad);
    let error = parse_kicks(&text).unwrap_err();
    assert_eq!((error.excerpt(&text).line, error.problem), (line, problem));
}
