//! Characters that word processors and web pages put in place of plain ones.

/// White space within a line, and the invisible characters that come with pasted text.
///
/// A byte that is not UTF-8 arrives as U+FFFD. In a list saved as Windows-1252 it is a curly quote
/// or a non-breaking space, so it parts words too.
pub(crate) fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}' | '\u{2000}'..='\u{200f}' | '\u{202f}' | '\u{2060}')
        || matches!(c, '\u{3000}' | '\u{feff}' | char::REPLACEMENT_CHARACTER)
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '‚' | '“' | '”' | '„' | '«' | '»')
}

/// The first character of a stream and its length, as [`String::from_utf8_lossy`] reads it.
pub(crate) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let first = *bytes.first()?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
    let invalid = (char::REPLACEMENT_CHARACTER, chunk.invalid().len());
    Some(chunk.valid().chars().next().map_or(invalid, |c| (c, c.len_utf8())))
}

/// Every character, as [`first_char`] reads them.
pub(crate) fn chars(mut bytes: &[u8]) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        let (c, len) = first_char(bytes)?;
        bytes = &bytes[len..];
        Some(c)
    })
}

/// The length of `bytes` without a last character that more input may still add to.
pub(crate) fn whole_chars_len(bytes: &[u8]) -> usize {
    let starts_long_char = |&at: &usize| bytes[at] >= 0xc0;
    (bytes.len().saturating_sub(3)..bytes.len()).rfind(starts_long_char).unwrap_or(bytes.len())
}
