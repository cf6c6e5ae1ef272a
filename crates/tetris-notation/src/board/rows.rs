//! Finding a board's rows among what surrounds them: a frame, JSON, a height line and comments.

use nom::character::complete::u32;
use nom::combinator::all_consuming;
use nom::{Offset, Parser};
use tetris_geometry::Width;

use super::blanks::{draws_gaps, is_space};
use super::cells::is_cell;
use super::problem::{BoardProblem, Error};
use super::{frame, values};
use crate::characters::{is_blank, is_quote};
use crate::line_ends::is_end;
use crate::lines::{Line, count_fumen_marks, lines};

const STANDARD_COLUMNS: usize = Width::STANDARD.columns();

/// The texts of a board's rows, from the top.
#[derive(Default)]
pub(super) struct Rows<'a> {
    pub(super) rows: Vec<&'a str>,
    pub(super) height: Option<u32>,
    /// Whether this form writes the empty field as no rows.
    pub(super) may_be_none: bool,
    pub(super) spelling: Spelling,
}

/// How the cells of a row are written.
#[derive(Default)]
pub(super) enum Spelling {
    /// `##..`
    #[default]
    Symbols,
    /// Gaps are spaces. Rows between bars or quotes show their walls.
    Spaces { has_walls: bool },
    /// `1100` or `1,1,0,0`
    Values,
    /// Each row is a JSON value.
    #[cfg(feature = "json")]
    Json,
}

pub(super) fn find(text: &str) -> Result<Rows<'_>, Error> {
    if let Some(rows) = in_finder_file(text) {
        return Ok(rows);
    }
    let mut shown = uncommented(text, is_cell).filter(|line| !line.trimmed().is_empty());
    if shown.clone().any(|line| line.trimmed().starts_with(frame::BARS)) {
        return Ok(in_frame(frame::rows(text, shown.map(Line::trimmed))?));
    }
    match shown.next() {
        Some(first) if first.trimmed().starts_with('{') => {
            in_json(text, &text[text.offset(first.trimmed())..])
        }
        Some(first) => plain(text, first),
        None => Ok(Rows::default()),
    }
}

fn in_frame(mut rows: Vec<&str>) -> Rows<'_> {
    let spelling = if rows.iter().all(|row| values::numbers(row).is_some()) {
        Spelling::Values
    } else if draws_gaps(&rows) {
        rows.iter_mut().for_each(|row| *row = row.trim_matches(is_blank));
        Spelling::Symbols
    } else {
        Spelling::Spaces { has_walls: true }
    };
    Rows { rows, spelling, ..Rows::default() }
}

#[cfg(feature = "json")]
fn in_json<'a>(text: &'a str, json: &'a str) -> Result<Rows<'a>, Error> {
    let rows = super::json::rows(text, json)?;
    Ok(Rows { rows, height: None, may_be_none: true, spelling: Spelling::Json })
}

#[cfg(not(feature = "json"))]
fn in_json<'a>(text: &'a str, json: &'a str) -> Result<Rows<'a>, Error> {
    Err(Error::at(text, &json[..1], BoardProblem::NotACell('{')))
}

pub(super) fn uncommented(
    text: &str,
    is_cell: fn(char) -> bool,
) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_old_fumen = |line: &Line<'_>| {
        line.trimmed().starts_with('#') && count_fumen_marks(line.text.as_bytes()) > 0
    };
    // `#  LLL  ##` starts as a comment does.
    let has_spaces_as_gaps = move |row: &str| {
        let is_drawn = row.chars().all(|c| c == ' ' || is_cell(c) && !c.is_lowercase());
        is_drawn && row.len() <= STANDARD_COLUMNS && (row.contains("  ") || row.contains(" #"))
    };
    let is_comment = move |line: &Line<'_>| {
        line.is_comment_among_cells(is_cell) && !has_spaces_as_gaps(line.text)
    };
    lines(text).filter(move |line| !is_comment(line) && !is_old_fumen(line))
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
    let has_x = rows.iter().any(|row| row.contains('X'));
    if !rows.iter().all(|row| row.chars().all(|c| is_cell(c) && c != '.'))
        || uncommented(text, is_cell).any(|line| has_hashes_as_cells(line.trimmed(), has_x))
    {
        return None;
    }
    // It joins the lines before it reads them, so several rows may stand on one.
    if rows.iter().all(|line| line.len().is_multiple_of(STANDARD_COLUMNS)) {
        rows = rows.into_iter().flat_map(standard_rows).collect();
    } else if !draws_gaps(&rows) {
        return None;
    }
    let height = Some(height).filter(|&rows| rows > 0);
    Some(Rows { rows, height, may_be_none: true, spelling: Spelling::Symbols })
}

