//! A board in JSON: the one list under a key `rows`.
//!
//! This crate is to be usable without serde, and a fault needs its place in the text.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::number::complete::recognize_float;

use super::problem::{BoardProblem, Error};
use crate::lines::lines;

/// So many objects and lists may lie in each other.
const DEEPEST: usize = 32;

/// A list of rows, and the height that stands beside it.
struct Found<'a> {
    list: &'a str,
    rows: Vec<&'a str>,
    height: Option<usize>,
}

/// Each row as it is written, with its quotes. `json` is the end of `text`, from the object on.
pub(super) fn rows<'a>(text: &'a str, json: &'a str) -> Result<Vec<&'a str>, Error> {
    let fault = |at, problem| Error::at(text, at, problem);
    let mut found = Vec::new();
    let mut rest = json;
    while let Some(after) = value(rest, DEEPEST, &mut found) {
        rest = after;
    }
    // Comments and a code fence may follow.
    if let Some(line) = lines(rest).find(|line| !line.content().is_empty()) {
        return Err(fault(line.trimmed(), BoardProblem::BadJson));
    }
    let mut found = found.into_iter();
    match (found.next(), found.next()) {
        (None, _) => Err(fault(&text[..0], BoardProblem::NoRows)),
        (_, Some(second)) => Err(fault(second.list, BoardProblem::SeveralObjects)),
        (Some(only), _) if only.height.is_some_and(|height| height > only.rows.len()) => {
            Err(fault(only.list, BoardProblem::Partial))
        }
        (Some(only), _) => Ok(only.rows),
    }
}

// Each function from here on reads from the start of its text, and returns the rest.

/// Any value. The lists of rows in it go to `found`.
fn value<'a>(text: &'a str, depth_left: usize, found: &mut Vec<Found<'a>>) -> Option<&'a str> {
    let text = text.trim_ascii_start();
    match text.as_bytes().first()? {
        b'{' => object(text, depth_left.checked_sub(1)?, found),
        b'[' => items(text, ']', &mut |item| value(item, depth_left.checked_sub(1)?, found)),
        b'"' => string(text).map(|(rest, _)| rest),
        _ => {
            let mut word = alt((tag("true"), tag("false"), tag("null"), recognize_float::<_, ()>));
            word.parse(text).ok().map(|(rest, _)| rest)
        }
    }
}

fn object<'a>(text: &'a str, depth_left: usize, found: &mut Vec<Found<'a>>) -> Option<&'a str> {
    let before = |text: &'a str, rest: &str| &text[..text.len() - rest.len()];
    let mut lists = Vec::new();
    let mut height = None;
    let rest = items(text, '}', &mut |member| {
        let (after_key, key) = string(member)?;
        let start = after_key.trim_ascii_start().strip_prefix(':')?.trim_ascii_start();
        let rest = value(start, depth_left, found)?;
        match key.as_str() {
            "rows" if start.starts_with('[') => lists.push(before(start, rest)),
            "height" => height = before(start, rest).parse().ok(),
            _ => {}
        }
        Some(rest)
    })?;
    for list in lists {
        let mut rows = Vec::new();
        items(list, ']', &mut |row| {
            let rest = value(row, 1, &mut Vec::new())?;
            rows.push(before(row, rest));
            Some(rest)
        })?;
        found.push(Found { list, rows, height });
    }
    Some(rest)
}

/// A bracket, then any number of `item` with commas between them, and then `closing`.
fn items<'a>(
    text: &'a str,
    closing: char,
    item: &mut dyn FnMut(&'a str) -> Option<&'a str>,
) -> Option<&'a str> {
    let mut rest = text[1..].trim_ascii_start();
    if !rest.starts_with(closing) {
        rest = item(rest)?.trim_ascii_start();
        while let Some(next) = rest.strip_prefix(',') {
            rest = item(next.trim_ascii_start())?.trim_ascii_start();
        }
    }
    rest.strip_prefix(closing)
}

/// A string, and what it says.
pub(super) fn string(text: &str) -> Option<(&str, String)> {
    // An escape is a unit of UTF-16, so a character may take two.
    let mut units = Vec::new();
    let mut rest = text.strip_prefix('"')?;
    loop {
        let (plain, from_mark) = rest.split_at(rest.find(['"', '\\', '\n', '\r'])?);
        units.extend(plain.encode_utf16());
        if let Some(after) = from_mark.strip_prefix('"') {
            return Some((after, String::from_utf16_lossy(&units)));
        }
        let (after, unit) = escape(from_mark)?;
        units.push(unit);
        rest = after;
    }
}

fn escape(text: &str) -> Option<(&str, u16)> {
    let (letter, rest) = text.strip_prefix('\\')?.split_at_checked(1)?;
    if letter == "u" {
        let (digits, rest) = rest.split_at_checked(4)?;
        return Some((rest, u16::from_str_radix(digits, 16).ok()?));
    }
    let index = r#""\/bfnrt"#.find(letter)?;
    Some((rest, b"\"\\/\x08\x0c\n\r\t"[index].into()))
}
