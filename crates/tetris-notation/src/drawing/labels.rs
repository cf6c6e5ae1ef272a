//! Regions whose cells carry labels, as the months and days of a calendar puzzle do.

use std::collections::BTreeSet;
use std::ops::Range;

use super::problem::{DrawingProblem, Error, Fault, MAX_BYTES, MAX_CELLS, spanned};
use super::symbols::{fault_at, is_fill, is_gap};
use super::table;
use crate::characters::is_blank;
use crate::lines::{Line, lines};

/// A cell of a labelled region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelledCell<'a> {
    /// Its column, its row down the page, and its layer.
    pub at: [i16; 3],
    /// Its label, unless it is drawn as a plain mark such as `#`.
    pub label: Option<&'a str>,
    /// The number of its line.
    pub line: usize,
}

/// Reads rows of words with blanks between them. A word is a label, `#` for a cell without one,
/// `.` for a gap, or `:` between layers. Without any blanks, each character is a word. The rows
/// may also be a table with `|` between its cells, in which an empty cell is a gap.
///
/// ```
/// let cells = tetris_notation::drawing::parse_labelled("Mon Tue Wed\n.   Thu #")?;
/// assert_eq!((cells[3].label, cells[3].at), (Some("Thu"), [1, 1, 0]));
/// # Ok::<(), tetris_notation::ParseError<tetris_notation::drawing::DrawingProblem>>(())
/// ```
///
/// # Errors
/// If it is malformed, ambiguous, empty or too large.
pub fn parse_labelled(text: &str) -> Result<Vec<LabelledCell<'_>>, Error> {
    spanned(text, || {
        if text.len() > MAX_BYTES {
            return Err((&text[..0], DrawingProblem::TooLarge));
        }
        let rows = rows_of(text)?;
        let mut cells = Vec::new();
        for (number, row) in rows.iter().enumerate() {
            row.add_cells(number, &mut cells)?;
        }
        if cells.is_empty() { Err((&text[..0], DrawingProblem::Empty)) } else { Ok(cells) }
    })
}

/// Whether the labels are several and all different. A slip in a plain drawing leaves no such thing.
pub fn has_own_labels(cells: &[LabelledCell<'_>]) -> bool {
    let labels = Vec::from_iter(cells.iter().filter_map(|cell| cell.label));
    labels.len() > 1 && BTreeSet::from_iter(&labels).len() == labels.len()
}

struct Row<'a> {
    line: Line<'a>,
    words: Vec<&'a str>,
}

fn rows_of(text: &str) -> Result<Vec<Row<'_>>, Fault<'_>> {
    if table::is_table(text) {
        return Ok(table::rows(text)?
            .into_iter()
            .map(|(line, words)| Row { line, words })
            .collect());
    }
    let mut rows = Vec::new();
    let mut comments = Vec::new();
    for line in lines(text).filter(|line| !line.trimmed().is_empty()) {
        if Row::new(line).is_comment() {
            comments.push(Row::new(line));
        } else if !(rows.is_empty() && line.trimmed().ends_with(':')) {
            rows.extend(
                line.text.split_terminator('/').map(|text| Row::new(Line { text, ..line })),
            );
        }
    }
    let is_spaced = rows.iter().any(|row| row.words.len() > 1);
    if !is_spaced {
        for row in &mut rows {
            row.words = row.line.trimmed().split_inclusive(|_| true).collect();
        }
    }
    let Some(widest) = rows.iter().max_by_key(|row| row.words.len()) else { return Ok(rows) };
    let inner_lines = rows[0].line.number..rows[rows.len() - 1].line.number;
    let may_be_row = |comment: &&Row<'_>| match comment.words.len() {
        words if inner_lines.contains(&comment.line.number) => words <= widest.words.len(),
        words => words == widest.words.len(),
    };
    if let Some(comment) = comments.iter().find(may_be_row).filter(|_| is_spaced) {
        return Err((comment.line.text, DrawingProblem::CommentOrRow));
    }
    let columns = widest.spans();
    match rows.iter().find(|row| !row.starts_at_left(&columns)) {
        Some(row) => Err((row.line.text, DrawingProblem::Ragged)),
        None => Ok(rows),
    }
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>) -> Self {
        Self { line, words: line.text.split(is_blank).filter(|word| !word.is_empty()).collect() }
    }

    /// A row may start with `#` too, but a comment has a word of several letters and no other mark.
    fn is_comment(&self) -> bool {
        let has_word = self.words.iter().any(|word| word.matches(char::is_alphabetic).count() > 1);
        let has_marks = self.words.iter().skip(1).any(|&word| word == "#" || word == ".");
        self.line.is_comment_among_cells(is_fill) && has_word && !has_marks
    }

    /// Where each word stands on the page, in characters.
    fn spans(&self) -> Vec<Range<usize>> {
        let mut rest = self.line.text;
        let mut end = 0;
        let mut spans = Vec::new();
        for word in &self.words {
            let (blanks, after) = rest.split_once(word).unwrap_or_default();
            let start = end + blanks.chars().count();
            end = start + word.chars().count();
            spans.push(start..end);
            rest = after;
        }
        spans
    }

    /// A short row fills the first columns. It must look so, or its blanks could be meant as gaps.
    fn starts_at_left(&self, columns: &[Range<usize>]) -> bool {
        let is_under_columns = (self.spans().iter().zip(columns))
            .all(|(word, column)| word.start < column.end && column.start < word.end);
        let text = self.line.text.trim_end_matches(is_blank);
        let has_no_spare_blank = text.split(is_blank).all(|word| !word.is_empty());
        self.words.len() == columns.len() || is_under_columns || has_no_spare_blank
    }

    fn add_cells(&self, row: usize, cells: &mut Vec<LabelledCell<'a>>) -> Result<(), Fault<'a>> {
        for (layer, words) in self.words.split(|&word| word == ":").enumerate() {
            for (column, &word) in words.iter().enumerate() {
                let is_mark = |c: char| is_fill(c) && !c.is_ascii_alphanumeric();
                let label = match word.chars().find(|c| !c.is_alphanumeric()) {
                    None => Some(word),
                    Some(_) if word.parse().is_ok_and(is_gap) => continue,
                    Some(_) if word.parse().is_ok_and(is_mark) => None,
                    Some(stray) => return Err(fault_at(word, stray)),
                };
                if column.max(row).max(layer).max(cells.len()) >= MAX_CELLS {
                    return Err((word, DrawingProblem::TooLarge));
                }
                let at = [column, row, layer].map(|place| place as i16);
                cells.push(LabelledCell { at, label, line: self.line.number });
            }
        }
        Ok(())
    }
}
