//! Characters that word processors and web pages put in place of plain ones.

/// White space within a line, and the invisible characters that come with pasted text.
pub(crate) fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}' | '\u{2000}'..='\u{200f}' | '\u{202f}' | '\u{2060}')
        || matches!(c, '\u{3000}' | '\u{feff}')
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '‚' | '“' | '”' | '„' | '«' | '»')
}

pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The first character and its length. A byte that is not UTF-8 is read as Windows-1252.
pub(crate) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let first = *bytes.first()?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let valid = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    Some(match (valid, first) {
        (Some(c), _) => (c, c.len_utf8()),
        (None, 0x91 | 0x92) => ('’', 1),
        (None, 0x93 | 0x94) => ('”', 1),
        (None, 0xa0..) => (first.into(), 1),
        (None, _) => (char::REPLACEMENT_CHARACTER, 1),
    })
}

/// Every character, as [`first_char`] reads them.
pub(crate) fn chars(mut bytes: &[u8]) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        let (c, len) = first_char(bytes)?;
        bytes = &bytes[len..];
        Some(c)
    })
}

/// The lines of `text`, ended by LF, CRLF or CR, without the blanks around them.
pub(crate) fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank)).filter(|line| !line.is_empty())
}

/// The line of backticks that comes along when text is copied from Markdown.
pub(crate) fn is_code_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_lowercase()))
}
