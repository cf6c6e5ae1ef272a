//! What the web page's script asks for.

mod game;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tetris_fumen::FumenError;
use tetris_geometry::{Grid, Piece, Turns};
use tetris_render::{Format, Palette, RenderError, Style, UnknownPalette};
use thiserror::Error;

use self::game::{Fault, Played, play};
use crate::games::to_fumen;

/// What the page needs before it can draw its controls.
#[derive(Clone, Debug, Serialize)]
pub struct Setup {
    shapes: BTreeMap<Piece, [Grid; 4]>,
    palettes: Vec<&'static str>,
    palette: &'static str,
}

/// The shapes and the palettes.
pub fn setup() -> Setup {
    let pictures = |piece: Piece| (piece, Turns::ALL.map(|turns| piece.shape(turns).to_grid()));
    Setup {
        shapes: BTreeMap::from(Piece::ALL.map(pictures)),
        palettes: Palette::ALL.iter().map(|palette| palette.name()).collect(),
        palette: Palette::default().name(),
    }
}

/// What the user has typed and chosen.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Form {
    moves: String,
    board: String,
    palette: Option<String>,
}

/// A game for the player, up to its first fault.
#[derive(Serialize)]
pub struct Replayed {
    fault: Option<Fault>,
    notes: Vec<String>,
    game: Box<RawValue>,
}

/// A file to save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Download {
    /// Its media type.
    pub kind: &'static str,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// Why a request of the page was refused.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum PageError {
    /// There is no such palette.
    #[error(transparent)]
    Palette(#[from] UnknownPalette),
    /// There is no such format.
    #[error("the formats are svg, png, gif, html and fumen")]
    Format,
    /// The game to export has this fault.
    #[error("{0}")]
    Game(String),
    /// The picture passes a limit.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// A fumen cannot hold the game.
    #[error(transparent)]
    Fumen(#[from] FumenError),
    /// The JSON is malformed.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

impl Form {
    /// Plays the game. A fault in the user's text is part of the result.
    ///
    /// # Errors
    /// If there is no such palette, or the game is too large to draw.
    pub fn replay(&self) -> Result<Replayed, PageError> {
        let style = self.style()?;
        let Played { clip, fault, notes } = play(&self.moves, &self.board);
        let mut game = Vec::new();
        clip.write_player_data(&style, &mut game)?;
        Ok(Replayed { fault, notes, game: serde_json::from_slice(&game)? })
    }

    /// The game as a file in the format of this name.
    ///
    /// # Errors
    /// If the game has a fault, or the format is unknown or cannot hold it.
    pub fn export(&self, format: &str) -> Result<Download, PageError> {
        let style = self.style()?;
        let Played { clip, fault, .. } = play(&self.moves, &self.board);
        if let Some(fault) = fault {
            return Err(PageError::Game(fault.message));
        }
        let (kind, format) = match format {
            "svg" => ("image/svg+xml", Format::Svg),
            #[cfg(feature = "images")]
            "png" => ("image/png", Format::Png),
            #[cfg(feature = "images")]
            "gif" => ("image/gif", Format::Gif),
            "html" => ("text/html; charset=utf-8", Format::Html),
            "fumen" => return Ok(Download { kind: "text/plain", bytes: to_fumen(&clip)?.into() }),
            _ => return Err(PageError::Format),
        };
        let mut bytes = Vec::new();
        clip.write(format, &style, &mut bytes)?;
        Ok(Download { kind, bytes })
    }

    fn style(&self) -> Result<Style, UnknownPalette> {
        let mut style = Style::default();
        if let Some(name) = &self.palette {
            style.palette = name.parse()?;
        }
        Ok(style)
    }
}
