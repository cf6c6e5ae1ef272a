//! Requests and answers as JSON, for a program in any language: `tetris ask`, the page and the
//! ES module.
//!
//! ```
//! use tetris_api::{Host, ask};
//!
//! let reply = ask::wrapped(r#"{"command": "count", "moves": "I00,I04,O08"}"#, Host::new());
//! assert_eq!(reply, r#"{"status":"done","results":[{"moves":3,"lines":1,"height":1}],"notes":[]}"#);
//! ```

use std::io::{Read, Write};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde_json::json;
use serde_json::value::RawValue;
use tetris_notation::lines::lines;
use tetris_replay::{TextError, WholeLines};

use crate::answer::Answer;
use crate::error::{Error, ErrorKind, Result, ensure, refused};
use crate::held::Held;
use crate::host::Host;
use crate::job::{Command, Commands, perform};
use crate::note::Note;
use crate::print::Format;
use crate::report::{Conclusion, Status};
use crate::request::Request;

/// The most bytes in one request. Ten million moves take 40 million.
const LONGEST_LINE: usize = 64 << 20;

/// What [`each_line`] writes for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// The lines that its command prints with `--format json`, as they come, and then any [`Error`].
    Lines,
    /// The one line of [`wrapped`].
    Wrapped,
}

/// Answers a request on each line of `requests`, and flushes each answer before it reads on. Blank
/// lines and `#` comments get none. `on_note` hears the notes that a reply has no room for.
///
/// Returns the worst status, in which a no is one answer among others.
///
/// # Errors
/// If reading or writing fails. A bad request is no error: its answer says what is wrong.
pub fn each_line(
    requests: &mut dyn Read,
    reply: Reply,
    out: &mut dyn Write,
    on_note: &(dyn Fn(Note) + Sync),
) -> Result<Status> {
    let mut worst = Status::Done;
    let mut parts = WholeLines::new(requests, LONGEST_LINE);
    let mut answer = |request: Result<Request>| {
        let status = match reply {
            Reply::Lines => write_lines(request, on_note, out)?,
            Reply::Wrapped => {
                let (status, json) = wrap(request, Host::new());
                writeln!(out, "{json}")?;
                status
            }
        };
        worst = worst.max(if status == Status::No { Status::Done } else { status });
        Ok::<_, Error>(out.flush()?)
    };
    loop {
        match parts.next_bytes() {
            Ok(None) => return Ok(worst),
            Ok(Some(part)) => {
                let part = String::from_utf8_lossy(&part);
                for line in lines(&part).filter(|line| !line.content().is_empty()) {
                    answer(match line.text.contains('\0') {
                        true => Err(refused(TextError::Binary)),
                        false => Request::from_json(line.trimmed()),
                    })?;
                }
            }
            Err(TextError::Io(error)) => {
                return Err(refused(error).about("cannot read the requests"));
            }
            Err(too_long) => {
                answer(Err(refused(too_long)))?;
                parts.skip_line()?;
            }
        }
    }
}

fn write_lines(
    request: Result<Request>,
    on_note: &(dyn Fn(Note) + Sync),
    out: &mut dyn Write,
) -> Result<Status> {
    let result =
        request.and_then(|request| as_json(request.command(), Host::new().on_note(on_note), out));
    let status = Status::of(&result);
    match result {
        Ok(_) => {}
        Err(error) if error.kind() == ErrorKind::ClosedPipe => return Err(error),
        Err(error) => writeln!(out, "{}", last_line(&error))?,
    }
    Ok(status)
}

/// Giving up is said as a search says it, so that no one takes it for a mistake of theirs.
fn last_line(error: &Error) -> String {
    match error.kind() {
        ErrorKind::GaveUp => to_json(&Conclusion::gave_up(error)),
        _ => to_json(error),
    }
}

/// Answers a request with one object: its `status` (`done`, `no`, `gave-up` or `error`), its
/// `results` and its `notes`. If it was refused, the keys of the [`Error`] follow.
///
/// A request for another format than JSON has one result, whose `text` is what the command prints.
pub fn wrapped(request: &str, host: Host<'_>) -> String {
    wrap(Request::from_json(request), host).1
}

pub(crate) fn wrap(request: Result<impl Commands>, host: Host<'_>) -> (Status, String) {
    let notes = Mutex::new(Vec::new());
    let keep = |note| notes.lock().unwrap_or_else(PoisonError::into_inner).push(note);
    let mut held = Held::new(&host.budget);
    let result =
        request.and_then(|it| as_json(it.command(), host.shortened().on_note(&keep), &mut held));
    let result = held.explain(result);
    let status = Status::of(&result);

    let mut json = String::from_utf8_lossy(&held.bytes).into_owned();
    // A limit may have cut the last result short.
    json.truncate(json.rfind('\n').map_or(0, |end| end + 1));
    let notes = notes.into_inner().unwrap_or_else(PoisonError::into_inner);
    (status, in_wrapper(status, json, notes, result.err()))
}

/// `json` has a result a line.
pub(crate) fn in_wrapper(
    status: Status,
    mut json: String,
    notes: Vec<Note>,
    mut error: Option<Error>,
) -> String {
    #[derive(Serialize)]
    struct Wrapper<'a> {
        status: Status,
        results: Vec<&'a RawValue>,
        notes: Vec<Note>,
        #[serde(flatten)]
        error: Option<Error>,
    }
    if let Some(why) = error.take_if(|error| error.kind() == ErrorKind::GaveUp) {
        json += &last_line(&why);
    }
    let results = json.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    to_json(&Wrapper { status, results, notes, error })
}

/// Runs a request, and writes lines of JSON whatever its format.
fn as_json(command: &dyn Command, host: Host<'_>, out: &mut dyn Write) -> Result<Answer> {
    let format = command.look(Format::Json)?.format;
    if format == Format::Json {
        return perform(command, host.shortened().preferring(format).writing_to(out));
    }
    ensure(!format.is_binary(), "an image cannot stand in a line of JSON; ask for svg")?;
    let mut held = Held::new(&host.budget);
    let result = perform(command, host.shortened().preferring(format).writing_to(&mut held));
    let answer = held.explain(result)?;
    writeln!(out, "{}", json!({ "text": String::from_utf8_lossy(&held.bytes) }))?;
    Ok(answer)
}

/// Answers a request with a file to save: its format, and what the command would write. The
/// format is JSON unless the request names another.
///
/// # Errors
/// As [`run`](crate::run).
pub fn file(request: &Request, host: Host<'_>) -> Result<(Format, Vec<u8>)> {
    file_of(request.command(), host)
}

pub(crate) fn file_of(command: &dyn Command, host: Host<'_>) -> Result<(Format, Vec<u8>)> {
    let mut held = Held::new(&host.budget);
    let result = perform(command, host.shortened().preferring(Format::Json).writing_to(&mut held));
    Ok((held.explain(result)?.look.format, held.bytes))
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only strings as keys")
}
