//! Pieces and regions, as people draw them.

use proptest::prelude::*;
use rstest::rstest;
use tetris_notation::drawing::{
    Drawing, DrawingProblem, parse_diagram, parse_pieces, parse_region,
};
use tetris_oracle::seeded;

fn places(drawing: &Drawing<'_>) -> Vec<[i16; 3]> {
    drawing.cells.iter().map(|cell| cell.at).collect()
}

#[rstest]
fn the_same_hook(
    #[values(
        "###\n..#",
        "###/..#",
        "XXX\n  X",
        "   ***\r\n     *\r\n",
        "# # #\n    #",
        "# # #\n. . #",
        "111\n001",
        "1 1 1\n0 0 1",
        "███\n  █",
        "■■■\n□□■",
        "hook\nXXX\n  X",
        "Piece 1:\n###\n..#",
        "J\n###\n..#",
        "12\n###\n..#",
        "# a hook\n```\n###\n..#\n```"
    )]
    text: &str,
) {
    let hook = [[0, 0, 0], [1, 0, 0], [2, 0, 0], [2, 1, 0]];
    assert_eq!(places(&parse_region(text).unwrap()), hook);
    assert_eq!(Vec::from_iter(parse_pieces(text).unwrap().iter().map(places)), [hook]);
}

#[rstest]
#[case("XXX\nX", 4)]
#[case("XX.\nX", 3)]
#[case("L\nL\nLL", 4)]
#[case("# #\n###", 5)]
#[case("# #\n# #", 4)]
#[case("██\n██", 4)]
fn short_rows_and_spaces(#[case] text: &str, #[case] cells: usize) {
    assert_eq!(parse_pieces(text).unwrap()[0].cells.len(), cells);
}

#[rstest]
#[case("## / #.\n#. / ..", DrawingProblem::SlashBetweenLayers)]
#[case("L\nL.\nLL", DrawingProblem::NameOrCell)]
#[case("I\nIIII\n\nO\nOO\nOO", DrawingProblem::NameOrCell)]
#[case("██████\n  ██", DrawingProblem::DoubleWidth)]
#[case("###.\n #", DrawingProblem::Ragged)]
#[case("###\n\t#", DrawingProblem::Ragged)]
#[case("##:#\n#", DrawingProblem::Ragged)]
#[case("##\nAA", DrawingProblem::Symbol('A'))]
#[case("#?#\n###", DrawingProblem::Symbol('?'))]
fn what_is_unclear_is_refused(#[case] text: &str, #[case] problem: DrawingProblem) {
    assert_eq!(parse_pieces(text).unwrap_err().problem, problem);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn spans_lie_in_the_text(text in "[aX#01. :/\n\t█é×5]{0,16}") {
        let errors = [parse_pieces(&text).err(), parse_region(&text).err(), parse_diagram(&text).err()];
        prop_assert!(errors.into_iter().flatten().all(|error| text.get(error.span).is_some()));
    }
}
