//! Shapes to build: boards whose empty cells must be filled, may be, or must not.

use nom::branch::alt;
use nom::character::complete::char;
use nom::{IResult, Offset, Parser};
use tetris_geometry::{Block, Cell, Grid, Width};

use super::blanks::{draws_gaps, is_space};
use super::cells::{cell, row_of};
use super::problem::{BoardProblem, Error};
use super::rows::{height_in, in_lines, standard_rows, uncommented};
use super::{RowReader, each_cell, width_of};
use crate::characters::{is_blank, is_quote};
use crate::lines::{Line, lines};

/// A shape, as its text gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapeFile {
    /// The blocks, with any full rows.
    pub board: Grid,
    /// The cells that must be filled.
    pub fill: Vec<Cell>,
    /// Those that may be.
    pub margin: Vec<Cell>,
    /// Those that may be filled, or even sealed off.
    pub free: Vec<Cell>,
    /// The number on the first line of a solution-finder file. Nothing above so many rows counts.
    pub height: Option<u32>,
}

#[derive(Clone, Copy)]
enum Symbol {
    Fill,
    Margin,
    Free,
    /// A block, or a cell that must stay empty.
    Fixed(Option<Block>),
}

fn symbol(input: &str) -> IResult<&str, Symbol, ()> {
    let fill = char('*').map(|_| Symbol::Fill);
    let margin = char('?').map(|_| Symbol::Margin);
    let free = char('+').map(|_| Symbol::Free);
    alt((fill, margin, free, cell.map(Symbol::Fixed))).parse(input)
}

fn finders_symbol(input: &str) -> IResult<&str, Symbol, ()> {
    alt((char('.').map(|_| Symbol::Margin), symbol)).parse(input)
}

fn is_symbol(written: char) -> bool {
    symbol(written.encode_utf8(&mut [0; 4])).is_ok()
}

/// Reads a shape: rows as in a board, where `*` must be filled, `?` may be, `.` must not, and `+`
/// may be filled or sealed off.
///
/// Rows of ten cells with no `#` or `?`, and with a height line, `_` or `+`, are a setup file of
/// solution-finder. There `.` may be filled, and so may any rows between the top one and the height.
///
/// ```
/// let ours = tetris_notation::parse_shape("??......../#***......")?;
/// let theirs = tetris_notation::parse_shape("..________\nX***______")?;
/// assert_eq!((ours.fill.len(), ours.margin.len()), (3, 2));
/// assert_eq!(ours, theirs);
/// # Ok::<(), tetris_notation::ParseError<tetris_notation::BoardProblem>>(())
/// ```
///
/// # Errors
/// If a cell is unknown, the rows differ in width, or a `.` could be read in both ways.
pub fn parse_shape(text: &str) -> Result<ShapeFile, Error> {
    if let Some((rows, height)) = in_finder_file(text) {
        let mut shape = read(text, &rows, &|text, row| {
            row_of(text, row, finders_symbol, BoardProblem::NotAShapeCell)
        })?;
        shape.height = height;
        for row in rows.len() as u32..height.unwrap_or(0) {
            shape.margin.extend((0..Width::STANDARD.get()).map(|column| Cell::new(column, row)));
        }
        return Ok(shape);
    }
    let rows = in_lines(text, uncommented(text, is_symbol))?;
    check_indents(text, &rows)?;
    let shape =
        read(text, &rows, &|text, row| row_of(text, row, symbol, BoardProblem::NotAShapeCell))?;
    let has = |symbols: &[char]| rows.iter().any(|row| row.contains(symbols));
    let may_be_finders = !has(&['?']) && (has(&['_']) || has(&['X', '+']) && !has(&['#']));
    match rows.iter().find(|row| may_be_finders && row.contains('.')) {
        Some(row) => Err(Error::at(text, row, BoardProblem::DotInShape)),
        None => Ok(shape),
    }
}

/// Where no empty cell is drawn, a space before a row may be meant as one, of either kind.
fn check_indents(text: &str, rows: &[&str]) -> Result<(), Error> {
    let is_indented = |row: &&&str| text[..text.offset(row)].ends_with(is_space);
    match rows.iter().find(is_indented).filter(|_| !draws_gaps(rows)) {
        Some(row) => Err(Error::at(text, row, BoardProblem::NotAShapeCell(' '))),
        None => Ok(()),
    }
}

fn read(text: &str, rows: &[&str], symbols: RowReader<'_, Symbol>) -> Result<ShapeFile, Error> {
    if rows.is_empty() {
        return Err(Error::at(text, &text[..0], BoardProblem::NoRows));
    }
    let mut shape =
        ShapeFile { board: Grid::new(width_of(text, rows, symbols)?), ..ShapeFile::default() };
    each_cell(text, rows, symbols, &mut |cell, symbol| match symbol {
        Symbol::Fill => shape.fill.push(cell),
        Symbol::Margin => shape.margin.push(cell),
        Symbol::Free => shape.free.push(cell),
        Symbol::Fixed(None) => {}
        Symbol::Fixed(block) => shape.board.set(cell, block),
    })?;
    Ok(shape)
}

/// The rows and the height, if the text is solution-finder's. There any `#` starts a comment.
fn in_finder_file(text: &str) -> Option<(Vec<&str>, Option<u32>)> {
    let is_row_with_blocks = |line: Line<'_>| {
        let row = line.trimmed();
        let is_plain = row.chars().all(|c| c == '/' || is_symbol(c));
        is_plain && row.contains('#') && row.contains(['*', '?', '.', '_', '+'])
    };
    if lines(text).any(is_row_with_blocks) {
        return None;
    }
    let parts = lines(text).flat_map(|line| line.content().split('/'));
    let trimmed = parts.map(|part| part.trim_matches(|c| is_blank(c) || is_quote(c)));
    let mut parts = trimmed.filter(|part| !part.is_empty()).peekable();
    let height = parts.next_if(|first| height_in(first).is_some()).and_then(height_in);
    let parts = Vec::from_iter(parts);
    let holds_rows = |part: &&str| {
        part.len().is_multiple_of(Width::STANDARD.columns())
            && part.chars().all(|c| is_symbol(c) && c != '?')
    };
    let is_marked = height.is_some() || parts.iter().any(|part| part.contains(['_', '+']));
    (is_marked && parts.iter().all(holds_rows))
        .then(|| (parts.into_iter().flat_map(standard_rows).collect(), height))
}
