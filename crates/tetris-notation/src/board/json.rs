//! A board in JSON: the one list under a key `rows`.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::problem::{BoardProblem, Error};
use crate::lines::lines;

/// So many objects and lists may lie around the board. Each parses what is in it again.
const DEEPEST: usize = 8;

/// A list of rows, and the height that stands beside it.
struct Found<'a> {
    list: &'a str,
    rows: Vec<&'a RawValue>,
    height: Option<usize>,
}

/// Each row as it is written, with its quotes. `json` is the end of `text`, from the object on.
pub(super) fn rows<'a>(text: &'a str, json: &'a str) -> Result<Vec<&'a str>, Error> {
    let fault = |at, problem| Error::at(text, at, problem);
    let mut found = Vec::new();
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>();
    while let Some(value) = values.next() {
        match value {
            Ok(value) => search(value, DEEPEST, &mut found),
            // Comments and a code fence may follow.
            Err(_) => {
                match lines(&json[values.byte_offset()..]).find(|it| !it.content().is_empty()) {
                    Some(line) => return Err(fault(line.trimmed(), BoardProblem::BadJson)),
                    None => break,
                }
            }
        }
    }
    match &found[..] {
        [] => Err(fault(&text[..0], BoardProblem::NoRows)),
        [only] if only.height.is_some_and(|height| height > only.rows.len()) => {
            Err(fault(only.list, BoardProblem::Partial))
        }
        [only] => Ok(only.rows.iter().map(|row| row.get()).collect()),
        [_, second, ..] => Err(fault(second.list, BoardProblem::SeveralObjects)),
    }
}

fn search<'a>(value: &'a RawValue, depth_left: usize, found: &mut Vec<Found<'a>>) {
    let items = |value: &'a RawValue| serde_json::from_str::<Vec<&RawValue>>(value.get());
    let inner = match serde_json::from_str::<BTreeMap<String, &RawValue>>(value.get()) {
        Ok(mut object) => {
            if let Some(list) = object.remove("rows")
                && let Ok(rows) = items(list)
            {
                let height = object.get("height").and_then(|it| it.get().parse().ok());
                found.push(Found { list: list.get(), rows, height });
            }
            object.into_values().collect()
        }
        Err(_) => items(value).unwrap_or_default(),
    };
    for value in inner.into_iter().filter(|_| depth_left > 0) {
        search(value, depth_left - 1, found);
    }
}
