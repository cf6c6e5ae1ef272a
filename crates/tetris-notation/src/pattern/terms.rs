//! What conditions and expressions about leftovers have in common.

use nom::character::complete::satisfy;
use nom::multi::many0_count;
use nom::{IResult, Parser};
use regex_lite::{Regex, RegexBuilder};
use tetris_geometry::Piece;

use super::PatternProblem;
use crate::characters::is_blank;

/// The most brackets and prefixes that may lie around a term.
pub(super) const MAX_DEPTH: usize = 16;
/// The most bytes in a regular expression.
pub(super) const LONGEST_REGEX: usize = 256;
/// The most bytes in its automaton, which bounds the time of a match.
const LARGEST_AUTOMATON: usize = 1 << 16;

/// The text at fault, and why.
pub(super) type Fault<'a> = (&'a str, PatternProblem);
/// The rest of the text, and what was read.
pub(super) type Parsed<'a, T> = Result<(&'a str, T), Fault<'a>>;

pub(super) fn blanks(input: &str) -> IResult<&str, usize, ()> {
    many0_count(satisfy(is_blank)).parse(input)
}

pub(super) fn first_char(text: &str) -> &str {
    &text[..text.ceil_char_boundary(1.min(text.len()))]
}

/// The depth inside the bracket or prefix that starts `text`.
pub(super) fn deeper(text: &str, depth: usize) -> Result<usize, Fault<'_>> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { Err((first_char(text), PatternProblem::TooDeep)) }
}

/// What follows `symbol`, if that comes next but for blanks.
pub(super) fn after<'a>(text: &'a str, symbol: &str) -> Option<&'a str> {
    text.trim_start_matches(is_blank).strip_prefix(symbol)
}

/// What follows the `close` of the bracket that starts `opening`. Anything else is `unexpected`.
pub(super) fn closed<'a>(
    opening: &'a str,
    rest: &'a str,
    close: char,
    unexpected: PatternProblem,
) -> Result<&'a str, Fault<'a>> {
    let rest = rest.trim_start_matches(is_blank);
    rest.strip_prefix(close).ok_or(match rest {
        "" => (first_char(opening), PatternProblem::Unclosed(close)),
        _ => (first_char(rest), unexpected),
    })
}

/// A regular expression about piece letters.
#[derive(Clone, Debug)]
pub(super) struct Letters(Regex);

impl Letters {
    /// Reads one between slashes, at the start of `text`.
    pub(super) fn read(text: &str) -> Parsed<'_, Self> {
        let unclosed = (first_char(text), PatternProblem::Unclosed('/'));
        let (source, rest) = text[1..].split_once('/').ok_or(unclosed)?;
        let written = &text[..source.len() + 2];
        if source.len() > LONGEST_REGEX {
            return Err((written, PatternProblem::LongRegex));
        }
        let mut builder = RegexBuilder::new(source);
        builder.case_insensitive(true).size_limit(LARGEST_AUTOMATON).nest_limit(MAX_DEPTH as u32);
        match builder.build() {
            Ok(regex) => Ok((rest, Self(regex))),
            Err(error) => Err((written, PatternProblem::BadRegex(error.to_string()))),
        }
    }

    /// Whether it matches somewhere.
    pub(super) fn are_in(&self, pieces: &[Piece]) -> bool {
        self.0.is_match(&Piece::letters(pieces))
    }
}
