//! The vocabulary to and from text, numbers and JSON.

use rstest::rstest;
use tetris_geometry::{Cell, Move, MoveList, Movement, ParseMoveError, Piece, Turns, Width};

#[rstest]
#[case("t24", Ok(Move::new(Piece::T, Turns::Two, 4)))]
#[case("I1012@30", Ok(Move::new(Piece::I, Turns::One, 12).at_row(30)))]
#[case("", Err(ParseMoveError::Piece))]
#[case("é24", Err(ParseMoveError::Piece))]
#[case("T44", Err(ParseMoveError::Turns))]
#[case("T2", Err(ParseMoveError::Column))]
#[case("T2+4", Err(ParseMoveError::Column))]
#[case("T24,T24", Err(ParseMoveError::Column))]
#[case("T24@", Err(ParseMoveError::Row))]
#[case("T24@1@2", Err(ParseMoveError::Row))]
fn moves(#[case] text: &str, #[case] expected: Result<Move, ParseMoveError>) {
    assert_eq!(text.parse(), expected);
}

#[test]
fn letters_and_numbers() {
    assert_eq!(Piece::try_from('z'), Ok(Piece::Z));
    assert_eq!(Turns::try_from(3_u8), Ok(Turns::Three));
    assert_eq!(Turns::try_from('1'), Ok(Turns::One));
    assert!(Piece::try_from('Q').is_err() && Turns::try_from(4_usize).is_err());
}

#[test]
fn what_is_displayed_reads_back() {
    let texts = ["I00", "S365535@4294967295", "L1100@10"];
    let moves = texts.map(|text| text.parse::<Move>().unwrap());
    assert_eq!(MoveList(&moves).to_string(), texts.join(","));
    assert_eq!(moves[2].dropped().to_string(), "L1100");
    for turns in Turns::ALL {
        assert_eq!(turns.to_string().parse(), Ok(turns));
    }
    for &movement in Movement::ALL {
        assert_eq!(movement.to_string().parse(), Ok(movement));
    }
    assert_eq!(Width::MAX.to_string().parse(), Ok(Width::MAX));
    assert_eq!(char::from(Piece::J), 'J');
}

/// South, west, north and east, as the Tetris Bot Protocol draws them.
#[rstest]
#[case(Piece::I, [(2, 0), (0, 1), (1, 0), (0, 2)])]
#[case(Piece::O, [(1, 1), (1, 0), (0, 0), (0, 1)])]
#[case(Piece::T, [(1, 1), (1, 1), (1, 0), (0, 1)])]
fn centres(#[case] piece: Piece, #[case] expected: [(u16, u32); 4]) {
    let expected = expected.map(|(column, row)| Cell::new(column, row));
    assert_eq!(Turns::ALL.map(|turns| piece.centre(turns)), expected);
}

#[cfg(feature = "serde")]
#[test]
fn json_reads_back() {
    use tetris_geometry::{Grid, TSpin};

    type Values = (Move, Piece, Turns, Width, Cell, Grid, Grid, Movement, TSpin);
    let json = r##"["T24@1","S",3,4,[1,2],["T.","#."],["..."],"tetrio","mini"]"##;
    let values: Values = serde_json::from_str(json).unwrap();
    assert_eq!(values.5.to_string(), "T./#.");
    assert_eq!(serde_json::to_string(&values).unwrap(), json);
    assert!(serde_json::from_str::<Width>("0").is_err());
    assert!(serde_json::from_str::<Grid>(r#"["..","."]"#).is_err());
}
