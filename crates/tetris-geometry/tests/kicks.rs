//! Kick tables: their limits, and what is derived from them.

use rstest::rstest;
use tetris_geometry::{Kick, KickError, KickTable, Piece, Rotation, Spin, Turns, kicks};

fn table_with(kicks: &[Kick]) -> Result<KickTable, KickError> {
    let mut table = KickTable::EMPTY;
    table.set(Piece::T, Turns::Two, Rotation::Half, kicks)?;
    Ok(table)
}

#[rstest]
#[case(&[Kick::new(0, 0); 16], None)]
#[case(&[Kick::new(0, 0); 17], Some(KickError::TooMany))]
#[case(&[Kick::new(6, -6), Kick::new(-6, 6)], None)]
#[case(&[Kick::new(7, 0)], Some(KickError::TooFar))]
#[case(&[Kick::new(0, 0), Kick::new(0, -7)], Some(KickError::TooFar))]
fn limits(#[case] kicks: &[Kick], #[case] expected: Option<KickError>) {
    assert_eq!(table_with(kicks).err(), expected);
}

#[rstest]
#[case::upwards_only(&[1, 2], 0)]
#[case::below_the_start(&[0, -3, -1], 3)]
#[case::below_a_failed_try(&[2, 4, -1, 3], 5)]
#[case::before_a_higher_try(&[-2, 5], 2)]
fn the_deepest_drop(#[case] ups: &[i8], #[case] rows: u32) {
    let kicks = Vec::from_iter(ups.iter().map(|&up| Kick::new(0, up)));
    assert_eq!(table_with(&kicks).unwrap().deepest_drop(), rows);
}

/// From north, a T's box starts one row up in its square. Facing east, it starts one column in.
#[test]
fn srs_offsets_move_the_bounding_box() {
    let published = [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)];
    let of_box = published.map(|(right, up)| (right + 1, up - 1));
    assert_eq!(kicks(Piece::T, Turns::Two, Spin::Clockwise), of_box);
    assert_eq!(kicks(Piece::O, Turns::One, Spin::Anticlockwise), [(0, 0); 5]);
}

/// Facing north, a T's centre is at (1, 0) in its box, and facing east at (0, 1).
#[test]
fn an_offset_of_the_centre_becomes_one_of_the_box() {
    let kick = Kick::new(2, -3).about_centre(Piece::T, Turns::Two, Rotation::Clockwise);
    assert_eq!(kick, Kick::new(3, -4));
    let back = Kick::new(0, 0).about_centre(Piece::T, Turns::Three, Rotation::Anticlockwise);
    assert_eq!(back, Kick::new(-1, 1));
}

#[test]
fn a_reversed_turn_undoes_the_turn() {
    for from in Turns::ALL {
        for rotation in Rotation::ALL {
            assert_eq!(rotation.reversed().apply(rotation.apply(from)), from);
        }
        for spin in Spin::ALL {
            assert_eq!(spin.reversed().apply(spin.apply(from)), from);
        }
    }
}
