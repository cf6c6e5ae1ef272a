//! The pieces of a puzzle, and how they may be used.

use std::collections::BTreeMap;
use std::str::FromStr;

use tetris_notation::drawing::{Drawing, parse_pieces};

use crate::set_piece::{SetPiece, times};
use crate::{InputError, data, drawing, limits};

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

/// Pieces to pack. `FromStr` reads a list of [`PieceSet::NAMES`] and pieces, such as `soma`,
/// `F5,2x3,T*2` or `IITTZSL`.
///
/// ```
/// use tetris_packing::{Budget, PieceSet, Puzzle};
///
/// let any_three = "pentominoes".parse::<PieceSet>()?.optional(true);
/// let puzzle = Puzzle::new("3x5".parse()?, &any_three)?;
/// assert_eq!(puzzle.count_within(&Budget::new())?.raw, 28);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceSet {
    pub(crate) pieces: Vec<SetPiece>,
    pub(crate) copies: Copies,
    is_optional: bool,
    pub(crate) leaves_gaps: bool,
}

impl PieceSet {
    /// The named sets. The pieces of all but the one-sided set may turn over.
    pub const NAMES: &[&str] = limits::SET_NAMES;
    /// The most entries in a list or a file of drawings.
    pub const MAX_KINDS: usize = limits::MAX_KINDS;
    /// The most cells in a piece.
    pub const MAX_CELLS: usize = limits::MAX_PIECE_CELLS;

    /// Reads pieces drawn with `#` or a letter each, perhaps under a name that has a count, as `Bar x2` does.
    /// They may also be nested lists of 0 and 1, or of coordinates. They do not flip.
    ///
    /// # Errors
    /// If a piece is ragged, empty, disconnected or too large, or could be read in two ways.
    pub fn from_drawings(text: &str) -> Result<Self, InputError> {
        let drawn = |it: &Drawing<'_>| Ok((own_letter(it), drawing::solid(it)?, it.copies));
        let read = match data::is_data(text) {
            true => data::read(text)?,
            false => drawing::read(text, parse_pieces)?
                .iter()
                .map(drawn)
                .collect::<Result<_, InputError>>()?,
        };
        let own_letters = Vec::from_iter(read.iter().filter_map(|(letter, ..)| *letter));
        let is_taken = |spare: &char| own_letters.iter().any(|own| own.eq_ignore_ascii_case(spare));
        // Once the free letters run out, pieces must share.
        let mut spares = ('A'..='Z').filter(|spare| !is_taken(spare)).chain(('A'..='Z').cycle());
        let piece = |(own, shape, count): data::Read| {
            let letter = own.or_else(|| spares.next()).unwrap_or('#');
            SetPiece { count, ..SetPiece::new(letter, shape) }
        };
        Self::new(read.into_iter().map(piece).collect())
    }

    pub(crate) fn new(pieces: Vec<SetPiece>) -> Result<Self, InputError> {
        let is_too_large = |piece: &SetPiece| piece.shape.cells().len() > Self::MAX_CELLS;
        if pieces.len() > Self::MAX_KINDS || pieces.iter().any(is_too_large) {
            return Err(InputError::TooManyPieces);
        }
        Ok(Self { pieces, copies: Copies::Exactly(1), is_optional: false, leaves_gaps: false })
    }

    /// Adds the pieces of another set, which keep whether they flip.
    ///
    /// # Errors
    /// If there are then too many.
    pub fn and(self, other: Self) -> Result<Self, InputError> {
        let both = Self::new([self.pieces, other.pieces].concat())?;
        Ok(Self { pieces: both.pieces, ..self })
    }

    /// Sets how many times the whole set is used.
    pub fn copies(self, copies: Copies) -> Self {
        Self { copies, ..self }
    }

    /// Sets whether pieces may turn over in a flat region. In a box they turn in every way.
    pub fn flips(mut self, flips: bool) -> Self {
        for piece in &mut self.pieces {
            piece.flips = flips;
        }
        self
    }

    /// Sets whether a packing may leave pieces out.
    pub fn optional(self, is_optional: bool) -> Self {
        Self { is_optional, ..self }
    }

    /// Sets whether a packing may leave cells of the region open.
    pub fn gaps(self, leaves_gaps: bool) -> Self {
        Self { leaves_gaps, ..self }
    }

    /// For each number of cells, how many pieces of one copy have it.
    pub fn sizes(&self) -> BTreeMap<usize, usize> {
        let mut sizes = BTreeMap::new();
        for piece in &self.pieces {
            *sizes.entry(piece.shape.cells().len()).or_default() += piece.count;
        }
        sizes
    }

    /// The letter of each entry.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.pieces.iter().map(|piece| piece.letter)
    }

    /// The cells of one copy.
    pub(crate) fn volume(&self) -> usize {
        self.pieces.iter().map(|piece| piece.shape.cells().len() * piece.count).sum()
    }

    pub(crate) fn needs_every_piece(&self) -> bool {
        !self.is_optional && self.copies != Copies::Unlimited
    }
}

/// The letter that a piece is named by or drawn in. An X only fills cells, unless it draws the X pentomino.
fn own_letter(drawing: &Drawing<'_>) -> Option<char> {
    const CROSS: [[i16; 3]; 5] = [[1, 0, 0], [0, 1, 0], [1, 1, 0], [2, 1, 0], [1, 2, 0]];
    let named = drawing.name.and_then(|name| match drawing.copies {
        1 => name.parse().ok().filter(char::is_ascii_alphanumeric),
        // The T of `T x2`.
        _ => name.split([' ', ':']).next()?.parse().ok().filter(char::is_ascii_uppercase),
    });
    let is_cross = drawing.cells.iter().map(|cell| cell.at).eq(CROSS);
    let is_letter =
        |symbol: &char| symbol.is_ascii_alphabetic() && (is_cross || !"Xx".contains(*symbol));
    named.or(Some(drawing.cells[0].symbol).filter(is_letter))
}
