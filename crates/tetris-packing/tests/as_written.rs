//! Puzzles as people and other programs write them.

use rstest::rstest;
use tetris_notation::drawing::DrawingProblem;
use tetris_packing::{Budget, Diagram, InputError, PieceSet, Puzzle, Region};

fn count(region: Region, pieces: &PieceSet) -> u128 {
    Puzzle::new(region, pieces).unwrap().count_within(&Budget::new()).unwrap().raw
}

/// The text as it is typed, and as other editors save it.
fn as_saved(text: &str) -> [String; 5] {
    [
        text.to_owned(),
        format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        format!("\n{} \n\n", text.replace('\n', " \n")),
        text.to_lowercase(),
    ]
}

/// The pieces of `text` are those that `plain` draws with blank lines between them.
#[track_caller]
fn assert_reads_as(text: &str, plain: &str) {
    let expected = PieceSet::from_drawings(plain).unwrap();
    // Each piece has a part of the region to itself.
    let region = || Region::from_drawing(&plain.replace("\n\n", "\n.\n")).unwrap();
    for text in as_saved(text) {
        let pieces =
            PieceSet::from_drawings(&text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(pieces.sizes(), expected.sizes(), "{text:?}");
        assert!(count(region(), &pieces) > 0, "{text:?}");
    }
}

#[rstest]
#[case("P5,S5,U5", "S5 may be one piece or several; write N5 for the one, or S*5")]
#[case("o5", "o5 may be one piece or several; write I5 for the one, or o*5")]
#[case("P5J5U5", "J5 may be one piece or several; write L5 for the one, or J*5")]
#[case("I6,O", "I6 may be one piece or several; write 1x6 for the one, or I*6")]
#[case("P5,O6", "a digit may be a piece's size or a number of pieces")]
#[case("T4,T4,O2", "a digit may be a piece's size or a number of pieces")]
fn a_name_that_could_be_a_count_is_refused(#[case] list: &str, #[case] message: &str) {
    let error = list.parse::<PieceSet>().unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[rstest]
#[case("T4,T4,L4", "T,T,L")]
#[case("t4 T4 l4", "T,T,L")]
#[case("F5,O4,V3", "F5,O,V3")]
#[case("O2S5", "O*2,S*5")]
fn a_list_may_show_what_its_digits_are(#[case] list: PieceSet, #[case] spelt_out: PieceSet) {
    assert_eq!(list, spelt_out);
}

#[test]
fn conways_own_letters_name_pentominoes() {
    let count_of = |list: &str| count("3x5".parse().unwrap(), &list.parse().unwrap());
    assert_eq!((count_of("P5,N5,U5"), count_of("P5,R5,U5")), (4, count_of("P5,F5,U5")));
}

#[rstest]
fn a_name_may_give_a_count(
    #[values(
        "x3",
        "3x",
        "X 3",
        "×3",
        "*3",
        "Bar x3",
        "Bar (x3)",
        "Bar*3",
        "Ix3",
        "Bar (3 copies)",
        "3 × Bar",
        "three copies",
        "3 of these",
        "Qty: 3",
        "Piece 2, count=3",
        "Bar 1x3, 3 times",
        "Bar x3:"
    )]
    name: &str,
    #[values("###", "XXX", "III", "111")] row: &str,
) {
    assert_reads_as(&format!("{name}\n{row}\n\n##"), "###\n\n###\n\n###\n\n##");
}

#[rstest]
fn other_numbers_in_a_name_are_no_counts(
    #[values(
        "Piece 3",
        "3",
        "3.",
        "I3",
        "soma-3",
        "Bar (3 cells)",
        "1x3",
        "Piece 2 of 7",
        "Bar (1)"
    )]
    name: &str,
) {
    assert_reads_as(&format!("{name}\n###"), "###");
}

#[rstest]
fn a_number_that_may_be_a_count_is_refused(
    #[values("Bar (3)", "Bar: 2", "2 bars", "x0", "x2 x3", "x99999")] name: &str,
) {
    let read = PieceSet::from_drawings(&format!("{name}\n###"));
    assert_eq!(read, Err(InputError::Drawing(1, DrawingProblem::Copies)));
}

#[test]
fn the_x_pentomino_is_no_sign_for_times() {
    for name in ["X5", "10 X", "10. X"] {
        let pieces = PieceSet::from_drawings(&format!("{name}\n.#.\n###\n.#.")).unwrap();
        assert_eq!(pieces.sizes()[&5], 1);
    }
}

#[rstest]
#[case("AAA\nBBB", "###\n\n###")]
#[case("AAA\nA\nBB\nBB", "###\n#..\n\n##\n##")]
#[case("AAB\nACB\nCCB", "##\n#.\n\n#\n#\n#\n\n.#\n##")]
#[case("A A B B\nC C C C", "##\n\n##\n\n####")]
#[case("AA  CCC\nBB  .C.", "##\n\n##\n\n###\n.#.")]
#[case("Hook\nLLL\nL..", "###\n#..")]
#[case("L4\nLLL\nL..", "###\n#..")]
#[case("x2   x3\n##   ###", "##\n\n##\n\n###\n\n###\n\n###")]
fn each_letter_is_a_piece(#[case] text: &str, #[case] plain: &str) {
    assert_reads_as(text, plain);
}

