//! The options that draw a game.

use serde::{Deserialize, Serialize};

use crate::error::{Result, ensure};
use crate::print::{Format, Look};
use crate::request::values::{Span, Spelt};

/// How to draw a game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct PictureOptions {
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, None)))]
    pub format: Option<Format>,
    /// Draw each move, with its landing place and cleared rows
    #[cfg_attr(feature = "clap", arg(long))]
    pub steps: bool,
    /// Draw only these rows, from 0 at the floor: 0-19, or 100- for the rest
    #[cfg_attr(feature = "clap", arg(long, value_name = "RANGE"))]
    pub rows: Option<Spelt<Span>>,
    /// Draw only these moves, from 1: 20-40, or 20- for the rest
    #[cfg_attr(feature = "clap", arg(long = "moves", value_name = "RANGE"))]
    // The key `moves` holds a game.
    pub move_range: Option<Spelt<Span>>,
}

impl PictureOptions {
    /// The forms that a game can take.
    pub const FORMATS: &[Format] = Format::GAME;

    pub(crate) fn look(&self, usual: Format) -> Result<Look> {
        let plain = Look::new(self.format.unwrap_or(usual), Self::FORMATS)?;
        ensure(
            plain.format != Format::Fumen || self.rows.is_none(),
            "a fumen holds the whole field, so --rows does not apply",
        )?;
        let row = |row: u64| u32::try_from(row).unwrap_or(u32::MAX);
        let rows = self.rows.as_ref().map(|span| {
            let Span(rows) = span.value();
            row(*rows.start())..row(rows.end().saturating_add(1))
        });
        let mut look = Look { steps: self.steps, rows, ..plain };
        if let Some(span) = &self.move_range {
            look.moves = span.value().0.clone();
        }
        Ok(look)
    }

    /// For games that are shown to explain how their pieces lie.
    pub(crate) fn look_with_outlines(&self, usual: Format) -> Result<Look> {
        let look = self.look(usual)?;
        let is_image = matches!(look.format, Format::Svg | Format::Png | Format::Gif);
        Ok(Look { outlines_pieces: is_image, ..look })
    }

    /// For games that end on an empty board.
    pub(crate) fn look_for_clears(&self, usual: Format) -> Result<Look> {
        Ok(Look { games_end_empty: true, ..self.look(usual)? })
    }
}
