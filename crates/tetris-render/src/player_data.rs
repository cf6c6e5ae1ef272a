//! A game as the player's script takes it.

use std::io::{self, Write};

use serde::Serialize;
use tetris_engine::Landing;
use tetris_geometry::{Block, Cell, Move, Piece};

use crate::clip::limited_grid;
use crate::{Clip, Palette, RenderError, Style};

/// What `load` in [`PLAYER_JS`](crate::PLAYER_JS) takes.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayerData {
    width: u16,
    peak: u32,
    moves_before: u64,
    lines_before: u64,
    /// The first row to show, and the one after the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<[u32; 2]>,
    colours: Vec<(char, String)>,
    /// The starting board, from the top.
    rows: Vec<String>,
    /// Each comment, with the number of moves before it.
    comments: Vec<(usize, String)>,
    moves: Vec<PlayedMove>,
}

/// A move, its cells, and the rows that it cleared.
#[derive(Clone, Debug, Serialize)]
struct PlayedMove(Move, [Cell; 4], Vec<u32>);

impl PlayedMove {
    fn new(landing: &Landing) -> Self {
        Self(landing.mv(), landing.cells(), landing.cleared().collect())
    }
}

impl Palette {
    /// The symbol of each kind of block, and its colour in CSS.
    #[doc(hidden)]
    pub fn player_colours(self) -> Vec<(char, String)> {
        let blocks = Piece::ALL.map(Block::Piece).into_iter().chain([Block::Grey]);
        blocks.map(|block| (Block::symbol(Some(block)), self.colour(block).to_string())).collect()
    }
}

impl Clip {
    /// The clip for the player.
    ///
    /// # Errors
    /// If the starting board passes [`Clip::MAX_CELLS`].
    #[doc(hidden)]
    pub fn player_data(&self, style: &Style) -> Result<PlayerData, RenderError> {
        let start = limited_grid(self.start(), None)?;
        let kept_lines: u64 = self.landings().iter().map(|it| u64::from(it.lines())).sum();
        Ok(PlayerData {
            width: start.width().get(),
            peak: self.peak(),
            moves_before: self.moves_before(),
            lines_before: self.lines() - kept_lines,
            view: style.rows.as_ref().map(|rows| [rows.start, rows.end]),
            colours: style.theme.palette.player_colours(),
            rows: start.text_rows().collect(),
            comments: self.comments().to_vec(),
            moves: self.landings().iter().map(PlayedMove::new).collect(),
        })
    }
}

pub(crate) fn write_in_script(
    data: &impl Serialize,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let json = serde_json::to_string(data).map_err(io::Error::from)?;
    // Only a `<` can end a script or open a comment in it, and JSON has one only in a string.
    Ok(out.write_all(json.replace('<', "\\u003c").as_bytes())?)
}
