//! Lines that are not moves at all: titles and fumens.

use tetris_geometry::Piece;

use crate::lines::{before_fumen_comment, count_fumen_marks};

/// Whether the line has a mark like `v115@` that is not commented out.
pub(super) fn holds_fumen(line: &[u8]) -> bool {
    count_fumen_marks(before_fumen_comment(&String::from_utf8_lossy(line)).as_bytes()) > 0
}

/// Whether the line is text with nothing in it that could be a mistyped move.
#[doc(hidden)]
pub fn is_title(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let text = before_fumen_comment(&line);
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    // A number counts only on a line with no real word: `100,024`, but not `Top 100`.
    let has_real_word = words().any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1);
    let could_be_move = |word: &str| {
        let symbols = Vec::from_iter(word.chars().take(3));
        match symbols[..] {
            [first, '0'..='9', ..] if first.is_alphabetic() => true,
            [first, 'O' | 'o' | 'I' | 'l', '0'..='9'] => Piece::from_letter(first).is_some(),
            [first @ 'A'..='Z', 'O', 'O'] => word.len() == 3 && Piece::from_letter(first).is_some(),
            ['0' | '1', '0'..='9', '0'..='9'] => !has_real_word && word.len() != 4,
            [only] => !has_real_word && Piece::from_letter(only).is_some(),
            _ => false,
        }
    };
    !text.chars().any(|c| c.is_ascii_control() && c != '\t') && !words().any(could_be_move)
}
