//! Finding a fumen's data in the text around it, such as a URL.

use std::ops::RangeInclusive;

use crate::codes::ROWS;
use crate::{FumenError, comment, digits};

/// Whether `text` has the mark of a fumen of any version, such as `v115@`.
pub fn is_fumen(text: &str) -> bool {
    split_version(&comment::unescape(text)).is_some()
}

/// The fumen in `text` without a URL before it or a choice of pages after it.
///
/// ```
/// let bare = tetris_fumen::bare("https://fumen.zui.jp/?v115@vhAAgH#1:1");
/// assert_eq!(bare.as_deref(), Some("v115@vhAAgH"));
/// ```
pub fn bare(text: &str) -> Option<String> {
    let text = comment::unescape(text);
    let (mark, rest) = split_version(&text)?;
    Some(format!("{mark}@{}", without_closers(rest.split(['&', '#']).next()?)))
}

pub(crate) struct Link {
    /// The rows of this version's field.
    pub(crate) rows: usize,
    pub(crate) digits: Vec<u8>,
    /// The pages that a suffix chooses. Without a last one the range ends at `usize::MAX`.
    pub(crate) chosen: Option<RangeInclusive<usize>>,
}

impl Link {
    pub(crate) fn read(text: &str) -> Result<Self, FumenError> {
        let text = comment::unescape(text);
        let (rows, rest) = match split_version(&text).map(|(mark, rest)| (&mark[1..], rest)) {
            Some(("115", rest)) => (ROWS, rest),
            Some(("110", rest)) => (21, rest),
            _ => return Err(FumenError::Version),
        };
        let (data, after) = rest.split_at(rest.find(['&', '#']).unwrap_or(rest.len()));
        let symbols = without_closers(data).chars().filter(|&c| c != '?' && !c.is_whitespace());
        let digits = symbols.map(|c| digits::value_of(c).ok_or(FumenError::Character(c)));
        // After a space, a `#` starts a comment.
        let suffix = after.strip_prefix('#').filter(|_| !data.ends_with(char::is_whitespace));
        let chosen = suffix.map(chosen_pages).transpose()?.flatten();
        Ok(Self { rows, digits: digits.collect::<Result<_, _>>()?, chosen })
    }
}

/// The first mark, such as `v115`, and what follows its `@`.
fn split_version(text: &str) -> Option<(&str, &str)> {
    text.match_indices('@').find_map(|(at, _)| {
        let mark = text.get(at.checked_sub(4)?..at)?;
        let version = mark.strip_prefix(['v', 'm', 'd', 'V', 'M', 'D'])?;
        let is_number = version.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| (mark, inside_markup(&text[..at], &text[at + 1..])))
    })
}

/// What follows a mark, up to the end of any markup that opens `before` it, as in `<fumen>DATA</fumen>`,
/// `[URL title]` or `{{Fumen|DATA}}`.
fn inside_markup<'a>(before: &str, rest: &'a str) -> &'a str {
    let has_title = before.contains("http") && rest.contains(']');
    let in_tag = before.contains('<') || rest.contains("</");
    let in_template = before.contains("{{");
    let ends = |&(at, c): &(usize, char)| match c {
        '[' | ']' => true,
        '<' | '>' | '"' => in_tag,
        '}' | '|' => in_template,
        // Editors wrap a fumen after a `?`.
        ' ' => has_title && !rest[..at].ends_with('?'),
        _ => false,
    };
    let end = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
    let (inside, after) = rest.split_at(end);
    // A second fumen is not passed over, but makes the text unreadable.
    if after.contains('@') { rest } else { inside }
}

/// What closes the quotes or brackets around a fumen is not data.
fn without_closers(text: &str) -> &str {
    text.trim_end_matches(|c: char| c.is_whitespace() || "\"'`’”\u{fffd})]>,;.".contains(c))
}

/// As in solution-finder, `2:5` is pages 2 to 5, and `2` is page 2 and all after it, as is `2:-1`.
fn chosen_pages(suffix: &str) -> Result<Option<RangeInclusive<usize>>, FumenError> {
    let suffix = without_closers(suffix.split(char::is_whitespace).next().unwrap_or(suffix));
    if !suffix.starts_with(|c: char| c.is_ascii_digit() || c == ':') {
        return Ok(None);
    }
    let (first, last) = suffix.split_once(':').unwrap_or((suffix, ""));
    let page = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    match (page(first, 1), page(if last == "-1" { "" } else { last }, usize::MAX)) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(Some(first..=last)),
        _ => Err(FumenError::Suffix),
    }
}
