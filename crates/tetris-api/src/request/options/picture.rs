//! The options that draw a game.

use serde::{Deserialize, Serialize};
use tetris_render::Palette;

use crate::error::{Result, ensure};
use crate::print::{Format, Look};
use crate::request::values::{Span, Spelt};

/// How to draw a game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PictureOptions {
    /// One of [`PictureOptions::FORMATS`].
    pub format: Option<Format>,
    /// Draws each move, with its landing place and cleared rows.
    pub steps: bool,
    /// The colours of the pieces.
    pub palette: Option<Spelt<Palette>>,
    /// Draws only these rows, from 0 at the floor.
    pub rows: Option<Spelt<Span>>,
    /// Draws only these moves, from 1. Its flag is `--moves`, but that key holds a game.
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
        let mut look = Look { steps: self.steps, rows, ..with_palette(plain, &self.palette) };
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

pub(crate) fn with_palette(look: Look, palette: &Option<Spelt<Palette>>) -> Look {
    Look { palette: palette.as_ref().map_or(look.palette, |palette| *palette.value()), ..look }
}
