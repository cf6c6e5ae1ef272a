//! What the web page's script asks for. The local server and the browser's worker both call [`answer`].
//!
//! ```
//! use tetris_api::{Context, page};
//!
//! let reply = page::answer("export/fumen", r#"{"moves": ""}"#, &Context::default())?;
//! assert_eq!(reply.bytes, b"v115@vhAAgH");
//! # Ok::<(), page::PageError>(())
//! ```

mod edit;
mod export;
mod fault;
mod game;
mod paint;
mod replay;
mod setup;
mod study;
mod written;

use serde::Serialize;
use serde_json::from_str;
use tetris_fumen::FumenError;
use tetris_render::{RenderError, UnknownPalette};
use tetris_search::GaveUp;
use thiserror::Error;

use self::edit::{Aim, Edit};
use self::paint::Stroke;
use self::replay::Form;
use self::study::Study;
use crate::Context;

/// The most bytes of JSON in a request.
pub const MAX_REQUEST_BYTES: usize = 256 << 10;
/// The memory that one request's searches should be given.
pub const MEMORY: usize = 512 << 20;

/// JSON, or a file to save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// Its media type.
    pub kind: &'static str,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// Why a request of the page was refused. A fault in the user's text is no refusal, but a reply.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum PageError {
    /// There is no such route.
    #[error("there is no such route")]
    Route,
    /// The request passes [`MAX_REQUEST_BYTES`].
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
    /// The JSON is malformed.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

/// Answers the JSON `request` to a route such as `replay`. `docs/page.md` lists them.
///
/// # Errors
/// If the request is malformed, or asks for what cannot be done.
pub fn answer(route: &str, request: &str, context: &Context<'_>) -> Result<Reply, PageError> {
    if request.len() > MAX_REQUEST_BYTES {
        return Err(PageError::TooLong);
    }
    match route.split_once('/').unwrap_or((route, "")) {
        ("setup", "") => json(&setup::setup()),
        ("replay", "") => json(&from_str::<Form>(request)?.replay(context)?),
        ("export", format) => from_str::<Form>(request)?.export(format, context),
        ("drops", "") => json(&from_str::<Aim>(request)?.drops(context)?),
        ("edit", "") => json(&from_str::<Edit>(request)?.apply(context)?),
        ("board", "") => json(&from_str::<Study>(request)?.board()),
        ("paint", "") => json(&from_str::<Stroke>(request)?.apply()?),
        ("study", question) => json(&from_str::<Study>(request)?.ask(question.parse()?, context)),
        _ => Err(PageError::Route),
    }
}

fn json(value: &impl Serialize) -> Result<Reply, PageError> {
    Ok(Reply { kind: "application/json", bytes: serde_json::to_vec(value)? })
}
