//! Derived shapes against pictures drawn from the rules.

use rstest::rstest;
use tetris_geometry::{Block, Cell, Grid, Move, Piece, Turns, Width};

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
fn emptying_the_top_cell_lowers_a_grid() {
    let mut grid = Grid::default();
    grid.set(Cell::new(3, 5), Some(Block::Grey));
    assert_eq!(grid.height(), 6);
    grid.set(Cell::new(3, 5), None);
    assert_eq!(grid, Grid::default());
}
