//! Finding a board's rows among what surrounds them: a frame, JSON, a height line and comments.

use nom::character::complete::{char, one_of, u32};
use nom::combinator::all_consuming;
use nom::multi::many1_count;
use nom::sequence::delimited;
use nom::{Offset, Parser};
use tetris_geometry::Width;

use super::cells::{cells, is_cell};
use super::json;
use super::problem::{BoardProblem, Error};
use crate::characters::{is_blank, is_quote};
use crate::line_ends::is_end;
use crate::lines::{Line, count_fumen_marks, lines};

/// The texts of a board's rows, from the top.
#[derive(Default)]
pub(super) struct Rows<'a> {
    pub(super) rows: Vec<&'a str>,
    pub(super) height: Option<u32>,
    /// Whether this form writes the empty field as no rows.
    pub(super) may_be_none: bool,
    /// Whether each row is a JSON string, with its quotes.
    pub(super) is_json: bool,
}

pub(super) fn find(text: &str) -> Result<Rows<'_>, Error> {
    if let Some(rows) = in_finder_file(text) {
        return Ok(rows);
    }
    let mut shown = uncommented(text, is_cell).filter(|line| !line.trimmed().is_empty());
    if shown.clone().any(|line| line.trimmed().starts_with('|')) {
        return in_frame(text, shown.map(Line::trimmed));
    }
    match shown.next() {
        Some(first) if first.trimmed().starts_with('{') => {
            let rows = json::rows(text, &text[text.offset(first.trimmed())..])?;
            Ok(Rows { rows, height: None, may_be_none: true, is_json: true })
        }
        Some(first) => plain(text, first),
        None => Ok(Rows::default()),
    }
}

pub(super) fn uncommented(
    text: &str,
    is_cell: fn(char) -> bool,
) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_old_fumen = |line: &Line<'_>| {
        line.trimmed().starts_with('#') && count_fumen_marks(line.text.as_bytes()) > 0
    };
    lines(text).filter(move |line| !line.is_comment_among_cells(is_cell) && !is_old_fumen(line))
}

/// A longer number is no height, but a row written in digits.
pub(super) fn height_in(line: &str) -> Option<u32> {
    all_consuming(u32::<_, ()>).parse(line).ok().filter(|_| line.len() <= 2).map(|(_, rows)| rows)
}

/// solution-finder's file has a height line, and rows of `X` and `_`. There any `#` starts a comment.
fn in_finder_file(text: &str) -> Option<Rows<'_>> {
    let mut contents = lines(text).map(Line::content).filter(|content| !content.is_empty());
    let height = height_in(contents.next()?)?;
    let mut rows = Vec::from_iter(contents);
    if !rows.iter().all(|row| row.chars().all(|c| is_cell(c) && c != '.')) {
        return None;
    }
    // Without an X, rows such as `####______` show that `#` is meant as a cell.
    let is_row_of_hashes = |line: Line<'_>| {
        let row = line.trimmed();
        let is_plain = row.chars().all(|c| is_blank(c) || c == '/' || is_cell(c) && c != 'X');
        is_plain && row.contains('#') && row.contains(['.', '_'])
    };
    if !rows.iter().any(|row| row.contains('X')) && lines(text).any(is_row_of_hashes) {
        return None;
    }
    // It joins the lines before it reads them, so several rows may stand on one.
    let columns = Width::STANDARD.columns();
    if rows.iter().all(|line| line.len().is_multiple_of(columns)) {
        rows = rows.into_iter().flat_map(standard_rows).collect();
    }
    let height = Some(height).filter(|&rows| rows > 0);
    Some(Rows { rows, height, may_be_none: true, is_json: false })
}

/// The rows of ten cells that stand one after another in a line of ASCII.
pub(super) fn standard_rows(line: &str) -> impl Iterator<Item = &str> {
    let columns = Width::STANDARD.columns();
    (0..line.len() / columns).map(move |nth| &line[nth * columns..][..columns])
}

