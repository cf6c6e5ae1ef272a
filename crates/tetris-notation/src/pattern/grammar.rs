//! The syntax of a pattern.

use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{consumed, opt};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Offset, Parser};
use tetris_geometry::Piece;

use super::PatternProblem;
use super::condition::Condition;
use super::places::MAX_PIECES;
use super::terms::{Fault, Parsed, blanks, deeper, first_char};
use crate::characters::{is_blank, is_quote};
use crate::queue::piece;

/// A part of a pattern, and its text.
pub(super) struct Item<'a> {
    pub(super) written: &'a str,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    Draw(Draw),
    /// Items in sequence, of whose queues only those count that meet every condition.
    Group(Vec<Item<'a>>, Vec<Condition>),
}

pub(super) struct Draw {
    /// The members of the set. Each gives one of its pieces.
    pub(super) members: Vec<Vec<Piece>>,
    /// Whether the set is all the other pieces.
    pub(super) is_inverted: bool,
    /// `None` is the whole set.
    pub(super) count: Option<usize>,
}

pub(super) fn is_gap(c: char) -> bool {
    is_blank(c) || is_quote(c) || c == ','
}

/// The items of a whole pattern.
pub(super) fn sequence(text: &str) -> Result<Vec<Item<'_>>, Fault<'_>> {
    match items(text, 0)? {
        (rest, _) if rest.starts_with(')') => Err((first_char(rest), PatternProblem::Unexpected)),
        (_, items) => Ok(items),
    }
}

/// Items up to a `)` or the end. It stops once they are surely too many.
fn items(mut rest: &str, depth: usize) -> Parsed<'_, Vec<Item<'_>>> {
    let mut items = Vec::new();
    // The text and the number of the first item that a condition would reach back to.
    let mut reach = (rest, 0);
    let mut nested = 0;
    loop {
        let start = rest.trim_start_matches(is_gap);
        let gap = &rest[..rest.offset(start)];
        if start.is_empty() || start.starts_with(')') || items.len() > MAX_PIECES {
            return Ok((start, items));
        }
        if gap.contains(',') {
            reach = (start, items.len());
            nested = 0;
        }
        let (after, item) = match start.as_bytes()[0] {
            b'{' if reach.1 < items.len() => {
                // In `T{..}I{..}` the second reaches over the first, which then lies deeper.
                let (after, condition) = Condition::in_braces(start, depth + nested)?;
                nested += usize::from(items.len() > reach.1 + 1);
                let written = &reach.0[..reach.0.offset(after)];
                (after, Item { written, kind: with_condition(items.split_off(reach.1), condition) })
            }
            b'(' => group(start, depth)?,
            b'<' => return Err((first_char(start), PatternProblem::File)),
            _ => {
                let unexpected = |_| (first_char(start), PatternProblem::Unexpected);
                let (after, (written, draw)) = consumed(draw).parse(start).map_err(unexpected)?;
                (after, Item { written, kind: Kind::Draw(draw) })
            }
        };
        items.push(item);
        rest = after;
    }
}

/// One group takes any number of conditions, so that they add no depth.
fn with_condition(mut reached: Vec<Item<'_>>, condition: Condition) -> Kind<'_> {
    if let [Item { kind: Kind::Group(inner, conditions), .. }] = &mut reached[..] {
        conditions.push(condition);
        return Kind::Group(std::mem::take(inner), std::mem::take(conditions));
    }
    Kind::Group(reached, vec![condition])
}

fn group(start: &str, depth: usize) -> Parsed<'_, Item<'_>> {
    let (rest, inner) = items(&start[1..], deeper(start, depth)?)?;
    let after = match rest.strip_prefix(')') {
        _ if inner.len() > MAX_PIECES => {
            return Err((start, PatternProblem::TooLarge));
        }
        Some(_) if inner.is_empty() => return Err((first_char(rest), PatternProblem::Unexpected)),
        Some(after) => after,
        None => return Err((first_char(start), PatternProblem::Unclosed(')'))),
    };
    Ok((
        after,
        Item { written: &start[..start.offset(after)], kind: Kind::Group(inner, Vec::new()) },
    ))
}

fn gap(input: &str) -> IResult<&str, usize, ()> {
    many0_count(satisfy(is_gap)).parse(input)
}

fn draw(input: &str) -> IResult<&str, Draw, ()> {
    let inner_set = delimited(char('['), many0(delimited(gap, piece, gap)), char(']'));
    let members = many0(delimited(gap, alt((piece.map(|one| vec![one]), inner_set)), gap));
    let set = alt((
        piece.map(|one| (None, vec![vec![one]])),
        char('*').map(|_| (Some('^'), Vec::new())),
        delimited((char('['), blanks), (opt(char('^')), members), char(']')),
    ));
    let number = digit1.map(|digits: &str| Some(digits.parse().unwrap_or(usize::MAX)));
    let count = alt((preceded((one_of("pP"), blanks), number), char('!').map(|_| None)));
    (set, opt(preceded(blanks, count)))
        .map(|((caret, members), count)| Draw {
            members,
            is_inverted: caret.is_some(),
            count: count.unwrap_or(Some(1)),
        })
        .parse(input)
}
