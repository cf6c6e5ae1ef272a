//! A line of JSON as a row, whose keys are the headings.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use super::MOVES;
use super::entry::Entry;

/// The game of the object on `line`, with the first of `answer_keys` that it has.
pub(super) fn entry(line: &str, answer_keys: &[&str]) -> Result<Entry, String> {
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(line)
        .map_err(|error| format!("this is no JSON object, from column {} on", error.column()))?;
    let value_of = |key: &str| object.get(key).map(|raw| raw.get()).filter(|&raw| raw != "null");
    let moves = value_of(MOVES).filter(|raw| raw.starts_with(['"', '[']));
    let moves = moves.ok_or("this object has no list of moves")?;
    let answer = answer_keys.iter().find_map(|key| value_of(key));

    let span_of = |raw: &str| -> Range<usize> {
        let inside = raw.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(raw);
        let start = inside.as_ptr().addr() - line.as_ptr().addr();
        start..start + inside.len()
    };
    let mut row = line.to_owned();
    let game = span_of(moves);
    if moves.contains('\\')
        && let Ok(text) = serde_json::from_str::<String>(moves)
    {
        // An escape is longer than its character, so spaces keep the rest of the row in place.
        row.replace_range(game.clone(), &(text.clone() + &" ".repeat(game.len() - text.len())));
    }
    Ok(Entry { row, game, answer: answer.map(span_of) })
}
