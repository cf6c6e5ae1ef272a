//! Shapes in our notation, and in solution-finder's.

use rstest::rstest;
use tetris_geometry::Cell;
use tetris_notation::{BoardProblem, parse_shape};
use tetris_oracle::grid;

#[rstest]
fn the_same_shape(
    #[values(
        "??......../#***......",
        "\u{feff}# a corner\r\n??........\r\n#***......\r\n",
        "```text\n??________\nX***______\n```",
        "? ? . . . . . . . .\n# * * * . . . . . .",
        "[\"??........\", \"#***......\"]",
        "..________\nX***______",
        "..________/X***______",
        "#corner\n..________ # margin\nX***______\n",
        "..________X***______"
    )]
    text: &str,
) {
    let shape = parse_shape(text).unwrap();
    assert_eq!(shape.board, grid("#........."));
    assert_eq!(shape.fill, [1, 2, 3].map(|column| Cell::new(column, 0)));
    assert_eq!(shape.margin, [0, 1].map(|column| Cell::new(column, 1)));
}

#[rstest]
#[case::ours("****......", 0)]
#[case::under_a_height_line("1\n****......", 6)]
#[case::with_the_rows_up_to_the_height("3\n****______", 20)]
#[case::beside_a_free_cell("****+.....", 5)]
fn the_cells_that_may_be_filled(#[case] text: &str, #[case] margin: usize) {
    assert_eq!(parse_shape(text).unwrap().margin.len(), margin);
}

#[rstest]
#[case("XX****....", BoardProblem::DotInShape)]
#[case("##****__..", BoardProblem::DotInShape)]
#[case("**__../****..", BoardProblem::DotInShape)]
#[case("4\n??****....", BoardProblem::NotAShapeCell('4'))]
#[case("**!!", BoardProblem::NotAShapeCell('!'))]
#[case("4", BoardProblem::NoRows)]
#[case("***/****", BoardProblem::Ragged { row: 2, found: 4, expected: 3 })]
fn refusals(#[case] text: &str, #[case] problem: BoardProblem) {
    assert_eq!(parse_shape(text).unwrap_err().problem, problem);
}
