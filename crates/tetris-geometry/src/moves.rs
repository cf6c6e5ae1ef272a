//! A move, a list of moves, and their text.

use core::{error::Error, fmt, str::FromStr};

use crate::{Cell, Piece, Shape, Turns, Width};

/// A piece, its turns and where it goes: `T24`, or `T24@1` with a row.
///
/// A move need not be legal. That depends on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The piece to play.
    pub piece: Piece,
    /// Its clockwise quarter turns.
    pub turns: Turns,
    /// The column of the left edge of its bounding box.
    pub column: u16,
    /// The row of the bottom of its bounding box, or `None` for a hard drop.
    pub row: Option<u32>,
}

impl Move {
    /// A hard drop.
    pub const fn new(piece: Piece, turns: Turns, column: u16) -> Self {
        Self { piece, turns, column, row: None }
    }

    /// The same piece, steered to `row`.
    pub const fn at_row(self, row: u32) -> Self {
        Self { row: Some(row), ..self }
    }

    /// The same piece, dropped straight down.
    pub const fn dropped(self) -> Self {
        Self { row: None, ..self }
    }

    /// Every hard drop of `piece` between the walls, each shape once, by turns and then by column.
    pub fn drops(piece: Piece, width: Width) -> impl Iterator<Item = Self> {
        piece.distinct_turns().iter().flat_map(move |&turns| {
            let columns = (width.get() + 1).saturating_sub(piece.shape(turns).width());
            (0..columns).map(move |column| Self::new(piece, turns, column))
        })
    }

    /// The turned piece.
    pub const fn shape(self) -> &'static Shape {
        self.piece.shape(self.turns)
    }

    /// The cells covered with the bottom of the bounding box on `row`.
    #[inline]
    pub fn cells(self, row: u32) -> [Cell; 4] {
        self.shape().cells().map(|cell| {
            Cell::new(self.column.saturating_add(cell.column), row.saturating_add(cell.row))
        })
    }
}

impl Move {
    /// Calls `use_text` with the move as it is written.
    #[inline]
    pub(crate) fn with_text<T>(self, use_text: impl FnOnce(&str) -> T) -> T {
        self.with_bytes(|bytes| use_text(str::from_utf8(bytes).unwrap_or_default()))
    }

    /// The same in ASCII. A trace writes millions, so this uses no formatter.
    #[doc(hidden)]
    #[inline]
    pub fn with_bytes<T>(self, use_bytes: impl FnOnce(&[u8]) -> T) -> T {
        // It is filled from its end, since the digits of a number come out last first.
        let mut bytes = [0; "T265535@4294967295".len()];
        let mut start = bytes.len();
        let mut prepend = |byte: u8| {
            start -= 1;
            bytes[start] = byte;
        };
        if let Some(row) = self.row {
            last_digits_first(row, &mut prepend);
            prepend(b'@');
        }
        last_digits_first(self.column.into(), &mut prepend);
        prepend(b'0' + self.turns.index() as u8);
        prepend(self.piece.letter() as u8);
        use_bytes(&bytes[start..])
    }
}

fn last_digits_first(mut number: u32, visit: &mut impl FnMut(u8)) {
    loop {
        visit(b'0' + (number % 10) as u8);
        number /= 10;
        if number == 0 {
            return;
        }
    }
}

/// ```
/// let mv: tetris_geometry::Move = "T24@1".parse()?;
/// assert_eq!(format!("{mv:>7}|{:<5}|", mv.dropped()), "  T24@1|T24  |");
/// # Ok::<(), tetris_geometry::ParseMoveError>(())
/// ```
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_text(|text| f.pad(text))
    }
}

/// Reads one move as it displays, in either case. `tetris-notation` reads lists.
///
/// ```
/// use tetris_geometry::{Move, Piece, Turns};
///
/// assert_eq!("T24@1".parse(), Ok(Move::new(Piece::T, Turns::Two, 4).at_row(1)));
/// assert!("T44".parse::<Move>().is_err());
/// ```
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut symbols = text.chars();
        let piece = symbols.next().and_then(Piece::from_letter).ok_or(ParseMoveError::Piece)?;
        let turns = symbols.next().and_then(Turns::from_digit).ok_or(ParseMoveError::Turns)?;
        let mut numbers = symbols.as_str().splitn(2, '@');
        let column = numbers.next().and_then(digits).ok_or(ParseMoveError::Column)?;
        let row = numbers.next().map(|row| digits(row).ok_or(ParseMoveError::Row)).transpose()?;
        Ok(Self { piece, turns, column, row })
    }
}

/// A number without the `+` that `parse` allows.
fn digits<N: FromStr>(text: &str) -> Option<N> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// The part of a move that is missing or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The letter.
    Piece,
    /// The first digit.
    Turns,
    /// The digits after it.
    Column,
    /// The digits after `@`.
    Row,
}

impl fmt::Display for ParseMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = match self {
            Self::Piece => "a piece (I, O, T, L, J, Z or S)",
            Self::Turns => "the turns (0 to 3) after the piece",
            Self::Column => "a column after the turns",
            Self::Row => "a row after the @",
        };
        write!(f, "expected {expected}, as in T24 or T24@1")
    }
}

impl Error for ParseMoveError {}

/// Displays moves with commas between them: `O00,T24`.
#[derive(Clone, Copy, Debug)]
pub struct MoveList<'a>(pub &'a [Move]);

impl fmt::Display for MoveList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, mv) in self.0.iter().enumerate() {
            write!(f, "{}{mv}", if index == 0 { "" } else { "," })?;
        }
        Ok(())
    }
}