/// Whether a line under a height line is a row such as `####___###`, and no comment.
/// `has_x` says that other rows are drawn in `X`.
fn has_hashes_as_cells(line: &str, has_x: bool) -> bool {
    if !line.contains('#') || !line.chars().all(|c| is_blank(c) || c == '/' || is_cell(c)) {
        return false;
    }
    let has_gap = line.contains(['.', '_']);
    let is_commented_out = line.contains('X') && line.rfind('#') == Some(0);
    match line.len() {
        _ if is_commented_out => false,
        STANDARD_COLUMNS if has_gap => true,
        _ if has_x || line.contains('X') => false,
        // A longer line of nothing but `#` is a rule across the page.
        length => {
            has_gap
                || (3..=STANDARD_COLUMNS).contains(&length) && !line.contains(char::is_lowercase)
        }
    }
}

/// The rows of ten cells that stand one after another in a line of ASCII.
pub(super) fn standard_rows(line: &str) -> impl Iterator<Item = &str> {
    let row = |nth| &line[nth * STANDARD_COLUMNS..][..STANDARD_COLUMNS];
    (0..line.len() / STANDARD_COLUMNS).map(row)
}

/// Rows on lines of their own, joined by `/`, or in a list.
fn plain<'a>(text: &'a str, first: Line<'a>) -> Result<Rows<'a>, Error> {
    let lines = uncommented(text, is_cell);
    // In a narrow board of digits, the first row could pass for a height.
    let is_as_the_first = |line: Line<'_>| {
        line.trimmed().is_empty()
            || height_in(line.trimmed()).is_some() && line.trimmed().len() == first.trimmed().len()
    };
    let height = height_in(first.content()).filter(|_| !lines.clone().all(is_as_the_first));
    let body = lines.filter(|line| height.is_none() || line.number > first.number);
    let body = body.filter(|line| !values::is_ruler(line.text));
    let height = height.filter(|&rows| rows > 0);
    let (rows, spelling) = match in_values(text, body.clone())? {
        Some(rows) => (rows, Spelling::Values),
        None => in_symbols(text, body)?,
    };
    let is_finder_file = height.is_some()
        && rows.iter().any(|row| row.contains('_'))
        && rows.iter().all(|row| row.len() == STANDARD_COLUMNS && !row.contains('#'));
    if let Some(row) = rows.iter().find(|row| is_finder_file && row.contains('.')) {
        return Err(Error::at(text, row, BoardProblem::DotInFinderFile));
    }
    Ok(Rows { rows, height, may_be_none: false, spelling })
}

/// The rows, if they are values in lists or on lines.
fn in_values<'a>(
    text: &'a str,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Option<Vec<&'a str>>, Error> {
    let mut shown = body.clone().filter(|line| !line.trimmed().is_empty());
    let Some(first) = shown.next() else { return Ok(None) };
    let last = shown.last().unwrap_or(first);
    let whole = &text[text.offset(first.text)..text.offset(last.text) + last.text.len()];
    let lists = Vec::from_iter(values::lists(whole));
    // One list of strings holds rows, and not cells.
    let is_nested = whole.matches('[').nth(1).is_some();
    let rows = match lists.first() {
        Some(list) if values::is_row(list) && (is_nested || !list.contains(is_quote)) => {
            // A second list of lists closes with a second pair of brackets.
            let symbols = String::from_iter(whole.chars().filter(|c| "[]".contains(*c)));
            if symbols.matches("[[").nth(1).is_some() || symbols.contains("[[[") {
                return Err(Error::at(text, first.trimmed(), BoardProblem::SeveralObjects));
            }
            lists
        }
        // Tabs at the side of a row are cells, so rows keep them.
        None if values::is_row(first.text.split('/').next().unwrap_or_default()) => {
            grouped(text, body, &|line| {
                line.split('/').filter(|row| !row.trim().is_empty()).collect()
            })?
        }
        _ => in_lines(text, body)?,
    };
    Ok(Some(rows).filter(|rows| rows.iter().all(|row| values::is_row(row))))
}

