//! The seven pieces and their four turns.

use alloc::string::String;
use core::{error::Error, fmt, str::FromStr};

/// One of the seven tetrominoes.
///
/// ```
/// use tetris_geometry::{Piece, Turns};
///
/// let piece: Piece = "s".parse()?;
/// assert_eq!(piece, Piece::S);
/// assert_eq!(piece.distinct_turns(), [Turns::Zero, Turns::One]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    /// `####`
    I,
    /// `##/##`
    O,
    /// `###/.#.`
    T,
    /// `###/#..`
    L,
    /// `###/..#`
    J,
    /// `##./.##`
    Z,
    /// `.##/##.`
    S,
}

impl Piece {
    /// Every piece, in the order of [`Piece::index`].
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::L, Self::J, Self::Z, Self::S];

    /// The position in [`Piece::ALL`], for tables.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its mirror image: L and J swap, and so do S and Z.
    pub const fn mirrored(self) -> Self {
        match self {
            Self::L => Self::J,
            Self::J => Self::L,
            Self::S => Self::Z,
            Self::Z => Self::S,
            symmetric => symmetric,
        }
    }

    /// The upper-case letter.
    pub const fn letter(self) -> char {
        b"IOTLJZS"[self.index()] as char
    }

    /// The letters of some pieces, such as `TIO`.
    pub fn letters(pieces: &[Self]) -> String {
        pieces.iter().map(|piece| piece.letter()).collect()
    }

    /// The piece with this letter, in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        let mut index = 0;
        while index < Self::ALL.len() {
            if Self::ALL[index].letter() == letter.to_ascii_uppercase() {
                return Some(Self::ALL[index]);
            }
            index += 1;
        }
        None
    }
}

/// From a letter in either case.
impl TryFrom<char> for Piece {
    type Error = ParsePieceError;

    fn try_from(letter: char) -> Result<Self, Self::Error> {
        Self::from_letter(letter).ok_or(ParsePieceError)
    }
}

impl From<Piece> for char {
    fn from(piece: Piece) -> Self {
        piece.letter()
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl FromStr for Piece {
    type Err = ParsePieceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().and_then(Self::from_letter).ok_or(ParsePieceError)
    }
}

/// The text is not a piece's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParsePieceError;

impl fmt::Display for ParsePieceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a piece is one of I, O, T, L, J, Z and S")
    }
}

impl Error for ParsePieceError {}

/// Clockwise quarter turns from a piece's base shape.
///
/// ```
/// use tetris_geometry::{Piece, Turns};
///
/// assert_eq!(Turns::try_from('2')?, Turns::Two);
/// assert_eq!(Piece::T.shape(Turns::Two).to_grid().to_string(), ".T./TTT");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Turns {
    /// The base shape.
    Zero,
    /// A quarter turn.
    One,
    /// A half turn.
    Two,
    /// Three quarter turns.
    Three,
}

impl Turns {
    /// Every number of turns, ascending.
    pub const ALL: [Self; 4] = [Self::Zero, Self::One, Self::Two, Self::Three];

    /// The number of quarter turns, 0 to 3.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The turns written as this digit.
    #[inline]
    pub const fn from_digit(digit: char) -> Option<Self> {
        match digit {
            '0' => Some(Self::Zero),
            '1' => Some(Self::One),
            '2' => Some(Self::Two),
            '3' => Some(Self::Three),
            _ => None,
        }
    }
}

/// From a digit.
impl TryFrom<char> for Turns {
    type Error = ParseTurnsError;

    fn try_from(digit: char) -> Result<Self, Self::Error> {
        Self::from_digit(digit).ok_or(ParseTurnsError)
    }
}

/// From a number of quarter turns.
impl TryFrom<usize> for Turns {
    type Error = ParseTurnsError;

    fn try_from(quarters: usize) -> Result<Self, Self::Error> {
        Self::ALL.get(quarters).copied().ok_or(ParseTurnsError)
    }
}

/// From a number of quarter turns.
impl TryFrom<u8> for Turns {
    type Error = ParseTurnsError;

    fn try_from(quarters: u8) -> Result<Self, Self::Error> {
        usize::from(quarters).try_into()
    }
}

impl fmt::Display for Turns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

impl FromStr for Turns {
    type Err = ParseTurnsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().and_then(Self::from_digit).ok_or(ParseTurnsError)
    }
}

/// The text is not a number of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseTurnsError;

impl fmt::Display for ParseTurnsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the number of turns is 0, 1, 2 or 3")
    }
}

impl Error for ParseTurnsError {}
