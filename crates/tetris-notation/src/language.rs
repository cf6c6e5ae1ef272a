//! Regular languages of pieces and moves, such as `(I00|I04|O)+`.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{alpha0, char, line_ending, satisfy, u32};
use nom::multi::many0_count;
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};
use tetris_geometry::{Move, Piece, Width};
use thiserror::Error;

use crate::ParseError;
use crate::characters::{is_blank, is_quote};
use crate::list::standard_move;
use crate::queue::piece;

/// One letter of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Letter {
    /// A piece that the player may drop anywhere.
    Piece(Piece),
    /// A fixed hard drop.
    Move(Move),
}

/// A regular expression. It displays in the form that [`parse_language`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Language {
    /// One letter.
    Letter(Letter),
    /// Each part in turn.
    Sequence(Vec<Language>),
    /// Any one of the parts.
    Choice(Vec<Language>),
    /// A part, several times.
    Repeat {
        /// The part.
        inner: Box<Language>,
        /// The fewest times.
        least: u32,
        /// The most times, if there is a bound.
        most: Option<u32>,
    },
}

impl Language {
    /// The most groups and repeats that may lie inside each other.
    pub const MAX_DEPTH: usize = 40;
    /// The most bytes of text.
    pub const MAX_BYTES: usize = 1 << 18;
}

/// Why text is not a language.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum LanguageProblem {
    /// Something else stands where a letter or a group must.
    #[error("expected a piece such as T, a move such as I14, or a group in ( )")]
    ExpectedLetter,
    /// A piece and digits that are no hard drop.
    #[error("a fixed move is a piece, its turns (0 to 3) and a column, as in I14")]
    BadMove,
    /// A count is malformed.
    #[error("a count is written {{3}}, {{3,5}} or {{3,}}, with the smaller number first")]
    BadCount,
    /// A parenthesis has no partner.
    #[error("this parenthesis has no partner")]
    Unmatched,
    /// It passes [`Language::MAX_DEPTH`].
    #[error("the limit for groups and repeats inside each other is {}", Language::MAX_DEPTH)]
    TooDeep,
    /// It passes [`Language::MAX_BYTES`].
    #[error("the limit for a language is {} KiB of text", Language::MAX_BYTES >> 10)]
    TooLong,
}

/// What is left after it, the part, and how deep the part is; or a problem and where it starts.
type Parsed<'a> = Result<(&'a str, Language, usize), (&'a str, LanguageProblem)>;

/// Reads letters with `( )`, `|`, `*`, `+`, `?` and `{n}`. Commas and white space are optional.
///
/// # Errors
/// If it is malformed or passes a limit.
pub fn parse_language(text: &str) -> Result<Language, ParseError<LanguageProblem>> {
    let parsed = if text.len() > Language::MAX_BYTES {
        Err((text, LanguageProblem::TooLong))
    } else {
        choice(text, 0)
    };
    let (at, problem) = match parsed {
        Ok(("", language, _)) => return Ok(language),
        Ok((rest, ..)) => (rest, LanguageProblem::Unmatched),
        Err(fault) => fault,
    };
    Err(ParseError::at(text, &at[..at.chars().next().map_or(0, char::len_utf8)], problem))
}

fn skip_gap(input: &str) -> &str {
    let blank = satisfy::<_, _, ()>(|c| is_blank(c) || is_quote(c) || ",\r\n".contains(c));
    let comment = terminated(char('#'), take_till(|c| c == '\r' || c == '\n'));
    let code_fence = terminated(tag("```"), (alpha0, line_ending)).map(|_| '`');
    let gap = many0_count(alt((code_fence, blank, comment))).parse(input);
    gap.map_or(input, |(rest, _)| rest)
}

fn joined(mut parts: Vec<Language>, join: fn(Vec<Language>) -> Language) -> Language {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn choice(input: &str, groups: usize) -> Parsed<'_> {
    let (mut rest, mut options, mut parts, mut depth) = (input, Vec::new(), Vec::new(), 0);
    loop {
        let (after, part, part_depth) = repeated(skip_gap(rest), groups)?;
        parts.push(part);
        (rest, depth) = (after, depth.max(part_depth));
        if rest.is_empty() || rest.starts_with(['|', ')']) {
            options.push(joined(std::mem::take(&mut parts), Language::Sequence));
            let Some(after) = rest.strip_prefix('|') else {
                return Ok((rest, joined(options, Language::Choice), depth));
            };
            rest = after;
        }
    }
}

fn repeated(input: &str, groups: usize) -> Parsed<'_> {
    let (mut rest, mut part, mut depth) = atom(input, groups)?;
    loop {
        rest = skip_gap(rest);
        match count(rest) {
            _ if depth > Language::MAX_DEPTH => return Err((input, LanguageProblem::TooDeep)),
            Ok((after, (least, most))) if most.is_none_or(|most| least <= most) => {
                (rest, part, depth) =
                    (after, Language::Repeat { inner: Box::new(part), least, most }, depth + 1);
            }
            _ if rest.starts_with('{') => return Err((rest, LanguageProblem::BadCount)),
            _ => return Ok((rest, part, depth)),
        }
    }
}