/// Rows on lines of their own, joined by `/`, or in a list.
fn plain<'a>(text: &'a str, first: Line<'a>) -> Result<Rows<'a>, Error> {
    let height = height_in(first.content());
    let is_below_height = |line: &Line<'_>| height.is_none() || line.number > first.number;
    let rows = in_lines(text, uncommented(text, is_cell).filter(is_below_height))?;
    let is_finder_file = height.is_some()
        && rows.iter().any(|row| row.contains('_'))
        && rows.iter().all(|row| row.len() == Width::STANDARD.columns() && !row.contains('#'));
    if let Some(row) = rows.iter().find(|row| is_finder_file && row.contains('.')) {
        return Err(Error::at(text, row, BoardProblem::DotInFinderFile));
    }
    Ok(Rows { rows, height: height.filter(|&rows| rows > 0), ..Rows::default() })
}

/// The rows in some lines of `text`, which hold nothing else.
pub(super) fn in_lines<'a>(
    text: &str,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Vec<&'a str>, Error> {
    check_indents(text, body.clone())?;
    let is_list = body
        .clone()
        .map(Line::trimmed)
        .find(|it| !it.is_empty())
        .is_some_and(|it| it.starts_with('['));

    let mut rows = Vec::new();
    // A blank line between single rows is double spacing. Between groups it parts two boards.
    let mut has_group_above = false;
    let mut rows_together = 0;
    for line in body {
        if line.trimmed().is_empty() {
            has_group_above |= std::mem::take(&mut rows_together) > 1;
        }
        for row in split_rows(line.text, is_list) {
            rows_together += 1;
            if has_group_above && rows_together > 1 {
                return Err(Error::at(text, line.trimmed(), BoardProblem::SeveralBoards));
            }
            rows.push(row);
        }
    }
    Ok(rows)
}

fn split_rows(text: &str, is_list: bool) -> impl Iterator<Item = &str> {
    let separates = move |c| c == '/' || is_list && matches!(c, '[' | ',' | ']');
    let wraps = |c: char| is_blank(c) || is_quote(c) || is_end(c) || matches!(c, ',' | ';');
    text.split(separates).map(move |row| row.trim_matches(wraps)).filter(|row| !row.is_empty())
}

/// Where no empty cell is drawn, rows that are indented differently may mean spaces as cells.
fn check_indents<'a>(
    text: &str,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<(), Error> {
    if body.clone().any(|line| line.text.contains(['.', '_'])) {
        return Ok(());
    }
    let is_space = |c: &char| matches!(*c, ' ' | '\u{a0}' | char::REPLACEMENT_CHARACTER);
    let indent = |line: &Line<'_>| line.text.chars().take_while(is_space).count();
    let mut rows = body.filter(|line| !line.trimmed().is_empty());
    let first_indent = rows.next().as_ref().map(indent);
    match rows.find(|line| Some(indent(line)) != first_indent) {
        Some(line) => Err(Error::at(text, line.text, BoardProblem::NotACell(' '))),
        None => Ok(()),
    }
}

/// The rows between bars. Captions and column numbers around the frame are passed over.
fn in_frame<'a>(text: &str, lines: impl Iterator<Item = &'a str>) -> Result<Rows<'a>, Error> {
    let mut rows = Vec::new();
    let mut is_closed = false;
    for line in lines {
        let is_border = |edge| {
            let border = delimited(char::<_, ()>('+'), many1_count(one_of(edge)), char('+'));
            all_consuming(border).parse(line).is_ok()
        };
        let inside = line.strip_prefix('|').map(|row| row.strip_suffix('|').unwrap_or(row));
        match inside {
            Some(row) if !is_closed && !row.is_empty() => rows.push(row),
            _ if is_border("-=") => is_closed = !rows.is_empty(),
            _ if is_border("~") => return Err(Error::at(text, line, BoardProblem::Partial)),
            None if cells(text, line).is_err() && (is_closed || rows.is_empty()) => {}
            _ => return Err(Error::at(text, line, BoardProblem::OutsideFrame)),
        }
    }
    Ok(Rows { rows, ..Rows::default() })
}
