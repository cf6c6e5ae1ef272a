//! Pieces as data: nested lists of 0 and 1 or of coordinates, in JSON or as Python prints them.

use regex_lite::Regex;
use serde_json::Value;
use tetris_notation::drawing::{MAX_BYTES, MAX_CELLS};
use tetris_notation::lines::lines;

use crate::catalogue::piece;
use crate::point::components;
use crate::set_piece::times;
use crate::{InputError, Point, Polyform};

/// What turns Python's literals, and lines such as `L = [...]`, into the items of a JSON list.
const TO_JSON: [(&str, &str); 8] = [
    (r"(?:np\.|numpy\.)?array\(", "("),
    (r"'", "\""),
    (r"\(", "["),
    (r"\)", "]"),
    (r"\{(\s*\[[^{}]*)\}", "[$1]"),
    (r"([\]}\d])([ ;\t]*\n\s*|[ ;\t]+)([\[{\w])", "$1,$3"),
    (r"(\w+)\s*[=:]\s*\[", "\"$1\",["),
    (r",\s*([\]}])", "$1"),
];

/// One piece, before it is known what its numbers are.
struct Entry<'a> {
    name: Option<&'a str>,
    count: usize,
    numbers: &'a Value,
}

/// A piece's letter if it has one, its shape, and how many there are of it.
pub(crate) type Read = (Option<char>, Polyform, usize);

/// Whether a list of numbers starts somewhere in `text`. No drawing has one.
pub(crate) fn is_data(text: &str) -> bool {
    let list = r"\[\s*-?\d+[\s,]+-?\d|[\[(]\s*[\[(]\s*-?\d|\(\s*-?\d+\s*,\s*-?\d+\s*[,)].*\(";
    pattern(list).is_match(&without_comments(text))
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("our own patterns are valid")
}

fn without_comments(text: &str) -> String {
    Vec::from_iter(lines(text).map(|line| line.content())).join("\n")
}

pub(crate) fn read(text: &str) -> Result<Vec<Read>, InputError> {
    if text.len() > MAX_BYTES {
        return Err(InputError::TooLarge);
    }
    let rewrite = |text: String, (from, to)| pattern(from).replace_all(&text, to).into_owned();
    let listed = format!("[{}]", without_comments(text).trim().trim_end_matches(';'));
    // A match uses up the number after it, so every other gap of `1 0 1` is left for a second pass.
    let json = TO_JSON.into_iter().chain([TO_JSON[5]]).fold(listed, rewrite);
    let all: Value = serde_json::from_str(&json).or(Err(InputError::Data))?;
    let entries = entries(&all).ok_or(InputError::Data)?;

    let each = |reader: fn(&Value) -> Option<Vec<Point>>| {
        let shapes = entries.iter().map(|entry| reader(entry.numbers).filter(|it| is_piece(it)));
        shapes.collect::<Option<Vec<_>>>()
    };
    let shapes = match (each(marked_cells), each(coordinates)) {
        (Some(shapes), None) | (None, Some(shapes)) => shapes,
        (None, None) => return Err(InputError::Data),
        (Some(marked), Some(listed)) => {
            let has_no_margin =
                entries.iter().zip(&marked).all(|(it, cells)| fills(it.numbers, cells));
            match (has_no_margin, listed.iter().all(|cells| starts_at_origin(cells))) {
                (true, false) => marked,
                (false, true) => listed,
                _ => return Err(InputError::RowsOrCoordinates),
            }
        }
    };
    let letter = |name: &str| {
        let alone = name.parse().ok().filter(char::is_ascii_alphanumeric);
        alone.or_else(|| Some(piece(name)?.letter))
    };
    let read = |(entry, cells): (&Entry<'_>, _)| {
        (entry.name.and_then(letter), Polyform::new(cells), entry.count)
    };
    Ok(entries.iter().zip(shapes).map(read).collect())
}

