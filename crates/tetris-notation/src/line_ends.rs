//! Where lines end: at LF, CRLF or CR. No other module names those bytes.
//!
//! ```
//! use tetris_notation::line_ends;
//!
//! assert_eq!(line_ends::count(b"a\r\nb\rc\nd"), 3);
//! assert_eq!(line_ends::whole_lines(b"a\r\nb"), b"a\r\n");
//! ```

use memchr::{memchr, memchr2, memchr2_iter, memrchr, memrchr2};

const LF: u8 = b'\n';
const CR: u8 = b'\r';

/// Whether `c` is a line end, or the first half of one.
#[inline]
pub fn is_end(c: char) -> bool {
    c == char::from(LF) || c == char::from(CR)
}

/// The length of the line end that `text` starts with, or 0.
#[inline]
pub(crate) fn len_at_start(text: &[u8]) -> usize {
    match text {
        [CR, LF, ..] => 2,
        [CR | LF, ..] => 1,
        _ => 0,
    }
}

/// The length of the first line without its end, if it has one.
#[inline]
pub(crate) fn first_len(text: &[u8]) -> Option<usize> {
    memchr2(LF, CR, text)
}

/// The first line without its end, and all that follows the end.
pub(crate) fn split_first(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(first_len(text.as_bytes()).unwrap_or(text.len()));
    (line, &rest[len_at_start(rest.as_bytes())..])
}

/// `line` without its end.
#[inline]
pub(crate) fn trim(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(&[LF]).unwrap_or(line);
    line.strip_suffix(&[CR]).unwrap_or(line)
}

/// The number of line ends.
pub fn count(text: &[u8]) -> usize {
    // A CRLF is counted at its LF.
    memchr2_iter(LF, CR, text).filter(|&at| len_at_start(&text[at..]) == 1).count()
}

/// `text` up to and with its last line end.
pub fn whole_lines(text: &[u8]) -> &[u8] {
    &text[..memrchr2(LF, CR, text).map_or(0, |end| end + 1)]
}

/// The first line with its end, where only LF and CRLF count.
///
/// One byte is faster to look for than two. It suits a shortcut that leaves any other line to the parser.
#[inline]
pub fn first_usual_line(text: &[u8]) -> Option<&[u8]> {
    memchr(LF, text).map(|end| &text[..=end])
}

/// As [`whole_lines`], where only LF and CRLF count.
#[inline]
pub fn usual_lines(text: &[u8]) -> &[u8] {
    &text[..memrchr(LF, text).map_or(0, |end| end + 1)]
}

/// For a text that arrives in parts: whether a CRLF may have been cut in two.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cut {
    is_after_cr: bool,
}

impl Cut {
    /// The cut after `part`.
    pub fn after(part: &[u8]) -> Self {
        Self { is_after_cr: part.ends_with(&[CR]) }
    }

    /// Whether the next part may start with the rest of a line end.
    #[inline]
    pub fn is_open(self) -> bool {
        self.is_after_cr
    }

    /// The bytes at the start of `next` that belong to the line before. That closes the cut.
    pub fn close(&mut self, next: &[u8]) -> usize {
        usize::from(std::mem::take(&mut self.is_after_cr) && next.starts_with(&[LF]))
    }
}
