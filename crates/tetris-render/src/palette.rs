//! The colours of pieces, and of what lies around them.

use std::fmt;
use std::str::FromStr;

use tetris_geometry::{Block, Piece};
use thiserror::Error;

/// A colour. It displays as `#rrggbb`, and `FromStr` reads that or a name such as `red`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub(crate) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour with so many parts in a hundred of another.
    pub(crate) fn mixed(self, other: Self, percent: u16) -> Self {
        let mix =
            |own: u8, other: u8| u16::from(own) * (100 - percent) + u16::from(other) * percent;
        Self([0, 1, 2].map(|channel| (mix(self.0[channel], other.0[channel]) / 100) as u8))
    }

    /// Words that can be read on this colour.
    pub(crate) fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        let is_dark = 3 * red + 6 * green + blue < 800;
        if is_dark { SHINE } else { SHADE }
    }

    /// The shade of a block's lower edge.
    pub(crate) fn darker(self) -> Self {
        Self(self.0.map(|channel| channel - channel / 4))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The colours that have a name.
const NAMED: [(&str, Rgb); 13] = [
    ("red", RED),
    ("orange", ORANGE),
    ("yellow", YELLOW),
    ("green", GREEN),
    ("cyan", CYAN),
    ("blue", BLUE),
    ("purple", Rgb::hex(0x9254de)),
    ("magenta", MAGENTA),
    ("pink", Rgb::hex(0xffa3c8)),
    ("brown", BROWN),
    ("white", WHITE),
    ("grey", SILVER),
    ("black", Rgb::hex(0x33363d)),
];

/// Text that is no colour.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("a colour is six hex digits, as in #ff8800, or one of {}", NAMED.map(|it| it.0).join(", "))]
#[non_exhaustive]
pub struct UnknownColour;

impl FromStr for Rgb {
    type Err = UnknownColour;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_lowercase().replace("gray", "grey");
        let digits = text.strip_prefix('#').unwrap_or(&text);
        let is_hex = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
        let written = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).map(Self::hex);
        let named = NAMED.into_iter().find(|(name, _)| *name == text).map(|(_, colour)| colour);
        written.or(named).ok_or(UnknownColour)
    }
}

/// For words and edges on a piece, and for its shaded side.
pub(crate) const SHADE: Rgb = Rgb::hex(0x12151c);
/// For the side of a piece that is lit.
pub(crate) const SHINE: Rgb = Rgb::hex(0xffffff);
pub(crate) const GREY_BLOCK: Rgb = Rgb::hex(0x69707e);

const RED: Rgb = Rgb::hex(0xf04a4a);
const ORANGE: Rgb = Rgb::hex(0xff9a2e);
const YELLOW: Rgb = Rgb::hex(0xffd93b);
const GREEN: Rgb = Rgb::hex(0x4fd05a);
const CYAN: Rgb = Rgb::hex(0x35d6ea);
const BLUE: Rgb = Rgb::hex(0x4472f5);
const MAGENTA: Rgb = Rgb::hex(0xd94fdc);
const BROWN: Rgb = Rgb::hex(0xa8692f);
pub(crate) const WHITE: Rgb = Rgb::hex(0xeeeeee);
pub(crate) const SILVER: Rgb = Rgb::hex(0xb0b0b0);

/// A colour for each piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Palette {
    /// Vadim Gerasimov's original Tetris.
    Gerasimov,
    /// Microsoft Tetris.
    Microsoft,
    /// Tetris The Grand Master.
    GrandMaster,
    /// The New Tetris.
    NewTetris,
    /// Tetris DS.
    #[default]
    Ds,
    /// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
    ColourBlind,
}

impl Palette {
    /// Every palette.
    pub const ALL: &[Self] = &[
        Self::Gerasimov,
        Self::Microsoft,
        Self::GrandMaster,
        Self::NewTetris,
        Self::Ds,
        Self::ColourBlind,
    ];

    /// The name that `FromStr` reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gerasimov => "gerasimov",
            Self::Microsoft => "microsoft",
            Self::GrandMaster => "grand-master",
            Self::NewTetris => "new-tetris",
            Self::Ds => "ds",
            Self::ColourBlind => "colour-blind",
        }
    }

    /// The colour of a block.
    pub fn colour(self, block: Block) -> Rgb {
        let Block::Piece(piece) = block else { return GREY_BLOCK };
        // In the order I, O, T, L, J, Z, S.
        let colours = match self {
            Self::Gerasimov => [RED, BLUE, BROWN, MAGENTA, WHITE, CYAN, GREEN],
            Self::Microsoft => [RED, CYAN, SILVER, YELLOW, MAGENTA, GREEN, BLUE],
            Self::GrandMaster => [RED, YELLOW, CYAN, ORANGE, BLUE, GREEN, MAGENTA],
            Self::NewTetris => [CYAN, WHITE, YELLOW, MAGENTA, BLUE, RED, GREEN],
            Self::Ds => [CYAN, YELLOW, MAGENTA, ORANGE, BLUE, RED, GREEN],
            Self::ColourBlind => {
                [0x56b4e9, 0xf0e442, 0xcc79a7, 0xe69f00, 0x0072b2, 0xd55e00, 0x009e73].map(Rgb::hex)
            }
        };
        colours[piece.index()]
    }

    /// The colour of a puzzle's piece. The seven letters keep theirs, and the others get shades of them.
    pub(crate) fn colour_of_letter(self, capital: char) -> Rgb {
        // The pentominoes' and tetracubes' letters come first, so that they differ the most.
        const SYMBOLS: &str = "IOTLJZSFNPUVWXYBDACEGHKMQR1234567890";
        let place = SYMBOLS.find(capital).unwrap_or(0);
        let of_piece = |index: usize| self.colour(Block::Piece(Piece::ALL[index % 7]));
        match place / 7 {
            0 => of_piece(place),
            1 => of_piece(place).mixed(SHINE, 55),
            2 => of_piece(place + 1).mixed(SHADE, 35),
            3 => of_piece(place).mixed(of_piece(place + 1), 50),
            _ => of_piece(place).mixed(of_piece(place + 3), 50),
        }
    }
}

impl fmt::Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// No palette has that name.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the palettes are {}", Vec::from_iter(Palette::ALL.iter().map(|it| it.name())).join(", "))]
#[non_exhaustive]
pub struct UnknownPalette;

impl FromStr for Palette {
    type Err = UnknownPalette;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.iter().copied().find(|palette| palette.name() == name).ok_or(UnknownPalette)
    }
}
