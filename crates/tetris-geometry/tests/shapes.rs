//! Derived shapes against pictures drawn from the rules.

use rstest::rstest;
use tetris_geometry::{Cell, Move, Piece, Turns, Width};

#[rstest]
#[case(Piece::I, ["IIII", "I/I/I/I", "IIII", "I/I/I/I"], 17)]
#[case(Piece::O, ["OO/OO"; 4], 9)]
#[case(Piece::T, ["TTT/.T.", ".T/TT/.T", ".T./TTT", "T./TT/T."], 34)]
#[case(Piece::L, ["LLL/L..", "LL/.L/.L", "..L/LLL", "L./L./LL"], 34)]
#[case(Piece::J, ["JJJ/..J", ".J/.J/JJ", "J../JJJ", "JJ/J./J."], 34)]
#[case(Piece::Z, ["ZZ./.ZZ", ".Z/ZZ/Z.", "ZZ./.ZZ", ".Z/ZZ/Z."], 17)]
#[case(Piece::S, [".SS/SS.", "S./SS/.S", ".SS/SS.", "S./SS/.S"], 17)]
fn orientations(#[case] piece: Piece, #[case] pictures: [&str; 4], #[case] drops: usize) {
    assert_eq!(Turns::ALL.map(|turns| piece.shape(turns).to_grid().to_string()), pictures);
    assert_eq!(Move::drops(piece, Width::STANDARD).count(), drops);
    assert_eq!(piece.to_string().to_lowercase().parse(), Ok(piece));
}

#[rstest]
#[case("0", false)]
#[case("1", true)]
#[case("1024", true)]
#[case("1025", false)]
#[case("-1", false)]
fn width_range(#[case] text: &str, #[case] valid: bool) {
    assert_eq!(text.parse::<Width>().is_ok(), valid);
}

#[test]
fn masks_and_cells_agree_with_the_picture() {
    // .J
    // .J
    // JJ
    let shape = Piece::J.shape(Turns::One);
    assert_eq!((shape.width(), shape.height()), (2, 3));
    assert_eq!(shape.rows(), [0b11, 0b10, 0b10]);
    assert_eq!(shape.columns(), [0b001, 0b111]);
    let cells = Move::new(Piece::J, Turns::One, 5).cells(7);
    assert_eq!(cells, [(5, 7), (6, 7), (6, 8), (6, 9)].map(|(column, row)| Cell::new(column, row)));
}

#[test]
fn the_least_turns_give_the_same_shape() {
    for piece in Piece::ALL {
        for turns in Turns::ALL {
            let is_same = |&other: &Turns| piece.shape(other) == piece.shape(turns);
            assert_eq!(Some(piece.least_turns(turns)), Turns::ALL.into_iter().find(is_same));
        }
    }
}
