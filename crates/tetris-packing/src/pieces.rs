//! The pieces of a puzzle: by name, in a list, or drawn.

use std::collections::BTreeMap;
use std::str::FromStr;

use tetris_geometry::{Piece, Turns};
use tetris_notation::drawing::{Drawing, parse_pieces};

use crate::{InputError, Polyform, Region, drawing};

/// The right screw's four cells follow a right-handed helix, with later layers on top.
const SOLIDS: [(char, &[&str], &str); 3] = [
    ('B', &["branch", "B"], "## : #. / #. : .."),
    ('D', &["right-screw", "D"], ".# : .# / ## : .."),
    ('S', &["left-screw"], "#. : #. / ## : .."),
];

const PENTOMINOES: &str = ".FF/FF./.F.\n\nIIIII\n\nLLLL/L...\n\nNN../.NNN\n\nPPP/PP.\n\nTTT/.T./.T.\n\nU.U/UUU\n\n\
    V../V../VVV\n\nW../WW./.WW\n\n.X./XXX/.X.\n\nYYYY/.Y..\n\nZZ./.Z./.ZZ";

pub(crate) struct NamedPiece {
    letter: char,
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
        let cells = piece
            .shape(Turns::Zero)
            .cells()
            .map(|cell| [cell.column as i16, -(cell.row as i16), 0]);
        NamedPiece { letter: piece.letter(), names, shape: Polyform::new(cells) }
    });
    let solid = SOLIDS.into_iter().filter_map(|(letter, names, picture)| {
        Some(NamedPiece { letter, names, shape: Region::from_drawing(picture).ok()?.0 })
    });
    flat.into_iter().chain(solid).collect()
}

/// How many times a set is used. `FromStr` reads a number or `unlimited`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Copies {
    /// Every piece is used this many times as often.
    Exactly(u16),
    /// Each piece may be used any number of times, or not at all.
    Unlimited,
}

impl FromStr for Copies {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("unlimited") {
            Ok(Self::Unlimited)
        } else {
            times(text).map(Self::Exactly)
        }
    }
}

fn times(text: &str) -> Result<u16, InputError> {
    text.trim()
        .parse()
        .ok()
        .filter(|&times| (1..=Region::MAX_CELLS as u16).contains(&times))
        .ok_or(InputError::Copies)
}

/// Pieces to pack. `FromStr` reads one of [`PieceSet::NAMES`], or a list such as `I,O,T*2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceSet {
    /// Each piece's letter, shape and number.
    pub(crate) pieces: Vec<(char, Polyform, usize)>,
    pub(crate) copies: Copies,
    pub(crate) flips: bool,
}

impl PieceSet {
    /// The named sets. All but the one-sided one may flip.
    pub const NAMES: &[&str] = &[
        "tetrominoes",
        "one-sided-tetrominoes",
        "tetracubes",
        "tetracubes-one-screw",
        "pentominoes",
        "soma",
    ];
    /// The most entries in a list or a file of drawings.
    pub const MAX_KINDS: usize = 256;
    /// The most cells in a piece.
    pub const MAX_CELLS: usize = 64;

    /// Reads pieces drawn with `#` or a letter each, with blank lines between them, each perhaps
    /// under a name. They do not flip.
    ///
    /// # Errors
    /// If a drawing is ragged, empty, disconnected or too large.
    pub fn from_drawings(text: &str) -> Result<Self, InputError> {
        let drawings = drawing::read(text, parse_pieces)?;
        let own_letters = Vec::from_iter(drawings.iter().map(own_letter));
        let is_taken =
            |spare: &char| own_letters.iter().flatten().any(|own| own.eq_ignore_ascii_case(spare));
        // Once the free letters run out, pieces must share.
        let mut spares = ('A'..='Z').filter(|spare| !is_taken(spare)).chain(('A'..='Z').cycle());
        let mut pieces = Vec::new();
        for (drawing, own) in drawings.iter().zip(&own_letters) {
            let letter = own.or_else(|| spares.next()).unwrap_or('#');
            pieces.push((letter, drawing::solid(drawing)?, 1));
        }
        Self::new(pieces)
    }