/// How many lists are open at the first number.
fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.first().map_or(0, depth),
        Value::Number(_) => 0,
        _ => 3,
    }
}

/// The pieces in the list of all that a text has.
fn entries(all: &Value) -> Option<Vec<Entry<'_>>> {
    let mut named = members(all)?;
    // One thing that is deeper than a flat piece is a collection of them.
    while let [(_, only)] = named[..]
        && depth(only) > 2
        && only.get("cells").is_none()
    {
        named = members(only)?;
        if only.is_array() {
            break;
        }
    }
    if depth(all) == 2 {
        named = vec![(None, all)];
    }
    named.into_iter().map(|(name, value)| entry(name, value)).collect()
}

/// The items of a list or an object, each with the name before it.
fn members(value: &Value) -> Option<Vec<(Option<&str>, &Value)>> {
    if let Value::Object(object) = value {
        return Some(object.iter().map(|(name, value)| (Some(&name[..]), value)).collect());
    }
    let mut name = None;
    let mut members = Vec::new();
    for item in value.as_array()? {
        match item {
            Value::String(text) => name = Some(&text[..]),
            _ => members.push((name.take(), item)),
        }
    }
    Some(members)
}

fn entry<'a>(name: Option<&'a str>, value: &'a Value) -> Option<Entry<'a>> {
    let mut entry = Entry { name, count: 1, numbers: value };
    for (key, value) in value.as_object().into_iter().flatten() {
        match (&key[..], value) {
            ("cells", _) => entry.numbers = value,
            ("name" | "symbol", _) => entry.name = value.as_str(),
            ("names", _) => entry.name = value[0].as_str(),
            ("count" | "copies", _) => entry.count = times(&value.to_string()).ok()?.into(),
            // It might be a count by another name.
            (_, Value::Number(_)) => return None,
            _ => {}
        }
    }
    Some(entry)
}

/// The cells of rows of 0 and 1, or of layers of such rows.
fn marked_cells(numbers: &Value) -> Option<Vec<Point>> {
    let layers =
        if depth(numbers) == 3 { &numbers.as_array()?[..] } else { std::slice::from_ref(numbers) };
    let mut cells = Vec::new();
    for (layer, rows) in layers.iter().enumerate() {
        for (row, marks) in rows.as_array()?.iter().enumerate() {
            for (column, mark) in marks.as_array()?.iter().enumerate() {
                match mark.as_u64()? {
                    0 => {}
                    1 if column.max(row).max(layer) < MAX_CELLS => {
                        cells.push([column, row, layer].map(|it| it as i16))
                    }
                    _ => return None,
                }
            }
        }
    }
    Some(cells)
}

/// The cells of a list of pairs or triples.
fn coordinates(numbers: &Value) -> Option<Vec<Point>> {
    let number = |value: &Value| {
        Some(value.as_i64().filter(|it| it.unsigned_abs() <= MAX_CELLS as u64)? as i16)
    };
    let cell = |value: &Value| match &value.as_array()?[..] {
        [column, row] => Some([number(column)?, number(row)?, 0]),
        [column, row, layer] => Some([number(column)?, number(row)?, number(layer)?]),
        _ => None,
    };
    numbers.as_array()?.iter().map(cell).collect()
}

/// Whether the cells are all different, and hang together.
fn is_piece(cells: &[Point]) -> bool {
    matches!(&components(cells.iter().copied())[..], [whole] if whole.len() == cells.len())
}

fn starts_at_origin(cells: &[Point]) -> bool {
    (0..3).all(|axis| cells.iter().map(|cell| cell[axis]).min() == Some(0))
}

/// Whether the cells reach each side of the rows that mark them.
fn fills(rows: &Value, cells: &[Point]) -> bool {
    let length = |list: &Value| list.as_array().map_or(0, Vec::len);
    Polyform::new(cells.iter().copied()).size() == [length(&rows[0]), length(rows), 1]
}
