//! The conditions of a pattern, such as `{T<I && 3:S=1}`.

use std::cmp::Ordering;
use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, usize};
use nom::combinator::opt;
use nom::multi::many1;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};
use tetris_geometry::Piece;

use super::PatternProblem;
use super::terms::{Letters, Parsed, after, blanks, closed, deeper, first_char};
use crate::characters::is_blank;
use crate::queue::piece;

pub(super) enum Condition {
    /// Each side's counts compare with the number in one of these ways.
    Count(Vec<Side>, &'static [Ordering], usize),
    Before(Vec<Side>, Vec<Side>),
    Matches(Letters),
    Within(Range<usize>, Box<Condition>),
    Not(Box<Condition>),
    /// Terms from left to right, each after the join that ties it to all those before.
    Chain(Box<Condition>, Vec<(Join, Condition)>),
}

#[derive(Clone, Copy)]
pub(super) enum Join {
    And,
    Or,
}

/// Some letters of a comparison.
pub(super) enum Side {
    Each(Vec<Piece>),
    /// A set, of which one is enough.
    Any(Vec<Piece>),
}

impl Condition {
    pub(super) fn holds_for(&self, queue: &[Piece]) -> bool {
        match self {
            Self::Count(sides, ways, number) => {
                let count = |piece: &Piece| queue.iter().filter(|&it| it == piece).count();
                let compares = |piece| ways.contains(&count(piece).cmp(number));
                sides.iter().all(|side| match side {
                    Side::Each(pieces) => pieces.iter().all(compares),
                    Side::Any(pieces) => pieces.iter().any(compares),
                })
            }
            Self::Before(left, right) => {
                let left_ends = left.iter().map(|side| match side {
                    Side::Each(pieces) => last_of(pieces, queue),
                    Side::Any(pieces) => first_of(pieces, queue),
                });
                let right_starts = right.iter().map(|side| match side {
                    Side::Each(pieces) => first_of(pieces, queue),
                    Side::Any(pieces) => last_of(pieces, queue),
                });
                left_ends.max() < right_starts.min()
            }
            Self::Matches(letters) => letters.are_in(queue),
            Self::Within(places, inner) => {
                let end = places.end.min(queue.len());
                inner.holds_for(&queue[places.start.min(end)..end])
            }
            Self::Not(inner) => !inner.holds_for(queue),
            Self::Chain(first, others) => {
                others.iter().fold(first.holds_for(queue), |so_far, (join, term)| match join {
                    Join::And => so_far && term.holds_for(queue),
                    Join::Or => so_far || term.holds_for(queue),
                })
            }
        }
    }

    /// Reads one in braces, at the start of `text`.
    pub(super) fn in_braces(text: &str, depth: usize) -> Parsed<'_, Self> {
        Self::in_brackets(text, '}', depth)
    }

    fn in_brackets(text: &str, close: char, depth: usize) -> Parsed<'_, Self> {
        let depth = deeper(text, depth)?;
        let (mut rest, first) = Self::term(&text[1..], depth)?;
        let mut others = Vec::new();
        let next_join = |text| {
            let and = after(text, "&&").map(|rest| (rest, Join::And));
            and.or(after(text, "||").map(|rest| (rest, Join::Or)))
        };
        while let Some((after_join, join)) = next_join(rest) {
            let (after_term, term) = Self::term(after_join, depth)?;
            others.push((join, term));
            rest = after_term;
        }
        let rest = closed(text, rest, close, PatternProblem::BadCondition)?;
        Ok((rest, Self::Chain(Box::new(first), others)))
    }

    fn term(text: &str, depth: usize) -> Parsed<'_, Self> {
        let text = text.trim_start_matches(is_blank);
        if let Ok((rest, places)) = places(text) {
            let (rest, inner) = Self::term(rest, deeper(text, depth)?)?;
            return Ok((rest, Self::Within(places, Box::new(inner))));
        }
        match text.as_bytes().first() {
            Some(b'!') => {
                let (rest, inner) = Self::term(&text[1..], deeper(text, depth)?)?;
                Ok((rest, Self::Not(Box::new(inner))))
            }
            Some(b'(') => Self::in_brackets(text, ')', depth),
            Some(b'/') => Letters::read(text).map(|(rest, letters)| (rest, Self::Matches(letters))),
            _ => comparison(text).or(Err((first_char(text), PatternProblem::BadCondition))),
        }
    }
}

/// Where the first of `pieces` comes. What never comes is last of all.
fn first_of(pieces: &[Piece], queue: &[Piece]) -> usize {
    queue.iter().position(|piece| pieces.contains(piece)).unwrap_or(usize::MAX)
}

/// Where each of `pieces` has come, as often as it is listed.
fn last_of(pieces: &[Piece], queue: &[Piece]) -> usize {
    let mut awaited = [0_usize; 7];
    for piece in pieces {
        awaited[piece.index()] += 1;
    }
    let is_last = |piece: &Piece| {
        awaited[piece.index()] = awaited[piece.index()].saturating_sub(1);
        awaited == [0; 7]
    };
    queue.iter().position(is_last).unwrap_or(usize::MAX)
}

/// `3:` or `1-3:`.
fn places(input: &str) -> IResult<&str, Range<usize>, ()> {
    let range = (opt(terminated(usize, (blanks, char('-'), blanks))), usize);
    terminated(range, (blanks, char(':'))).map(|(start, end)| start.unwrap_or(0)..end).parse(input)
}

fn sides(input: &str) -> IResult<&str, Vec<Side>, ()> {
    let letters =
        || alt((char('*').map(|_| Piece::ALL.to_vec()), many1(terminated(piece, blanks))));
    let set = delimited((char('['), blanks), letters(), (blanks, char(']')));
    many1(preceded(blanks, alt((set.map(Side::Any), letters().map(Side::Each))))).parse(input)
}

fn comparison(input: &str) -> IResult<&str, Condition, ()> {
    use Ordering::{Equal, Greater, Less};
    let sign = |text, ways: &'static [Ordering]| tag(text).map(move |_| ways);
    let ways = alt((
        sign("<=", &[Less, Equal]),
        sign(">=", &[Greater, Equal]),
        sign("!=", &[Less, Greater]),
        sign("==", &[Equal]),
        sign("=", &[Equal]),
        sign("<", &[Less]),
        sign(">", &[Greater]),
    ));
    let (rest, (left, ways)) = (sides, delimited(blanks, ways, blanks)).parse(input)?;
    match usize(rest) {
        Ok((rest, number)) => Ok((rest, Condition::Count(left, ways, number))),
        Err(_) if ways == [Less] => {
            sides(rest).map(|(rest, right)| (rest, Condition::Before(left, right)))
        }
        Err(error) => Err(error),
    }
}
