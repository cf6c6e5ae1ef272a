//! A problem with its place in the text.

use std::ops::Range;

use nom::Offset;
use thiserror::Error;

use crate::characters::chars;
use crate::line_ends;

/// A problem, and where it lies in the text that was parsed.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{problem}")]
#[non_exhaustive]
pub struct ParseError<P> {
    /// What is wrong.
    pub problem: P,
    /// The bytes at fault.
    pub span: Range<usize>,
}

impl<P> ParseError<P> {
    /// `part` is a slice of `text`.
    pub(crate) fn at(text: &str, part: &str, problem: P) -> Self {
        let start = text.offset(part);
        Self { problem, span: start..start + part.len() }
    }

    /// The fault in its place, given the text that was parsed.
    pub fn excerpt(&self, text: &str) -> Excerpt {
        let before = text.get(..self.span.start).unwrap_or(text);
        let breaks = line_ends::count(before.as_bytes());
        let column = before.rsplit(line_ends::is_end).next().map_or(0, |line| line.chars().count());
        Excerpt::new(text.as_bytes(), self.span.clone(), breaks as u64 + 1, column as u64 + 1)
    }
}

/// A short piece of one line of input, safe to print, with a part marked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line's number, from 1.
    pub line: u64,
    /// The column of the marked part, in characters from 1.
    pub column: u64,
    /// The text around the marked part.
    pub text: String,
    /// The marked bytes of `text`.
    pub marked: Range<usize>,
}

impl Excerpt {
    /// How many bytes before and after the marked part [`Excerpt::new`] looks at.
    pub const CONTEXT: usize = 25;

    /// Cuts the excerpt around `span` out of `input`.
    pub fn new(input: &[u8], span: Range<usize>, line: u64, column: u64) -> Self {
        let (before, rest) = input.split_at(span.start.min(input.len()));
        let on_line = |bytes: &[u8], most: usize| {
            bytes.iter().take(most).take_while(|&&byte| !line_ends::is_end(byte.into())).count()
        };
        let (marked, after) = rest.split_at(on_line(rest, span.len().min(2 * Self::CONTEXT)));
        let after = &after[..on_line(after, Self::CONTEXT)];
        let kept = before
            .iter()
            .rev()
            .take(Self::CONTEXT)
            .take_while(|&&byte| !line_ends::is_end(byte.into()));
        let before = &before[before.len() - kept.count()..];

        let safe = |bytes| printable(&String::from_iter(chars(bytes)));
        let is_continuation = |byte: &&u8| **byte & 0xc0 == 0x80;
        let mut text = match before {
            [_, kept @ ..] if before.len() == Self::CONTEXT => {
                format!("...{}", safe(&kept[kept.iter().take_while(is_continuation).count()..]))
            }
            _ => safe(before),
        };
        let start = text.len();
        text += &safe(marked);
        let marked = start..text.len();
        text += &match after {
            [kept @ .., _] if after.len() == Self::CONTEXT => {
                format!(
                    "{}...",
                    safe(kept.utf8_chunks().next().map_or("", |it| it.valid()).as_bytes())
                )
            }
            _ => safe(after),
        };
        Self { line, column, text, marked }
    }
}

/// `text` with the characters replaced that could control a terminal or reorder a line.
pub fn printable(text: &str) -> String {
    let safe = |c| match c {
        '\t' => Some(' '),
        '\u{feff}' | '\u{200b}'..='\u{200f}' => None,
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(if c.is_control() { char::REPLACEMENT_CHARACTER } else { c }),
    };
    text.chars().filter_map(safe).collect()
}

/// As in `1 piece` and `2 pieces`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
