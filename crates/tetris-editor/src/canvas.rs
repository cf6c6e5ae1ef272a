//! The board of the solve view, as something to draw on.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use tetris_fumen::Page;
use tetris_geometry::{Block, Grid};
use tetris_notation::{Pattern, PatternForm};

use crate::fault::{Fault, Field, board_in};
use crate::paint::MAX_ROWS;
use tetris_api::for_editor::lines_under;

/// The text of a board, and the rows of it that are to be cleared.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Surface {
    pub(crate) board: String,
    pub(crate) height: Option<NonZeroU32>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Canvas {
    Board {
        width: u16,
        /// The rows to offer.
        height: u32,
        #[serde(serialize_with = "tetris_api::for_editor::rows")]
        rows: Grid,
        /// The height to clear that its text gives.
        written: Option<u32>,
        /// The lines that are left to clear, if their number is settled.
        lines: Option<u32>,
        /// If it is all grey, the shape whose setups build it.
        shape: Option<String>,
        /// None, if a fumen cannot hold it.
        fumen: Option<String>,
    },
    Bad {
        fault: Fault,
    },
}

impl Surface {
    pub(crate) fn canvas(&self) -> Canvas {
        let (written, grid) = match board_in(&self.board).read() {
            Ok(given) => (given.height(), given.grid),
            Err(error) => {
                return Canvas::Bad { fault: Fault::in_board(Field::Board, &self.board, &error) };
            }
        };
        let to_clear = self.height.map(NonZeroU32::get).or(written);
        let is_grey = grid.height() > 0 && grid.blocks().all(|(_, block)| block == Block::Grey);
        Canvas::Board {
            width: grid.width().get(),
            // A free row on top lets the drawing grow.
            height: to_clear.unwrap_or(0).max(grid.height() + 1).clamp(6, MAX_ROWS),
            written,
            lines: to_clear.map(|height| lines_under(height, &grid)),
            shape: is_grey.then(|| grid.to_string().replace('#', "*")),
            fumen: tetris_fumen::encode([Page::new(grid.clone())]).ok(),
            rows: grid,
        }
    }
}

/// `None` if the text is no pattern, or takes more than a moment to read.
pub(crate) fn queues_in_words(text: &str) -> Option<String> {
    const MOST_QUEUES_TO_TRY: usize = 100_000;
    let mut pattern = Pattern::default();
    let mut tries = 0..MOST_QUEUES_TO_TRY;
    pattern.read_as(text, PatternForm::of(text), &mut |_| tries.next().is_some()).ok()?;
    (!pattern.is_empty()).then(|| pattern.in_words())
}
