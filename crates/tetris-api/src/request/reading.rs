//! Reading a request from JSON, with errors that name the key at fault.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, Result};

/// The keys that choose a kind of request.
const TAGS: [&str; 2] = ["command", "problem"];

pub(crate) fn from_json<R: DeserializeOwned>(json: &str) -> Result<R> {
    let rewritten = serde_json::from_str(json)
        .ok()
        .and_then(|mut value| make_numbers_whole(&mut value).then(|| value.to_string()));
    let json = rewritten.as_deref().unwrap_or(json);
    serde_json::from_str(json).map_err(|error| {
        let blamed = serde_json::from_str(json).ok().and_then(|object| blame_a_key::<R>(&object));
        blamed.unwrap_or_else(|| Error::new(error))
    })
}

/// JSON has one kind of number, and some languages write 4 as `4.0`. Returns whether there was such a one.
fn make_numbers_whole(value: &mut Value) -> bool {
    /// Past this, a float may not be the number that was written.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let any = |has_changed, inner| make_numbers_whole(inner) | has_changed;
    match value {
        Value::Array(items) => items.iter_mut().fold(false, any),
        Value::Object(members) => members.values_mut().fold(false, any),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < EXACT);
            whole.map(|whole| *value = (whole as i64).into()).is_some()
        }
        _ => false,
    }
}

/// Serde says what is wrong with a value, but not whose value it is. Since every key is optional,
/// the one at fault is the one that is refused on its own.
fn blame_a_key<R: DeserializeOwned>(object: &Map<String, Value>) -> Option<Error> {
    let refusal_with = |key: &str| {
        let mut alone = Map::new();
        for name in TAGS.into_iter().chain([key]) {
            alone.extend(object.get(name).map(|value| (name.to_owned(), value.clone())));
        }
        let error = serde_json::from_str::<R>(&Value::from(alone).to_string()).err()?;
        // The place would be one in the shortened text.
        let place = format!(" at line {} column {}", error.line(), error.column());
        Some(error.to_string().trim_end_matches(&place).to_owned())
    };
    if let Some(message) = refusal_with("command") {
        return Some(Error::new(message));
    }
    object.keys().find_map(|key| {
        let message = refusal_with(key)?;
        Some(match message.starts_with("unknown field") {
            true => Error::new(format_args!("this command has no key {key:?}{}", in_place_of(key))),
            false => Error::new(message).about(key),
        })
    })
}

/// A flag that names a file is no key, so this says which key takes its text.
fn in_place_of(flag: &str) -> String {
    match flag.strip_suffix("_file") {
        Some("pieces") => "; give that file's text as \"drawings\"".to_owned(),
        Some(key) => format!("; give that file's text as {key:?}"),
        None => String::new(),
    }
}