    /// For each number of cells, how many pieces of one copy have it.
    pub fn sizes(&self) -> BTreeMap<usize, usize> {
        let mut sizes = BTreeMap::new();
        for (_, shape, count) in &self.pieces {
            *sizes.entry(shape.cells().len()).or_default() += count;
        }
        sizes
    }

    fn new(pieces: Vec<(char, Polyform, usize)>) -> Result<Self, InputError> {
        if pieces.len() > Self::MAX_KINDS
            || pieces.iter().any(|piece| piece.1.cells().len() > Self::MAX_CELLS)
        {
            return Err(InputError::TooManyPieces);
        }
        Ok(Self { pieces, copies: Copies::Exactly(1), flips: false })
    }

    fn from_list(list: &str) -> Result<Self, InputError> {
        let (known, list) = (four_cell_pieces(), list.replace(" *", "*").replace("* ", "*"));
        let entries = list
            .split(|c: char| c == ',' || c == ';' || c.is_whitespace())
            .filter(|entry| !entry.is_empty());
        let has = |name: &str| {
            entries.clone().any(|entry| {
                entry.split('*').next().is_some_and(|it| it.eq_ignore_ascii_case(name))
            })
        };
        if has("S") && (has("B") || has("D")) {
            return Err(InputError::AmbiguousS);
        }
        let pieces = entries.map(|entry| {
            let (name, count) = entry.split_once('*').unwrap_or((entry, "1"));
            let piece = known
                .iter()
                .find(|piece| piece.names.iter().any(|known| known.eq_ignore_ascii_case(name)));
            let piece = piece.ok_or_else(|| InputError::Name(name.chars().take(40).collect()))?;
            Ok((piece.letter, piece.shape.clone(), times(count)?.into()))
        });
        match pieces.collect::<Result<Vec<_>, _>>()? {
            pieces if pieces.is_empty() => Err(InputError::Name(String::new())),
            pieces => Self::new(pieces),
        }
    }

    /// Sets how many times the whole set is used.
    pub fn copies(self, copies: Copies) -> Self {
        Self { copies, ..self }
    }

    /// Sets whether pieces may turn over in a flat region. In a box they turn in every way.
    pub fn flips(self, flips: bool) -> Self {
        Self { flips, ..self }
    }

    /// The cells of one copy.
    pub(crate) fn volume(&self) -> usize {
        self.pieces.iter().map(|(_, shape, count)| shape.cells().len() * count).sum()
    }
}

/// The letter that a piece is named by or drawn in. An X only fills cells, unless it draws the X pentomino.
fn own_letter(drawing: &Drawing<'_>) -> Option<char> {
    const CROSS: [[i16; 3]; 5] = [[1, 0, 0], [0, 1, 0], [1, 1, 0], [2, 1, 0], [1, 2, 0]];
    let named = drawing.name.and_then(|name| name.parse().ok()).filter(char::is_ascii_alphanumeric);
    let is_cross = drawing.cells.iter().map(|cell| cell.at).eq(CROSS);
    let is_letter =
        |symbol: &char| symbol.is_ascii_alphabetic() && (is_cross || !"Xx".contains(*symbol));
    named.or(Some(drawing.cells[0].symbol).filter(is_letter))
}

impl FromStr for PieceSet {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let set = match text.trim().to_ascii_lowercase().as_str() {
            "tetrominoes" => Self::from_list("I,O,T,L,Z")?,
            "one-sided-tetrominoes" => return Self::from_list("I,O,T,L,J,S,Z"),
            "tetracubes" => Self::from_list("I,O,T,L,Z,branch,right-screw,left-screw")?,
            "tetracubes-one-screw" => Self::from_list("I,O,T,L,Z,branch,right-screw")?,
            "pentominoes" => Self::from_drawings(PENTOMINOES)?,
            "soma" => {
                let four_cells = Self::from_list("T,L,Z,branch,right-screw,left-screw")?;
                Self::new([Self::from_drawings("VV/V.")?.pieces, four_cells.pieces].concat())?
            }
            _ => return Self::from_list(text),
        };
        Ok(set.flips(true))
    }
}