fn count(input: &str) -> IResult<&str, (u32, Option<u32>), ()> {
    let bounds = alt((
        (u32, char(','), nom::combinator::opt(u32)).map(|(least, _, most)| (least, most)),
        u32.map(|times| (times, Some(times))),
    ));
    alt((
        char('*').map(|_| (0, None)),
        char('+').map(|_| (1, None)),
        char('?').map(|_| (0, Some(1))),
        delimited(char('{'), bounds, char('}')),
    ))
    .parse(input)
}

fn atom(input: &str, groups: usize) -> Parsed<'_> {
    if let Some(inside) = input.strip_prefix('(') {
        if groups == Language::MAX_DEPTH {
            return Err((input, LanguageProblem::TooDeep));
        }
        let (rest, part, depth) = choice(inside, groups + 1)?;
        return Ok((
            rest.strip_prefix(')').ok_or((input, LanguageProblem::Unmatched))?,
            part,
            depth + 1,
        ));
    }
    let (rest, piece) = piece(input).map_err(|_| (input, LanguageProblem::ExpectedLetter))?;
    if !rest.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((rest, Language::Letter(Letter::Piece(piece)), 0));
    }
    match standard_move(input.as_bytes(), Width::MAX) {
        Ok((rest, mv @ Move { row: None, .. })) => {
            Ok((&input[input.len() - rest.len()..], Language::Letter(Letter::Move(mv)), 0))
        }
        _ => Err((input, LanguageProblem::BadMove)),
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write_all = |f: &mut fmt::Formatter<'_>, parts: &[Self], between| {
            parts.iter().enumerate().try_for_each(|(index, part)| {
                write!(f, "{}{part}", if index == 0 { "" } else { between })
            })
        };
        match self {
            Self::Letter(Letter::Piece(piece)) => piece.fmt(f),
            Self::Letter(Letter::Move(mv)) => mv.fmt(f),
            Self::Sequence(parts) => write_all(f, parts, ","),
            Self::Choice(parts) => {
                f.write_str("(")?;
                write_all(f, parts, "|")?;
                f.write_str(")")
            }
            Self::Repeat { inner, least, most } => {
                if matches!(**inner, Self::Sequence(_)) {
                    write!(f, "({inner})")
                } else {
                    inner.fmt(f)
                }?;
                match (least, most) {
                    (0, None) => f.write_str("*"),
                    (1, None) => f.write_str("+"),
                    (_, None) => write!(f, "{{{least},}}"),
                    (_, Some(most)) if least == most => write!(f, "{{{least}}}"),
                    (_, Some(most)) => write!(f, "{{{least},{most}}}"),
                }
            }
        }
    }
}
