//! Regular languages of pieces and moves, such as `(I00|I04|O)+`.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{alpha0, char, satisfy, u32};
use nom::combinator::{opt, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, separated_pair, terminated};
use nom::{IResult, Parser};
use tetris_geometry::{Move, Piece, Width};
use thiserror::Error;

use crate::ParseError;
use crate::characters::{is_blank, is_quote};
use crate::line_ends::is_end;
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

/// A part of a language, and the most groups and repeats that lie inside each other in it.
struct Part {
    language: Language,
    depth: usize,
}

impl Part {
    /// Several parts as one. A single part needs no joining.
    fn joined(parts: Vec<Self>, join: fn(Vec<Language>) -> Language) -> Self {
        let depth = parts.iter().map(|part| part.depth).max().unwrap_or(0);
        let mut languages = Vec::from_iter(parts.into_iter().map(|part| part.language));
        let language = if languages.len() == 1 { languages.remove(0) } else { join(languages) };
        Self { language, depth }
    }
}

/// A problem, and the input from where it starts.
struct Fault<'a> {
    at: &'a str,
    problem: LanguageProblem,
}

/// The rest of the input, and the part that was read.
type Parsed<'a> = Result<(&'a str, Part), Fault<'a>>;

/// How often a part is repeated.
struct Count {
    least: u32,
    most: Option<u32>,
}

/// Reads letters with `( )`, `|`, `*`, `+`, `?` and `{n}`. Commas and white space are optional.
///
/// ```
/// let language = tetris_notation::parse_language("(i00 I04 | O){2,}")?;
/// assert_eq!(language.to_string(), "(I00,I04|O){2,}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If it is malformed or passes a limit.
pub fn parse_language(text: &str) -> Result<Language, ParseError<LanguageProblem>> {
    let parsed = if text.len() > Language::MAX_BYTES {
        Err(Fault { at: text, problem: LanguageProblem::TooLong })
    } else {
        choice(text, 0)
    };
    let Fault { at, problem } = match parsed {
        Ok(("", part)) => return Ok(part.language),
        // Only a `)` ends a choice early.
        Ok((rest, _)) => Fault { at: rest, problem: LanguageProblem::Unmatched },
        Err(fault) => fault,
    };
    let first_character = &at[..at.ceil_char_boundary(1)];
    Err(ParseError::at(text, first_character, problem))
}

fn skip_gap(input: &str) -> &str {
    let blank = satisfy::<_, _, ()>(|c| is_blank(c) || is_quote(c) || is_end(c) || c == ',');
    let comment = terminated(char('#'), take_till(is_end));
    let code_fence = terminated(tag("```"), (alpha0, satisfy(is_end))).map(|_| '`');
    let gap = many0_count(alt((code_fence, blank, comment))).parse(input);
    gap.map_or(input, |(rest, _)| rest)
}

/// Sequences with `|` between them, inside so many `groups`.
fn choice(mut input: &str, groups: usize) -> Parsed<'_> {
    let mut options = Vec::new();
    loop {
        let (rest, option) = sequence(input, groups)?;
        options.push(option);
        match rest.strip_prefix('|') {
            Some(rest) => input = rest,
            None => return Ok((rest, Part::joined(options, Language::Choice))),
        }
    }
}

fn sequence(mut input: &str, groups: usize) -> Parsed<'_> {
    let mut parts = Vec::new();
    loop {
        let (rest, part) = repeated(skip_gap(input), groups)?;
        parts.push(part);
        if rest.is_empty() || rest.starts_with(['|', ')']) {
            return Ok((rest, Part::joined(parts, Language::Sequence)));
        }
        input = rest;
    }
}

/// A letter or a group, and any counts after it.
fn repeated(input: &str, groups: usize) -> Parsed<'_> {
    let (mut rest, mut part) =
        if input.starts_with('(') { group(input, groups)? } else { letter(input)? };
    while part.depth <= Language::MAX_DEPTH {
        rest = skip_gap(rest);
        let Ok((after, Count { least, most })) = count(rest) else {
            if rest.starts_with('{') {
                return Err(Fault { at: rest, problem: LanguageProblem::BadCount });
            }
            return Ok((rest, part));
        };
        part.language = Language::Repeat { inner: Box::new(part.language), least, most };
        part.depth += 1;
        rest = after;
    }
    Err(Fault { at: input, problem: LanguageProblem::TooDeep })
}

fn count(input: &str) -> IResult<&str, Count, ()> {
    let range = separated_pair(u32, char(','), opt(u32)).map(|(least, most)| Count { least, most });
    let exact = u32.map(|times| Count { least: times, most: Some(times) });
    let is_in_order = |count: &Count| count.most.is_none_or(|most| count.least <= most);
    alt((
        char('*').map(|_| Count { least: 0, most: None }),
        char('+').map(|_| Count { least: 1, most: None }),
        char('?').map(|_| Count { least: 0, most: Some(1) }),
        delimited(char('{'), verify(alt((range, exact)), is_in_order), char('}')),
    ))
    .parse(input)
}

/// `input` starts with `(`.
fn group(input: &str, groups: usize) -> Parsed<'_> {
    let fault = |problem| Fault { at: input, problem };
    // This bounds the recursion, before the depth of what is inside is known.
    if groups == Language::MAX_DEPTH {
        return Err(fault(LanguageProblem::TooDeep));
    }
    let (rest, inside) = choice(&input[1..], groups + 1)?;
    let rest = rest.strip_prefix(')').ok_or(fault(LanguageProblem::Unmatched))?;
    Ok((rest, Part { depth: inside.depth + 1, ..inside }))
}

fn letter(input: &str) -> Parsed<'_> {
    let fault = |problem| Fault { at: input, problem };
    let part = |letter| Part { language: Language::Letter(letter), depth: 0 };
    let (rest, piece) = piece(input).map_err(|_| fault(LanguageProblem::ExpectedLetter))?;
    if !rest.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((rest, part(Letter::Piece(piece))));
    }
    match standard_move(input.as_bytes(), Width::MAX) {
        Ok((rest, mv @ Move { row: None, .. })) => {
            Ok((&input[input.len() - rest.len()..], part(Letter::Move(mv))))
        }
        _ => Err(fault(LanguageProblem::BadMove)),
    }
}

fn write_all(f: &mut fmt::Formatter<'_>, parts: &[Language], between: &str) -> fmt::Result {
    for (index, part) in parts.iter().enumerate() {
        write!(f, "{}{part}", if index == 0 { "" } else { between })?;
    }
    Ok(())
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
                match **inner {
                    Self::Sequence(_) => write!(f, "({inner})")?,
                    _ => inner.fmt(f)?,
                }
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
