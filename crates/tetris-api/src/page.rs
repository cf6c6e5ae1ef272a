//! What the page asks: a few kinds of request, and the routes that are turned into them.
//!
//! ```
//! use tetris_api::{Context, page};
//!
//! let reply = page::answer("export/fumen", r#"{"moves": ""}"#, &Context::default())?;
//! assert_eq!(reply.bytes, b"v115@vhAAgH");
//! # Ok::<(), page::PageError>(())
//! ```

use serde::Deserialize;
use serde_json::{Map, Value, json};
use tetris_fumen::FumenError;
use tetris_render::RenderError;
pub use tetris_render::{PLAYER_CSS, PLAYER_JS};
use tetris_search::GaveUp;

use crate::ask;
use crate::context::Context;
pub use crate::editor::{MAX_REQUEST_BYTES, PageError};
use crate::error::Error;
use crate::host::Host;
use crate::job::{Command, Commands};
use crate::print::Format;
use crate::request::{Chance, Cover, Editor, Score, Setups, Solutions, reading};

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

/// Answers the JSON `request` to a route such as `replay`. `docs/page.md` lists them.
///
/// # Errors
/// If the request is malformed, or asks for what cannot be done.
pub fn answer(route: &str, request: &str, context: &Context<'_>) -> Result<Reply, PageError> {
    const FORM: [&str; 4] = ["moves", "board", "movement", "palette"];
    if request.len() > MAX_REQUEST_BYTES {
        return Err(PageError::TooLong);
    }
    let host = Host::new().within(context.budget.clone());
    let with_form = |keys: &[&'static str]| [&FORM, keys].concat();
    let (mut task, keys) = match route.split_once('/').unwrap_or((route, "")) {
        ("setup", "") => (json!({ "task": "controls" }), Vec::new()),
        ("replay", "") => (json!({ "task": "replay" }), with_form(&[])),
        ("export", name) => {
            let format: Format = serde_json::from_value(name.into()).or(Err(PageError::Format))?;
            (json!({ "task": "export", "format": format }), with_form(&[]))
        }
        ("drops", "") => (json!({ "task": "drops" }), with_form(&["step", "piece", "turns"])),
        ("edit", "") => (json!({ "task": "edit" }), with_form(&["step", "action"])),
        ("board", "") => (json!({ "task": "board" }), vec!["board", "height"]),
        ("paint", "") => (json!({ "task": "paint" }), vec!["board", "cells", "fills"]),
        ("study", question) => return study(question, request, host),
        _ => return Err(PageError::Route),
    };
    task["command"] = "editor".into();
    let request = translate(task, request, &keys)?;
    let (format, mut bytes) = ask::file_of(request.command(), host).map_err(page_error)?;
    if format.holds_many() {
        // A reply is one result, and has no line break after it.
        bytes.pop();
    }
    Ok(Reply { kind: format.media_type(), bytes })
}

/// `request`, with the values that `body` has for some keys. A route passes over any others.
fn translate(mut request: Value, body: &str, keys: &[&str]) -> Result<Request, PageError> {
    if !keys.is_empty() {
        let body: Map<String, Value> = serde_json::from_str(body)?;
        for (key, value) in body.into_iter().filter(|(key, _)| keys.contains(&key.as_str())) {
            request[key] = value;
        }
    }
    Ok(serde_json::from_str(&request.to_string())?)
}

fn page_error(error: Error) -> PageError {
    error
        .into_cause::<PageError>()
        .or_else(|error| error.into_cause::<RenderError>().map(PageError::from))
        .or_else(|error| error.into_cause::<FumenError>().map(PageError::from))
        .or_else(|error| error.into_cause::<GaveUp>().map(PageError::from))
        .unwrap_or_else(|error| PageError::Text(error.to_string()))
}

/// `study/rate` and `study/saves` are `chance`. `study/solutions` and `study/minimal` are `solutions`.
fn study(question: &str, body: &str, host: Host<'_>) -> Result<Reply, PageError> {
    let mut request = match question {
        "rate" => json!({ "command": "chance", "limit": 5040 }),
        "saves" => json!({ "command": "chance", "limit": 0, "saves": true }),
        "solutions" => json!({ "command": "solutions", "limit": 500 }),
        "minimal" => json!({ "command": "solutions", "limit": 500, "minimal": true }),
        _ => return Err(PageError::Route),
    };
    request["captions"] = true.into();
    request["movement"] = "hard".into();
    request["pattern"] = "".into();
    let keys = ["board", "pattern", "hold", "height", "movement"];
    let mut request = translate(request, body, &keys)?;
    if let Request::Chance(Chance { board, .. }) | Request::Solutions(Solutions { board, .. }) =
        &mut request
    {
        board.board.take_if(|text| text.trim().is_empty());
    }
    let answer: Value = serde_json::from_str(&ask::wrap(Ok(request), host).1)?;

    let mut reply = finding(question, &answer);
    let notes = answer["notes"].as_array().into_iter().flatten();
    let notes = notes.filter_map(|note| note["text"].as_str());
    reply["notes"] = notes.map(|text| format!("Note: {text}.")).collect();
    Ok(Reply { kind: Format::Json.media_type(), bytes: reply.to_string().into() })
}

/// The keys that a study's route has for a wrapped answer.
fn finding(question: &str, answer: &Value) -> Value {
    if let Some(mut message) = answer["error"].as_str() {
        let field = answer["key"].as_str().unwrap_or("board");
        if field == "pattern" && answer.get("line").is_none() {
            message = "type a queue, such as IIOOO, or a pattern";
        }
        let mark = answer.get("line").map(|line| [line, &answer["column"], &answer["length"]]);
        let help = &answer["help"];
        return json!({ "fault": { "field": field, "message": message, "help": help, "mark": mark } });
    }
    let result = &answer["results"][0];
    let Some(captions) = result.get("captions") else { return result.clone() };
    match question {
        "rate" => json!({
            "solvable": result["solvable"],
            "total": result["total"],
            "rate": captions["rate"],
            "failing": result["failing"],
        }),
        "saves" => json!({ "saves": captions["saves"] }),
        _ => {
            let mut list = captions.clone();
            let solutions = list["solutions"].as_array_mut().into_iter().flatten();
            for (index, solution) in solutions.enumerate() {
                for key in ["rows", "pieces", "moves"] {
                    solution[key] = result["solutions"][index][key].clone();
                }
            }
            list
        }
    }
}
