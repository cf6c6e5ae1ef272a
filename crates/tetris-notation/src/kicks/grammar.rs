//! The lines of a kick file, in the syntax of Java properties.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till};
use nom::character::complete::{anychar, char, digit1, one_of, satisfy};
use nom::combinator::{consumed, eof, opt, peek, recognize};
use nom::multi::{many0_count, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use tetris_geometry::{Kick, Piece, Rotation, Turns};

use super::problem::{Fault, KickProblem};
use crate::characters::is_blank;
use crate::line_ends::{self, is_end};
use crate::queue::piece;

/// The letter of each of our turns, of which 0 is south.
const STATES: [char; 4] = ['S', 'W', 'N', 'E'];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) piece: Piece,
    pub(super) from: Turns,
    pub(super) rotation: Rotation,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to = self.rotation.apply(self.from);
        write!(f, "{}.{}{}", self.piece, STATES[self.from.index()], STATES[to.index()])
    }
}

pub(super) enum Value {
    /// How far each kick moves the piece's centre.
    Offsets(Vec<Kick>),
    Copy(Key),
}

pub(super) struct Entry<'a> {
    pub(super) key: Key,
    pub(super) key_text: &'a str,
    pub(super) value: Value,
    pub(super) value_text: &'a str,
}

type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub(super) fn entries(text: &str) -> Result<Vec<Entry<'_>>, Fault<'_>> {
    let mut entries = Vec::new();
    let mut rest = skip_empty_lines(text);
    while !rest.is_empty() {
        let separator = (gap, opt(one_of("=:")), gap);
        let (after_key, (key_text, key)) =
            terminated(consumed(whole_key), separator)
                .parse(rest)
                .map_err(|_| (rest_of_line(rest), KickProblem::BadKey))?;
        let (after_value, (value_text, value)) = terminated(consumed(value), line_end)
            .parse(after_key)
            .map_err(|_| (rest_of_line(after_key), KickProblem::BadKicks))?;
        entries.push(Entry { key, key_text, value, value_text });
        rest = skip_empty_lines(after_value);
    }
    Ok(entries)
}

fn rest_of_line(input: &str) -> &str {
    line_ends::split_first(input).0
}

fn line_break(input: &str) -> Parsed<'_, &str> {
    preceded(peek(satisfy(is_end)), take(line_ends::len_at_start(input.as_bytes()))).parse(input)
}

fn line_end(input: &str) -> Parsed<'_, &str> {
    alt((line_break, eof)).parse(input)
}

/// A backslash at the end of a line joins the next one to it.
fn continuation(input: &str) -> Parsed<'_, char> {
    terminated(char('\\'), line_end).parse(input)
}

fn gap(input: &str) -> Parsed<'_, usize> {
    many0_count(alt((satisfy(is_blank), continuation))).parse(input)
}

fn skip_empty_lines(input: &str) -> &str {
    let comment = recognize((alt((tag("#"), tag("!"), tag("```"))), take_till(is_end)));
    let skipped =
        many0_count(alt((recognize(satisfy(is_blank)), line_break, comment))).parse(input);
    skipped.map_or(input, |(rest, _)| rest)
}

fn state(input: &str) -> Parsed<'_, Turns> {
    let index = |letter: char| STATES.iter().position(|state| state.eq_ignore_ascii_case(&letter));
    anychar.map_opt(index).map(|index| Turns::ALL[index]).parse(input)
}

fn key(input: &str) -> Parsed<'_, Key> {
    let turn = |(piece, _, from, to): (Piece, char, Turns, Turns)| {
        let rotation = Rotation::ALL.into_iter().find(|rotation| rotation.apply(from) == to)?;
        Some(Key { piece, from, rotation })
    };
    (piece, char('.'), state, state).map_opt(turn).parse(input)
}

fn whole_key(input: &str) -> Parsed<'_, Key> {
    terminated(key, peek(alt((one_of("=:"), satisfy(is_blank))))).parse(input)
}

fn value(input: &str) -> Parsed<'_, Value> {
    // solution-finder passes over whatever stands between the brackets, such as commas.
    let filler = many0_count(alt((continuation, satisfy(|c| !is_end(c) && !"()".contains(c)))));
    alt((
        delimited((char('&'), gap), key, gap).map(Value::Copy),
        many1(terminated(kick, filler)).map(Value::Offsets),
    ))
    .parse(input)
}

fn kick(input: &str) -> Parsed<'_, Kick> {
    let inside = (preceded(gap, opt(char('@'))), offset, char(','), offset);
    delimited(char('('), inside, char(')'))
        .map(|(mark, right, _, up)| Kick { right, up, makes_full_spin: mark.is_some() })
        .parse(input)
}

/// A number too large to hold is far past the limit for a kick, which the table then reports.
fn offset(input: &str) -> Parsed<'_, i8> {
    let size = digit1.map(|digits: &str| digits.parse().unwrap_or(i8::MAX));
    (gap, opt(one_of("+-")), gap, size, gap)
        .map(|(_, sign, _, size, _)| if sign == Some('-') { -size } else { size })
        .parse(input)
}
