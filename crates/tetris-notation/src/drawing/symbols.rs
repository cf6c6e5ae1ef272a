//! What the characters of a drawing stand for.

use super::problem::{DrawingProblem, Fault};

/// A mark that fills a cell and names nothing.
pub(super) fn is_fill(c: char) -> bool {
    matches!(c, '#' | 'X' | 'x' | '*' | '1' | '█' | '▓' | '▒' | '■' | '▪' | '◼' | '⬛' | '●')
        || ('🟥'..='🟫').contains(&c)
}

pub(super) fn is_gap(c: char) -> bool {
    matches!(c, '.' | '_' | '·' | '░' | '□' | '▫' | '◻' | '⬜' | '○')
}

pub(super) fn is_symbol(c: char) -> bool {
    c.is_ascii_alphanumeric() || is_fill(c) || is_gap(c)
}

/// The fault for a character that does not belong in `text`.
pub(super) fn fault_at(text: &str, stray: char) -> Fault<'_> {
    let at = text.matches(stray).next().unwrap_or(text);
    (at, DrawingProblem::Symbol(stray))
}
