//! All the colours of one picture.

use tetris_geometry::Block;

use crate::palette::{GREY_BLOCK, SHADE, SHINE, SILVER, WHITE};
use crate::{Palette, Rgb};

/// The colours of the pieces, and of what lies around them. A [`Palette`] makes a dark one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Theme {
    /// The colours of the pieces.
    pub palette: Palette,
    /// Whether the background is white, as on a slide or on paper.
    pub is_light: bool,
    /// The pieces of a puzzle that have their own colours, by their symbols.
    pub own_colours: Vec<(char, Rgb)>,
}

impl From<Palette> for Theme {
    fn from(palette: Palette) -> Self {
        Self { palette, ..Self::default() }
    }
}

impl Theme {
    pub(crate) fn ground(&self) -> Rgb {
        if self.is_light { SHINE } else { SHADE }
    }

    /// For outlines, full rows and labels.
    pub(crate) fn highlight(&self) -> Rgb {
        if self.is_light { SHADE } else { SHINE }
    }

    pub(crate) fn empty(&self) -> Rgb {
        Rgb::hex(if self.is_light { 0xeceef3 } else { 0x1f2430 })
    }

    /// For captions.
    pub(crate) fn ink(&self) -> Rgb {
        Rgb::hex(if self.is_light { 0x2a303c } else { 0xc9cfdb })
    }

    pub(crate) fn colour(&self, block: Block) -> Rgb {
        self.in_sight(self.palette.colour(block))
    }

    /// A second copy has its letter in lower case, and a duller shade of its colour.
    pub(crate) fn colour_of_symbol(&self, symbol: char) -> Rgb {
        let own =
            |symbol: char| self.own_colours.iter().rfind(|own| own.0 == symbol).map(|it| it.1);
        let capital = symbol.to_ascii_uppercase();
        let of_letter = own(capital).or(own(symbol.to_ascii_lowercase()));
        let colour = of_letter.unwrap_or(self.in_sight(self.palette.colour_of_letter(capital)));
        let shade = if symbol == capital { colour } else { colour.mixed(GREY_BLOCK, 40) };
        own(symbol).unwrap_or(shade)
    }

    /// Two palettes have a white piece, which would vanish on white.
    fn in_sight(&self, colour: Rgb) -> Rgb {
        if self.is_light && colour == WHITE { SILVER } else { colour }
    }
}
