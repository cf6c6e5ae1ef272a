//! Only the requests that the page sends. A program that answers no others is smaller, which matters
//! to a browser.

use serde::Deserialize;

use crate::ask;
use crate::error::Error;
use crate::host::Host;
use crate::job::{Command, Commands};
use crate::print::Format;
use crate::request::{Chance, Cover, Guide, Score, Setups, Solutions, reading};

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase", expecting = "an object with a command")]
enum Request {
    Chance(Chance),
    Solutions(Solutions),
    Score(Score),
    Cover(Cover),
    Setups(Setups),
    Guide(Guide),
}

impl Commands for Request {
    fn command(&self) -> &dyn Command {
        match self {
            Self::Chance(request) => request,
            Self::Solutions(request) => request,
            Self::Score(request) => request,
            Self::Cover(request) => request,
            Self::Setups(request) => request,
            Self::Guide(request) => request,
        }
    }
}

/// As [`ask::wrapped`], for only the commands `chance`, `solutions`, `score`, `cover`, `setups` and `guide`.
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
