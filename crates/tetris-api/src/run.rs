//! The one way in.

use crate::answer::Answer;
use crate::error::Result;
use crate::host::Host;
use crate::job::{Commands, perform};
use crate::print::Format;
use crate::request::Request;

/// Answers a request. It owns every default, every rule about which options go together, and what
/// a pasted text means.
///
/// A search that reaches a limit is an answer, with [`Status::GaveUp`](crate::Status::GaveUp).
///
/// # Errors
/// If the request is malformed or asks for what cannot be done, or if reading or writing fails.
/// The results before that have been written to the host's output.
pub fn run(request: &Request, host: Host<'_>) -> Result<Answer> {
    perform(request.command(), Format::Text, host)
}
