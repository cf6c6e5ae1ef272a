//! The board of the solve view, as something to draw on.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use tetris_geometry::Grid;

use super::fault::{Fault, board_in};
use super::paint::MAX_ROWS;
use crate::{Context, json};

/// The text of a board, and the rows of it that are to be cleared.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Surface {
    pub(super) board: String,
    pub(super) height: Option<NonZeroU32>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Canvas {
    Board {
        width: u16,
        /// The rows to offer.
        height: u32,
        #[serde(serialize_with = "json::rows")]
        rows: Grid,
    },
    Bad {
        fault: Fault,
    },
}

impl Surface {
    pub(super) fn canvas(&self) -> Canvas {
        match board_in(&self.board).read(&Context::default()) {
            Ok(given) => {
                let to_clear = self.height.map(NonZeroU32::get).or(given.height).unwrap_or(0);
                // A free row on top lets the drawing grow.
                let height = to_clear.max(given.grid.height() + 1).clamp(6, MAX_ROWS);
                Canvas::Board { width: given.grid.width().get(), height, rows: given.grid }
            }
            Err(error) => Canvas::Bad { fault: Fault::in_board(&self.board, &error) },
        }
    }
}
