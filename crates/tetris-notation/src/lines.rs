//! The one rule for lines and comments, which every format shares.
//!
//! [`line_ends`] says where a line ends. Markdown's code fences are no lines. What a `#` means depends on
//! whether the format has another use for it:
//!
//! | Format | A comment is |
//! | --- | --- |
//! | Lists of moves, pieces or numbers | any `#`, and the rest of the line |
//! | Boards and drawings, where `#` is a cell | a line of `#`, a space and a word |
//! | Fumens, whose links hold `#` | a `#` that starts a word, and the rest of the line |
//!
//! ```
//! use tetris_notation::lines::lines;
//!
//! let contents = Vec::from_iter(lines("4,4 # two\r\n\r\n  5").map(|line| line.content()));
//! assert_eq!(contents, ["4,4", "", "5"]);
//! ```

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::one_of;
use tetris_geometry::Piece;

use crate::characters::{is_blank, is_quote};
use crate::line_ends;

/// One line of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: usize,
    /// Its text, without the line end. It is a slice of the whole, so it knows its own span.
    pub text: &'a str,
}

/// The lines of `text`, blank ones included.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    every_line(text).filter(|line| !line.is_code_fence())
}

/// The lines of `text`, code fences too.
pub fn every_line(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut rest = text;
    let mut number = 0;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (text, after) = line_ends::split_first(rest);
        rest = after;
        number += 1;
        Some(Line { number, text })
    })
}

impl<'a> Line<'a> {
    /// The text without the blanks around it.
    pub fn trimmed(self) -> &'a str {
        self.text.trim_matches(is_blank)
    }

    /// The trimmed text before any `#`.
    pub fn content(self) -> &'a str {
        self.text.split('#').next().unwrap_or(self.text).trim_matches(is_blank)
    }

    /// Whether the line is a comment in a format that draws cells as `#`. A row with spaces between
    /// its cells has no word: no two letters together, and none that `is_cell` refuses.
    pub(crate) fn is_comment_among_cells(self, is_cell: impl Fn(char) -> bool) -> bool {
        let is_word = |word: &str| {
            let mut symbols = word.chars().filter(|c| c.is_alphanumeric());
            symbols.clone().count() > 1 || symbols.any(|c| !is_cell(c))
        };
        let after_marks = self.trimmed().trim_start_matches('#');
        self.trimmed().starts_with('#')
            && after_marks.starts_with(is_blank)
            && after_marks.split(is_blank).any(is_word)
    }

    /// Whether this is the line of backticks that comes along when text is copied from Markdown.
    pub fn is_code_fence(self) -> bool {
        self.trimmed().strip_prefix("```").is_some_and(|tag| is_language_tag(tag.as_bytes()))
    }
}

/// Whether what follows the backticks of a code fence names a language, as `JSON` or `c++` does.
/// Moves and queues may start right after them too, as `O00` or `IIOOO`.
pub(crate) fn is_language_tag(tag: &[u8]) -> bool {
    const LONGEST: usize = 20;
    let is_piece =
        |&byte: &u8| byte.is_ascii_uppercase() && Piece::from_letter(byte.into()).is_some();
    let is_of_a_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-#".contains(byte);
    match tag.trim_ascii() {
        [] | b"JS" | b"TS" => true,
        [_, b'0'..=b'9', ..] | [b'#', ..] => false,
        name if name.iter().all(is_piece) => false,
        name => {
            name.len() <= LONGEST && name[0].is_ascii_alphabetic() && name.iter().all(is_of_a_name)
        }
    }
}

/// The items of a list, without comments. Blanks, quotes, brackets, commas and semicolons part them.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = |c: char| is_blank(c) || is_quote(c) || ",;[]{}()".contains(c);
    lines(text).flat_map(move |line| line.content().split(parts)).filter(|word| !word.is_empty())
}

/// The fumens of a text that are not commented out, each with the lines that it is wrapped over.
///
/// ```
/// use tetris_notation::lines::fumens;
///
/// assert_eq!(fumens("# v115@old\nv115@vh?\nAAgH#2 # new"), ["v115@vh?AAgH#2"]);
/// ```
pub fn fumens(text: &str) -> Vec<String> {
    fumens_by_line(text).into_iter().map(|(_, fumen)| fumen).collect()
}

/// The [`fumens`], each with the number of the line that it starts on.
pub fn fumens_by_line(text: &str) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for line in lines(text) {
        for word in before_fumen_comment(line.text).split(is_blank) {
            let marks = count_fumen_marks(word.as_bytes());
            // Whatever follows a mark belongs to it, so two in one word give two that cannot be read.
            found.extend(std::iter::repeat_n((line.number, String::new()), marks));
            if let Some((_, fumen)) = found.last_mut() {
                *fumen += word;
                // In a wiki's `[URL title]` a space ends the address.
                if word.contains("[http") && !word.contains(']') {
                    fumen.push(' ');
                }
            }
        }
    }
    found
}

/// The line up to a `#` that starts a word.
pub(crate) fn before_fumen_comment(line: &str) -> &str {
    let starts_word = |&at: &usize| line[..at].chars().next_back().is_none_or(is_blank);
    &line[..line.match_indices('#').map(|(at, _)| at).find(starts_word).unwrap_or(line.len())]
}

/// The number of marks such as `v115@`.
pub(crate) fn count_fumen_marks(text: &[u8]) -> usize {
    let version = take_while_m_n(3, 3, |byte: u8| byte.is_ascii_digit());
    let mut mark = (one_of::<_, _, ()>("vmdVMD"), version, alt((tag("@"), tag("%40"))));
    (0..text.len()).filter(|&start| mark.parse(&text[start..]).is_ok()).count()
}
