//! A board in JSON: the one list under a key `rows`.

use std::collections::BTreeMap;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::problem::{BoardProblem, Error};
use crate::lines::lines;

/// So many objects and lists may lie in each other.
const DEEPEST: usize = 32;

/// A list of rows, and the height that stands beside it.
struct Found<'a> {
    list: &'a str,
    rows: Vec<&'a str>,
    height: Option<f64>,
}

/// Each row as it is written, with its quotes or brackets. `json` is the end of `text`, from the object on.
pub(super) fn rows<'a>(text: &'a str, json: &'a str) -> Result<Vec<&'a str>, Error> {
    let fault = |at, problem| Error::at(text, at, problem);
    let mut found = Vec::new();
    let mut values = Deserializer::from_str(json).into_iter::<&RawValue>();
    while let Some(Ok(value)) = values.next() {
        search(value.get(), DEEPEST, &mut found);
    }
    // Comments and a code fence may follow.
    let rest = &json[values.byte_offset()..];
    if let Some(line) = lines(rest).find(|line| !line.content().is_empty()) {
        return Err(fault(line.trimmed(), BoardProblem::BadJson));
    }
    let mut found = found.into_iter();
    match (found.next(), found.next()) {
        (None, _) => Err(fault(&text[..0], BoardProblem::NoRows)),
        (_, Some(second)) => Err(fault(second.list, BoardProblem::SeveralObjects)),
        (Some(only), _) if only.height.is_some_and(|height| height > only.rows.len() as f64) => {
            Err(fault(only.list, BoardProblem::Partial))
        }
        (Some(only), _) => Ok(only.rows),
    }
}

/// Adds the lists of rows in a value to `found`.
fn search<'a>(value: &'a str, depth_left: usize, found: &mut Vec<Found<'a>>) {
    let items = |list| {
        let items = serde_json::from_str::<Vec<&RawValue>>(list).ok()?;
        Some(Vec::from_iter(items.into_iter().map(RawValue::get)))
    };
    let mut members =
        serde_json::from_str::<BTreeMap<String, &RawValue>>(value).unwrap_or_default();
    if let Some(list) = members.get("rows").map(|list| list.get())
        && let Some(rows) = items(list)
    {
        let height = members.get("height").and_then(|number| number.get().parse().ok());
        found.push(Found { list, rows, height });
        members.remove("rows");
    }
    let Some(depth_left) = depth_left.checked_sub(1) else { return };
    for inner in members.into_values().map(RawValue::get).chain(items(value).unwrap_or_default()) {
        search(inner, depth_left, found);
    }
}

/// What a row that is a string says, without its escapes.
pub(super) fn string(written: &str) -> Option<String> {
    serde_json::from_str(written).ok()
}
