use std::io::Write;
use std::ops::Range;

use crate::{Clip, Palette, RenderError, html, svg, text};

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Piece letters in a frame.
    Text,
    /// The same, with the colour codes of a terminal.
    ColourText,
    /// A vector image.
    Svg,
    /// An image.
    #[cfg(feature = "png")]
    Png,
    /// An animation in which pieces fall and rows flash.
    #[cfg(feature = "gif")]
    Gif,
    /// One page that replays the game with no network.
    Html,
}

/// How to draw.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// The colours.
    pub palette: Palette,
    /// The rows to draw. Without them a still has all, and an animation follows the play.
    pub rows: Option<Range<u32>>,
    /// Whether a still shows each move instead of the final board.
    pub steps: bool,
}

impl Clip {
    /// Draws the clip. It writes in small parts, so give it a buffered writer.
    ///
    /// # Errors
    /// If the picture would pass a limit, in which case nothing is written, or if writing fails.
    pub fn write(
        &self,
        format: Format,
        style: &Style,
        out: &mut dyn Write,
    ) -> Result<(), RenderError> {
        self.check_range()?;
        match format {
            Format::Text => text::write(self, style, None, out),
            Format::ColourText => text::write(self, style, Some(style.palette), out),
            Format::Svg => svg::write(self, style, out),
            #[cfg(feature = "png")]
            Format::Png => crate::raster::write_png(self, style, out),
            #[cfg(feature = "gif")]
            Format::Gif => crate::animation::write(self, style, out),
            Format::Html => html::write(self, style, out),
        }
    }
}
