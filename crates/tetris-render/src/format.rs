//! The kinds of picture, and the choice among them.

use std::io::Write;

use crate::panel::Subject;
use crate::{Clip, RenderError, Sheet, Style, html, svg, text};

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
        write(Subject::Game(self), format, style, out)
    }
}

impl Sheet {
    /// Draws the sheet. It writes in small parts, so give it a buffered writer.
    ///
    /// # Errors
    /// If the picture would pass a limit, in which case nothing is written, or if writing fails.
    pub fn write(
        &self,
        format: Format,
        style: &Style,
        out: &mut dyn Write,
    ) -> Result<(), RenderError> {
        write(Subject::Sheet(self), format, style, out)
    }
}

fn write(
    subject: Subject<'_>,
    format: Format,
    style: &Style,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    match (format, subject) {
        (Format::Text, _) => text::write(subject, style, None, out),
        (Format::ColourText, _) => text::write(subject, style, Some(style.theme.palette), out),
        (Format::Svg, _) => svg::write(subject, style, out),
        #[cfg(feature = "png")]
        (Format::Png, _) => crate::png::write(subject, style, out),
        #[cfg(feature = "gif")]
        (Format::Gif, Subject::Game(clip)) => crate::animation::write(clip, style, out),
        #[cfg(feature = "gif")]
        (Format::Gif, Subject::Sheet(sheet)) => crate::animation::write_sheet(sheet, style, out),
        (Format::Html, Subject::Game(clip)) => html::write(clip, style, out),
        (Format::Html, Subject::Sheet(sheet)) => html::write_sheet(sheet, style, out),
    }
}
