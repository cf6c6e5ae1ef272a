//! The pieces of four cells, with their names.

use tetris_geometry::{Piece, Turns};

use crate::{Polyform, Region};

/// The right screw's four cells follow a right-handed helix, with later layers on top.
const SOLIDS: [(char, &[&str], &str); 3] = [
    ('B', &["branch", "B"], "## : #. / #. : .."),
    ('D', &["right-screw", "D"], ".# : .# / ## : .."),
    ('S', &["left-screw"], "#. : #. / ## : .."),
];

pub(crate) struct NamedPiece {
    pub(crate) letter: char,
    pub(crate) names: &'static [&'static str],
    pub(crate) shape: Polyform,
}

pub(crate) fn four_cell_pieces() -> Vec<NamedPiece> {
    let flat = Piece::ALL.map(|piece| {
        let names: &[&str] = match piece {
            Piece::I => &["I", "stick", "straight", "long"],
            Piece::O => &["O", "square", "package", "block"],
            Piece::T => &["T"],
            Piece::L => &["L"],
            Piece::J => &["J", "inverted L", "Gamma"],
            Piece::Z => &["Z"],
            Piece::S => &["S"],
        };
        let cells = piece.shape(Turns::Zero).cells();
        let down_the_page = cells.map(|cell| [cell.column as i16, -(cell.row as i16), 0]);
        NamedPiece { letter: piece.letter(), names, shape: Polyform::new(down_the_page) }
    });
    let solid =
        SOLIDS.map(|(letter, names, picture)| NamedPiece { letter, names, shape: drawn(picture) });
    flat.into_iter().chain(solid).collect()
}

pub(crate) fn drawn(picture: &str) -> Polyform {
    Region::from_drawing(picture).expect("the catalogue's drawings are valid").shape().clone()
}
