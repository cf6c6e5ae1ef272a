//! Labels in a table with `|` between its cells, as in Markdown.

use super::problem::{DrawingProblem, Fault};
use super::symbols::is_fill;
use crate::characters::is_blank;
use crate::lines::{Line, lines};

const BARS: [char; 2] = ['|', '│'];

pub(super) fn is_table(text: &str) -> bool {
    lines(text).any(|line| line.text.contains(BARS) && !is_remark(line))
}

/// Each row, with the word in each of its cells. An empty cell is a gap, and so is all left of the first bar.
pub(super) fn rows(text: &str) -> Result<Vec<(Line<'_>, Vec<&str>)>, Fault<'_>> {
    let is_row =
        |line: &Line<'_>| !line.trimmed().is_empty() && !is_rule(*line) && !is_remark(*line);
    let row = |line| (line, Vec::from_iter(Line::trimmed(line).split(BARS).map(word_in)));
    let rows = Vec::from_iter(lines(text).filter(is_row).map(row));
    let Some((first, first_words)) = rows.first() else { return Ok(rows) };
    // A bar at the start is a frame or else follows an empty cell, and only full rows show which.
    let has_frame = |line: &Line<'_>| line.trimmed().starts_with(BARS);
    let is_mixed = rows.iter().any(|(line, _)| has_frame(line) != has_frame(first));
    let is_unclear = |(line, words): &&(Line<'_>, Vec<&str>)| {
        !line.text.contains(BARS) || is_mixed && words.len() != first_words.len()
    };
    match rows.iter().find(is_unclear) {
        Some((line, _)) => Err((line.text, DrawingProblem::Ragged)),
        None => Ok(rows),
    }
}

fn word_in(cell: &str) -> &str {
    Some(cell.trim_matches(is_blank)).filter(|word| !word.is_empty()).unwrap_or(".")
}

/// A line such as `|---|:-:|` or `+---+---+`.
fn is_rule(line: Line<'_>) -> bool {
    let is_stroke = |c: char| "-=".contains(c) || ('─'..='╿').contains(&c) && !BARS.contains(&c);
    let is_joint = |c: char| "+:".contains(c) || BARS.contains(&c) || is_blank(c);
    line.text.contains(is_stroke) && line.text.chars().all(|c| is_stroke(c) || is_joint(c))
}

/// A comment or a heading. `# | Jan` is a row, whose first cell has no label.
fn is_remark(line: Line<'_>) -> bool {
    let first_cell = Line { text: line.text.split(BARS).next().unwrap_or_default(), ..line };
    first_cell.is_comment_among_cells(is_fill)
        || line.trimmed().ends_with(':') && first_cell == line
}
