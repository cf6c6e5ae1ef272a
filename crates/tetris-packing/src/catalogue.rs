//! The pieces and sets that have names, and lists of them such as `I,O,T*2`.

use std::str::FromStr;

use crate::named::{drawn, four_cell_pieces};
use crate::pieces::{SetPiece, times};
use crate::{InputError, Kind, PieceSet, Space, forms};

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

impl FromStr for PieceSet {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(read_list(text)?)
    }
}

/// The pieces of a list of sets and pieces, each perhaps with a number as in `T*2`.
fn read_list(list: &str) -> Result<Vec<SetPiece>, InputError> {
    let list = list.replace(" *", "*").replace("* ", "*");
    let words = list.split(|c: char| c == ',' || c == ';' || c.is_whitespace());
    let words = words.filter(|word| !word.is_empty());
    let entries = Vec::from_iter(words.map(|word| word.split_once('*').unwrap_or((word, "1"))));
    let has = |name: &str| entries.iter().any(|(entry, _)| entry.eq_ignore_ascii_case(name));
    // Among the Soma letters B is a screw, and not the branch.
    let is_soma = has("V") || has("A") || has("P");
    if has("S") && !is_soma && (has("B") || has("D")) {
        return Err(InputError::AmbiguousS);
    }
    let mut pieces = Vec::new();
    for &(name, count) in &entries {
        let known = if is_soma && name.eq_ignore_ascii_case("B") { "soma-B" } else { name };
        let found = set(known).or_else(|| piece(known).map(|piece| vec![piece]));
        let found = found.ok_or_else(|| InputError::Name(name.chars().take(40).collect()))?;
        let count = times(count)?.into();
        pieces.extend(found.into_iter().map(|piece| SetPiece { count, ..piece }));
    }
    if pieces.is_empty() { Err(InputError::Name(String::new())) } else { Ok(pieces) }
}

fn set(name: &str) -> Option<Vec<SetPiece>> {
    let listed = |names: &str| Vec::from_iter(names.split(',').filter_map(piece));
    let pieces = match name.to_ascii_lowercase().as_str() {
        "one-sided-tetrominoes" => return Some(listed("I,O,T,L,J,S,Z")),
        "tetrominoes" => listed("I,O,T,L,Z"),
        "tetracubes" => listed("I,O,T,L,Z,branch,right-screw,left-screw"),
        "tetracubes-one-screw" => listed("I,O,T,L,Z,branch,right-screw"),
        "pentominoes" => listed("F5,I5,L5,N5,P5,T5,U5,V5,W5,X5,Y5,Z5"),
        "soma" => listed("V3,T,L,Z,branch,right-screw,left-screw"),
        "hexominoes" => {
            let hexominoes = forms(6, Space::Plane, Kind::Free).ok()?;
            let lettered = ('A'..='Z').chain('1'..='9').zip(hexominoes);
            lettered.map(|(letter, form)| SetPiece::new(letter, form.shape)).collect()
        }
        _ => return None,
    };
    Some(pieces.into_iter().map(SetPiece::flipping).collect())
}

fn piece(name: &str) -> Option<SetPiece> {
    let is = |known: &str| known.eq_ignore_ascii_case(name);
    if let Some(found) = four_cell_pieces().into_iter().find(|it| it.names.iter().copied().any(is))
    {
        return Some(SetPiece::new(found.letter, found.shape));
    }
    if is("V3") {
        return Some(SetPiece::new('V', drawn("##/#.")));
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
