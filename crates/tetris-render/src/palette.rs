//! The colours of pieces, and of what lies around them.

use std::fmt;
use std::str::FromStr;

use tetris_geometry::{Block, Piece};
use thiserror::Error;

/// A colour. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour with so many parts in a hundred of another.
    pub(crate) fn mixed(self, other: Self, percent: u16) -> Self {
        let mix =
            |own: u8, other: u8| u16::from(own) * (100 - percent) + u16::from(other) * percent;
        Self([0, 1, 2].map(|channel| (mix(self.0[channel], other.0[channel]) / 100) as u8))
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

// The ground is dark in every palette, since two of them have a white piece.
pub(crate) const GROUND: Rgb = Rgb::hex(0x12151c);
pub(crate) const EMPTY: Rgb = Rgb::hex(0x1f2430);
pub(crate) const FLASH: Rgb = Rgb::hex(0xffffff);
pub(crate) const INK: Rgb = Rgb::hex(0xc9cfdb);
pub(crate) const GREY_BLOCK: Rgb = Rgb::hex(0x69707e);

const RED: Rgb = Rgb::hex(0xf04a4a);
const ORANGE: Rgb = Rgb::hex(0xff9a2e);
const YELLOW: Rgb = Rgb::hex(0xffd93b);
const GREEN: Rgb = Rgb::hex(0x4fd05a);
const CYAN: Rgb = Rgb::hex(0x35d6ea);
const BLUE: Rgb = Rgb::hex(0x4472f5);
const MAGENTA: Rgb = Rgb::hex(0xd94fdc);
const BROWN: Rgb = Rgb::hex(0xa8692f);
const WHITE: Rgb = Rgb::hex(0xeeeeee);
const SILVER: Rgb = Rgb::hex(0xb0b0b0);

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
    pub(crate) fn colour_of_symbol(self, symbol: char) -> Rgb {
        // The pentominoes' and tetracubes' letters come first, so that they differ the most.
        const SYMBOLS: &str = "IOTLJZSFNPUVWXYBDACEGHKMQR1234567890";
        let place = SYMBOLS.find(symbol.to_ascii_uppercase()).unwrap_or(0);
        let of_piece = |index: usize| self.colour(Block::Piece(Piece::ALL[index % 7]));
        let colour = match place / 7 {
            0 => of_piece(place),
            1 => of_piece(place).mixed(FLASH, 55),
            2 => of_piece(place + 1).mixed(GROUND, 35),
            3 => of_piece(place).mixed(of_piece(place + 1), 50),
            _ => of_piece(place).mixed(of_piece(place + 3), 50),
        };
        if symbol.is_lowercase() { colour.mixed(GREY_BLOCK, 40) } else { colour }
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
