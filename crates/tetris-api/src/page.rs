//! What the page asks: a few kinds of request.

use serde::Deserialize;
pub use tetris_render::{PLAYER_CSS, PLAYER_JS};

use crate::ask;
pub use crate::editor::MAX_REQUEST_BYTES;
use crate::error::Error;
use crate::host::Host;
use crate::job::{Command, Commands};
use crate::print::Format;
use crate::request::{Chance, Cover, Editor, Score, Setups, Solutions, reading};

/// The memory that one request's searches should be given.
pub const MEMORY: usize = 512 << 20;

/// The kinds of [`Request`](crate::Request) that the page sends. A program that answers only these
/// is smaller, which matters to a browser.
#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase", expecting = "an object with a command")]
enum Request {
    Editor(Editor),
    Chance(Chance),
    Solutions(Solutions),
    Score(Score),
    Cover(Cover),
    Setups(Setups),
}

impl Commands for Request {
    fn command(&self) -> &dyn Command {
        match self {
            Self::Editor(request) => request,
            Self::Chance(request) => request,
            Self::Solutions(request) => request,
            Self::Score(request) => request,
            Self::Cover(request) => request,
            Self::Setups(request) => request,
        }
    }
}

/// As [`ask::wrapped`], for only the commands `editor`, `chance`, `solutions`, `score`, `cover`
/// and `setups`.
pub fn wrapped(request: &str, host: Host<'_>) -> String {
    ask::wrap(reading::from_json::<Request>(request), host).1
}

/// As [`ask::file`], for the commands of [`wrapped`].
///
/// # Errors
/// If the request is malformed or refused.
pub fn file(request: &str, host: Host<'_>) -> Result<(Format, Vec<u8>), Error> {
    ask::file_of(reading::from_json::<Request>(request)?.command(), host)
}
