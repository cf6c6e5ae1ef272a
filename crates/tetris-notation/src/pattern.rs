//! Sets of queues, written as in solution-finder: `I,*p4`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{consumed, opt};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};
use tetris_geometry::Piece;
use thiserror::Error;

use crate::ParseError;
use crate::characters::{is_blank, is_code_fence, is_quote, trimmed_lines};
use crate::queue::piece;

/// Why text is not a pattern.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternProblem {
    /// The text is none of the forms.
    #[error("expected a piece, *, [SZ] or [^T], each perhaps followed by pN or !")]
    Unexpected,
    /// There are several patterns, where one is wanted.
    #[error("this is a second pattern; give only one")]
    Several,
    /// A set names this piece twice.
    #[error("{0} is in this set twice, and a set holds each piece once")]
    Repeated(Piece),
    /// A set holds no piece.
    #[error("this set holds no piece")]
    EmptySet,
    /// The number after `p` is 0 or more than this size of the set.
    #[error("pieces are drawn without repeats, so this set gives 1 to {0}")]
    BadDraw(usize),
    /// It stands for more than [`Pattern::MAX_QUEUES`], or [`Pattern::MAX_PIECES`] in each.
    #[error(
        "the limit for a pattern is {} queues of {} pieces",
        Pattern::MAX_QUEUES,
        Pattern::MAX_PIECES
    )]
    TooLarge,
}

/// A sequence of draws, each without repeats from a set of pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// For each place in a queue: its set, and how many places before it belong to the same draw.
    places: Vec<(Vec<Piece>, usize)>,
    total: usize,
}

impl Pattern {
    /// The most queues in a pattern.
    pub const MAX_QUEUES: usize = 5_000_000;
    /// The most pieces in each.
    pub const MAX_PIECES: usize = 32;

    /// The number of queues.
    pub fn total(&self) -> usize {
        self.total
    }

    /// The number of pieces in each queue, which is at least 1.
    pub fn queue_len(&self) -> usize {
        self.places.len()
    }

    /// Every queue, end to end. Those with the same start are adjacent.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut all = Vec::with_capacity(self.total * self.queue_len());
        self.complete(&mut Vec::new(), &mut all);
        all
    }

    fn complete(&self, queue: &mut Vec<Piece>, all: &mut Vec<Piece>) {
        let Some((set, drawn)) = self.places.get(queue.len()) else { return all.extend(&*queue) };
        for &piece in set {
            if !queue[queue.len() - drawn..].contains(&piece) {
                queue.push(piece);
                self.complete(queue, all);
                queue.pop();
            }
        }
    }
}

/// Reads a pattern: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, in either case.
///
/// # Errors
/// If it is malformed, draws more than a set holds, or passes a limit.
pub fn parse_pattern(text: &str) -> Result<Pattern, ParseError<PatternProblem>> {
    match parts(text).nth(1) {
        Some(second) => Err(ParseError::at(text, second, PatternProblem::Several)),
        None => read(text, parts(text).next().unwrap_or(&text[..0])),
    }
}

/// Reads at least one pattern, with `;` or a line break between them, and `#` comments.
///
/// # Errors
/// As [`parse_pattern`] does. The limit on queues holds for all together.
pub fn parse_patterns(text: &str) -> Result<Vec<Pattern>, ParseError<PatternProblem>> {
    let (mut patterns, mut total) = (Vec::new(), 0);
    for part in parts(text) {
        let pattern = read(text, part)?;
        total += pattern.total;
        if total > Pattern::MAX_QUEUES {
            return Err(ParseError::at(text, part, PatternProblem::TooLarge));
        }
        patterns.push(pattern);
    }
    if patterns.is_empty() {
        Err(ParseError::at(text, &text[..0], PatternProblem::Unexpected))
    } else {
        Ok(patterns)
    }
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    let lines = trimmed_lines(text).filter(|line| !is_code_fence(line));
    let parts = lines.filter_map(|line| line.split('#').next()).flat_map(|line| line.split(';'));
    parts.filter(|part| !part.chars().all(is_gap))
}

fn is_gap(c: char) -> bool {
    is_blank(c) || is_quote(c) || c == ','
}

fn read(text: &str, part: &str) -> Result<Pattern, ParseError<PatternProblem>> {
    let gap = || many0_count(satisfy(is_gap));
    let listed = (opt(char('^')).map(|mark| mark.is_some()), many0(delimited(gap(), piece, gap())));
    // Each set is a list, and whether it stands for all the other pieces.
    let set = alt((
        piece.map(|piece| (false, vec![piece])),
        char('*').map(|_| (true, Vec::new())),
        delimited(char('['), listed, char(']')),
    ));
    let draws = alt((preceded(one_of("pP"), digit1).map(Some), char('!').map(|_| None)));
    let mut element = terminated(consumed((set, opt(draws))), gap());

    let mut pattern = Pattern { places: Vec::new(), total: 1 };
    let mut rest = part.trim_start_matches(is_gap);
    while pattern.places.is_empty() || !rest.is_empty() {
        let first = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        let parsed = element
            .parse(rest)
            .map_err(|_| ParseError::at(text, first, PatternProblem::Unexpected));
        let (after, (written, ((inverted, listed), draws))) = parsed?;
        let fail = |problem| Err(ParseError::at(text, written, problem));
        if let Some(twice) = (0..listed.len()).find(|&at| listed[..at].contains(&listed[at])) {
            return fail(PatternProblem::Repeated(listed[twice]));
        }
        let set = Vec::from_iter(
            Piece::ALL.into_iter().filter(|piece| listed.contains(piece) != inverted),
        );
        let count = draws
            .map_or(1, |digits| digits.map_or(set.len(), |digits| digits.parse().unwrap_or(0)));
        if !(1..=set.len()).contains(&count) {
            return fail(if set.is_empty() {
                PatternProblem::EmptySet
            } else {
                PatternProblem::BadDraw(set.len())
            });
        }
        for drawn in 0..count {
            pattern.total *= set.len() - drawn;
            pattern.places.push((set.clone(), drawn));
            if pattern.total > Pattern::MAX_QUEUES || pattern.queue_len() > Pattern::MAX_PIECES {
                return fail(PatternProblem::TooLarge);
            }
        }
        rest = after;
    }
    Ok(pattern)
}