#[test]
fn a_name_may_have_the_letter_of_its_piece() {
    let tee = PieceSet::from_drawings("TTT\n.T.").unwrap();
    assert_eq!(PieceSet::from_drawings("Tee\nTTT\n.T."), Ok(tee));
}

#[rstest]
#[case("TEE\nTTT\n.T.", InputError::Drawing(1, DrawingProblem::NameOrCell))]
#[case("T\nAAA\nL\nBBB", InputError::Drawing(3, DrawingProblem::NameOrCell))]
#[case("xxx\nxoo", InputError::Symbol(2, 'o'))]
#[case("###\n#A#", InputError::Symbol(2, 'A'))]
#[case("ABC\nDDD\nEEE", InputError::Drawing(1, DrawingProblem::NameOrCell))]
#[case("AAA\nBBB\nAAA", InputError::Disconnected(1))]
#[case("[[1,0],[1,1],[0,1]]", InputError::RowsOrCoordinates)]
#[case("[[1,0,1],[0,2,0]]", InputError::Data)]
#[case("[[0,0],[1,0]", InputError::Data)]
#[case(r#"{"cells": [[0,0],[1,0]], "amount": 2}"#, InputError::Data)]
fn pieces_that_could_be_misread_are_refused(#[case] text: &str, #[case] error: InputError) {
    assert_eq!(PieceSet::from_drawings(text), Err(error));
}

#[rstest]
fn pieces_may_be_data(
    #[values(
        "[[[1,1,1],[0,1,0]],[[1,1],[1,0]]]",
        "[[1, 1, 1],\n [0, 1, 0]]\n\n[[1, 1],\n [1, 0]]",
        "[[1 1 1]\n [0 1 0]]\n[[1 1]\n [1 0]]",
        "pieces = [\n  [[1,1,1],[0,1,0]],  # the T\n  [[1,1],[1,0]],\n]",
        "T = np.array([[1,1,1],[0,1,0]])\nV = np.array([[1,1],[1,0]])",
        "{'T': [(0,0),(1,0),(2,0),(1,1)], 'V': [(0,0),(1,0),(0,1)]}",
        "[{(0,0),(1,0),(2,0),(1,1)}, {(0,0),(1,0),(0,1)}]",
        r#"{"pieces": [[[-1,0],[0,0],[1,0],[0,1]], [[5,5],[6,5],[5,6]]]}"#,
        "{\"names\":[\"T\"],\"chiral\":false,\"cells\":[[0,0,0],[1,0,0],[1,1,0],[2,0,0]]}\n{\"names\":[],\"cells\":[[0,0,0],[0,1,0],[1,0,0]]}"
    )]
    text: &str,
) {
    assert_reads_as(text, "###\n.#.\n\n##\n#.");
}

#[rstest]
#[case("[[1,1],[1,0]]", "##\n#.")]
#[case("[[0,0],[0,1],[1,1]]", "#.\n##")]
#[case("(0,0), (1,0), (2,0)", "###")]
#[case(r#"[{"cells": [[1,1]], "count": 2}]"#, "##\n\n##")]
fn one_piece_may_be_data(#[case] text: &str, #[case] plain: &str) {
    assert_reads_as(text, plain);
}

#[rstest]
fn a_solid_piece_may_be_in_layers(
    #[values("[[[[1,1],[1,0]],[[1,0],[0,0]]]]", "layer 1\n##\n#.\n\nlayer 2\n#.\n..")] text: &str,
) {
    assert_eq!(PieceSet::from_drawings(text), PieceSet::from_drawings("##:#.\n#.:.."));
}

#[rstest]
fn layers_may_stand_one_under_another(
    #[values(
        "##\n#.\n\n#.\n..",
        "##/#.\n\n#./..",
        "OO\nO.\n\n\nO.\n..",
        "tripod\n# #\n#\n\n#\n.",
        "Layer 1:\n##\n#.\nLayer 2:\n#.",
        "z=0\n\n11\n10\n\nz=1\n\n10\n00"
    )]
    text: &str,
) {
    for text in as_saved(text) {
        assert_eq!(Region::from_drawing(&text), Region::from_drawing("##:#.\n#.:.."), "{text:?}");
    }
}

#[test]
fn a_diagram_may_have_its_layers_so_too() {
    assert_eq!("ab\nab\n\nab\nab".parse::<Diagram>(), "ab:ab\nab:ab".parse());
    let cube = Region::from_drawing("##/##\n\n##/##").unwrap();
    assert_eq!(count(cube, &"O*2".parse().unwrap()), 3);
}

#[test]
fn a_piece_is_put_down_after_those_under_it() {
    // The a reaches over the b, and the b over the c.
    let packing: Diagram = "abc:abb:aaa".parse().unwrap();
    let steps = Vec::from_iter(packing.in_building_order().steps().map(|step| step.to_string()));
    assert_eq!(steps, [". . c : . . . : . . .", ". b c : . b b : . . .", "a b c : a b b : a a a"]);
}
