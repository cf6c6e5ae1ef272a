//! Why the page's editor refuses a request.

use tetris_fumen::FumenError;
use tetris_render::{RenderError, UnknownPalette};
use tetris_search::GaveUp;
use thiserror::Error;

use tetris_api::for_editor::refused;

/// Why a request of the page was refused. A fault in the user's text is no refusal, but a reply.
#[derive(Debug, Error)]
pub(crate) enum PageError {
    /// The request passes [`MAX_REQUEST_BYTES`](crate::MAX_REQUEST_BYTES).
    #[error("This is more than the page takes (256 KiB). Use the tetris command.")]
    TooLong,
    /// There is no such palette.
    #[error(transparent)]
    Palette(#[from] UnknownPalette),
    /// There is no such format.
    #[error("the formats are svg, png, gif, html and fumen")]
    Format,
    /// The user's text is in no state for this, for the given reason.
    #[error("{0}")]
    Text(String),
    /// The picture passes a limit.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// A fumen cannot hold the game.
    #[error(transparent)]
    Fumen(#[from] FumenError),
    /// The budget ran out.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    /// The JSON is malformed. The page makes it from a link, and its details would help no visitor.
    #[error("This link is damaged. Start again, or open the page anew.")]
    Json(#[from] serde_json::Error),
}

impl From<PageError> for tetris_api::Error {
    fn from(error: PageError) -> Self {
        match error {
            PageError::GaveUp(why) => why.into(),
            other => refused(other),
        }
    }
}