fn in_symbols<'a>(
    text: &str,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<(Vec<&'a str>, Spelling), Error> {
    let trimmed = in_lines(text, body.clone())?;
    if trimmed.is_empty() || draws_gaps(&trimmed) {
        return Ok((trimmed, Spelling::Symbols));
    }
    let is_list = starts_a_list(body.clone());
    let with_spaces = |row: &'a str| {
        let inside_quotes = row.split(is_quote).nth(1);
        inside_quotes.unwrap_or(row).trim_matches(|c| is_wrapping(c) && !is_space(c))
    };
    // A line of spaces is an empty row only if it is as long as one.
    let is_row = |row: &&str| !row.trim().is_empty() || row.len() >= STANDARD_COLUMNS;
    let mut rows = Vec::from_iter(
        body.clone().flat_map(|line| parts(line.text, is_list)).map(with_spaces).filter(is_row),
    );
    while rows.last().is_some_and(|row| row.trim().is_empty()) {
        rows.pop();
    }
    let has_walls = body.clone().any(|line| line.text.contains(is_quote));
    let is_on_lines = rows.len() > 1 && !body.clone().any(|line| line.text.contains('/'));
    // Only from the end of a line can spaces have been cut.
    match rows.iter().any(|row| row.contains(is_space)) || is_on_lines && !has_walls {
        true => Ok((rows, Spelling::Spaces { has_walls })),
        false => Ok((trimmed, Spelling::Symbols)),
    }
}

/// The rows in some lines of `text`, which hold nothing else.
pub(super) fn in_lines<'a>(
    text: &str,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Vec<&'a str>, Error> {
    let is_list = starts_a_list(body.clone());
    grouped(text, body, &|line| {
        let rows = parts(line, is_list).map(|row| row.trim_matches(is_wrapping));
        rows.filter(|row| !row.is_empty()).collect()
    })
}

/// The rows of each line, unless they fall into two boards.
fn grouped<'a>(
    text: &str,
    body: impl Iterator<Item = Line<'a>>,
    rows_of: &dyn Fn(&'a str) -> Vec<&'a str>,
) -> Result<Vec<&'a str>, Error> {
    let mut rows = Vec::new();
    // A blank line between single rows is double spacing. Between groups it parts two boards.
    let mut has_group_above = false;
    let mut rows_together = 0;
    for line in body {
        if line.trimmed().is_empty() && line.text.len() < STANDARD_COLUMNS {
            has_group_above |= std::mem::take(&mut rows_together) > 1;
        }
        for row in rows_of(line.text) {
            rows_together += 1;
            if has_group_above && rows_together > 1 {
                return Err(Error::at(text, line.trimmed(), BoardProblem::SeveralBoards));
            }
            rows.push(row);
        }
    }
    Ok(rows)
}

fn starts_a_list<'a>(body: impl Iterator<Item = Line<'a>>) -> bool {
    body.map(Line::trimmed).find(|it| !it.is_empty()).is_some_and(|it| it.starts_with('['))
}

fn parts(line: &str, is_list: bool) -> impl Iterator<Item = &str> {
    line.split(move |c| c == '/' || is_list && matches!(c, '[' | ',' | ']'))
}

/// Whether the character may stand around a row.
pub(super) fn is_wrapping(c: char) -> bool {
    is_blank(c) || is_quote(c) || is_end(c) || matches!(c, ',' | ';')
}
