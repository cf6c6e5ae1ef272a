//! A board between bars, in ASCII or in box-drawing characters.

use super::cells::cells;
use super::problem::{BoardProblem, Error};

pub(super) const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// What stands between the bars of a line that starts with one.
pub(super) fn inside(line: &str) -> Option<&str> {
    line.strip_prefix(BARS).map(|row| row.strip_suffix(BARS).unwrap_or(row))
}

/// Whether the line is the top or the floor of a frame, with one of these `edges` between its corners.
fn is_edge(line: &str, edges: &str) -> bool {
    let is_corner = |c: char| c == '+' || ('\u{2500}'..='\u{257f}').contains(&c);
    let between = line.strip_prefix(is_corner).and_then(|rest| rest.strip_suffix(is_corner));
    between.is_some_and(|edge| !edge.is_empty() && edge.chars().all(|c| edges.contains(c)))
}

pub(super) fn is_border(line: &str) -> bool {
    is_edge(line, "-=─━═")
}

/// The floor under a picture that leaves out rows.
pub(super) fn is_open_floor(line: &str) -> bool {
    is_edge(line, "~")
}

/// The rows between bars. Captions and column numbers around the frame are passed over.
pub(super) fn rows<'a>(
    text: &str,
    lines: impl Iterator<Item = &'a str>,
) -> Result<Vec<&'a str>, Error> {
    let mut rows = Vec::new();
    let mut is_closed = false;
    for line in lines {
        match inside(line) {
            Some(row) if !is_closed && !row.is_empty() => rows.push(row),
            _ if is_border(line) => is_closed = !rows.is_empty(),
            _ if is_open_floor(line) => return Err(Error::at(text, line, BoardProblem::Partial)),
            None if cells(text, line).is_err() && (is_closed || rows.is_empty()) => {}
            _ => return Err(Error::at(text, line, BoardProblem::OutsideFrame)),
        }
    }
    Ok(rows)
}
