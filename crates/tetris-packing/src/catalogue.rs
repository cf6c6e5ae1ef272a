//! The pieces and sets that have names.

use crate::named::{drawn, four_cell_pieces};
use crate::set_piece::SetPiece;
use crate::{Budget, Kind, Region, Space, forms};

/// The pieces of one to three cells: the letter, names and drawing of each.
const SMALL: [(char, &[&str], &str); 4] = [
    ('M', &["monomino", "I1"], "#"),
    ('D', &["domino", "I2"], "##"),
    ('I', &["I3"], "###"),
    ('V', &["V3", "L3"], "##/#."),
];

const PENTOMINOES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#..."),
    ('N', "##../.###"),
    ('P', "###/##."),
    ('T', "###/.#./.#."),
    ('U', "#.#/###"),
    ('V', "#../#../###"),
    ('W', "#../##./.##"),
    ('X', ".#./###/.#."),
    ('Y', "####/.#.."),
    ('Z', "##./.#./.##"),
];

/// The Soma pieces in the order of their numbers: the letter of each, and our name for its shape.
const SOMA: [(char, &str); 7] = [
    ('V', "V3"),
    ('L', "L"),
    ('T', "T"),
    ('Z', "Z"),
    ('A', "left-screw"),
    ('B', "right-screw"),
    ('P', "branch"),
];

pub(crate) fn set(name: &str) -> Option<Vec<SetPiece>> {
    let listed = |names: &str| Vec::from_iter(names.split(',').filter_map(piece));
    let pieces = match name.to_ascii_lowercase().as_str() {
        "one-sided-tetrominoes" => return Some(listed("I,O,T,L,J,S,Z")),
        "trominoes" => listed("I3,V3"),
        "tetrominoes" => listed("I,O,T,L,Z"),
        "tetracubes" => listed("I,O,T,L,Z,branch,right-screw,left-screw"),
        "tetracubes-one-screw" => listed("I,O,T,L,Z,branch,right-screw"),
        "pentominoes" => listed("F5,I5,L5,N5,P5,T5,U5,V5,W5,X5,Y5,Z5"),
        "soma" => listed("V3,T,L,Z,branch,right-screw,left-screw"),
        "hexominoes" => {
            let hexominoes = forms(6, Space::Plane, Kind::Free, &Budget::new()).ok()?;
            let lettered = ('A'..='Z').chain('1'..='9').zip(hexominoes.iter());
            lettered.map(|(letter, form)| SetPiece::new(letter, form.shape)).collect()
        }
        _ => return None,
    };
    Some(pieces.into_iter().map(SetPiece::flipping).collect())
}

pub(crate) fn piece(name: &str) -> Option<SetPiece> {
    let is = |known: &str| known.eq_ignore_ascii_case(name);
    if let Some(found) = four_cell_pieces().into_iter().find(|it| it.names.iter().copied().any(is))
    {
        return Some(SetPiece::new(found.letter, found.shape));
    }
    if let Some(&(letter, _, picture)) =
        SMALL.iter().find(|(_, names, _)| names.iter().copied().any(is))
    {
        return Some(SetPiece::new(letter, drawn(picture)));
    }
    if let Ok(rectangle) = name.parse::<Region>() {
        return Some(SetPiece::new('R', rectangle.shape().clone()));
    }
    // Conway's other letters are ours, or those of tetrominoes.
    if let Some((letter, ours)) =
        [('Q', "L5"), ('R', "F5")].into_iter().find(|(letter, _)| is(&format!("{letter}5")))
    {
        return Some(SetPiece { letter, ..piece(ours)? });
    }
    // A pentomino's mirror image has no name of its own, so the name stands for both.
    if let Some((letter, picture)) =
        PENTOMINOES.iter().find(|(letter, _)| is(&format!("{letter}5")))
    {
        return Some(SetPiece::new(*letter, drawn(picture)).flipping());
    }
    let ((letter, own_name), _) = SOMA.into_iter().zip(1..).find(|((letter, _), number)| {
        is(&letter.to_string()) || is(&format!("soma-{letter}")) || is(&format!("soma-{number}"))
    })?;
    Some(SetPiece { letter, ..piece(own_name)?.flipping() })
}
