//! Boards as rows of text.

use nom::character::complete::{anychar, char, digit1, one_of};
use nom::combinator::{all_consuming, opt};
use nom::multi::{many0, many1_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use tetris_geometry::{Block, Cell, Grid, Piece, Width};
use thiserror::Error;

use crate::ParseError;
use crate::characters::{is_blank, is_code_fence, is_quote, trimmed_lines};

/// Why text is not a board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardProblem {
    /// There are no rows.
    #[error("the board has no rows; an empty one is a row of dots")]
    NoRows,
    /// A character that stands for no cell.
    #[error(
        "{0:?} is not a cell: write . or _ for an empty one, and #, X or a piece's letter for a filled one"
    )]
    NotACell(char),
    /// A row differs in width from the first.
    #[error("row {row} from the top has {found} cells, but the first row has {expected}")]
    Ragged {
        /// The row, counted from 1 at the top.
        row: usize,
        /// Its width.
        found: usize,
        /// The width of the first row.
        expected: usize,
    },
    /// A row is wider than any field.
    #[error("a row has {0} cells, and the limit is {max}", max = Width::MAX)]
    TooWide(usize),
    /// A row lies outside the frame, as when several boards are given.
    #[error("this row lies outside the frame; give one board only")]
    OutsideFrame,
    /// A blank line parts two groups of rows.
    #[error(
        "a blank line parts these rows from those above; give one board, with no blank line in it"
    )]
    SeveralBoards,
    /// The frame is open at the bottom, as in a picture of only some rows.
    #[error("this picture leaves out rows, so it is not a whole board")]
    Partial,
}

type Error = ParseError<BoardProblem>;

/// Reads a board: rows from the top, on lines of their own or joined by `/`.
///
/// It also reads the framed picture that `tetris show` prints, a JSON list of rows, and a
/// solution-finder field file. Full rows are kept.
///
/// # Errors
/// If a cell is unknown or the rows differ in width.
pub fn parse_board(text: &str) -> Result<Grid, Error> {
    let rows = row_texts(text)?;
    let first = rows.first().ok_or(Error::at(text, &text[..0], BoardProblem::NoRows))?;
    let mut grid = {
        let cells = cells(text, first)?.len();
        let width = Width::new(cells);
        Grid::new(width.map_err(|_| Error::at(text, first, BoardProblem::TooWide(cells)))?)
    };
    for (index, row) in rows.iter().enumerate() {
        let blocks = cells(text, row)?;
        let (found, expected) = (blocks.len(), grid.width().columns());
        if found != expected {
            let problem = BoardProblem::Ragged { row: index + 1, found, expected };
            return Err(Error::at(text, row, problem));
        }
        for (block, column) in blocks.into_iter().zip(0..).filter(|(block, _)| block.is_some()) {
            grid.set(Cell::new(column, (rows.len() - 1 - index) as u32), block);
        }
    }
    Ok(grid)
}

fn row_texts(text: &str) -> Result<Vec<&str>, Error> {
    let lines = || trimmed_lines(text).filter(|line| !is_comment(line) && !is_code_fence(line));
    if lines().any(|line| line.starts_with('|')) {
        return framed_rows(text, lines());
    }
    let mut lines = lines().peekable();
    // A longer number is no height, but a row written in digits.
    lines.next_if(|line| line.len() <= 2 && matches(digit1, line));
    check_spacing(text)?;
    let is_list = lines.peek().is_some_and(|line| line.starts_with('['));
    let separates = |c| c == '/' || is_list && matches!(c, '[' | ',' | ']');
    let wraps = |c| is_blank(c) || is_quote(c) || matches!(c, ',' | ';');
    let rows = lines.flat_map(|line| line.split(separates)).map(|row| row.trim_matches(wraps));
    Ok(rows.filter(|row| !row.is_empty()).collect())
}

/// Refuses white space that may have been meant as cells, or as the end of a board.
fn check_spacing(text: &str) -> Result<(), Error> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let is_row = |line: &str| !is_comment(line) && !is_code_fence(line) && !matches(digit1, line);
    let (mut first_indent, mut rows_above, mut rows_together) = (None, 0, 0);
    let has_empty_cells = trimmed_lines(text).any(|line| is_row(line) && line.contains(['.', '_']));
    for line in lines {
        let row = line.trim_matches(is_blank);
        if row.is_empty() {
            (rows_above, rows_together) = (rows_above.max(rows_together), 0);
        } else if is_row(row) {
            let indent = line.len() - line.trim_start_matches(' ').len();
            if !has_empty_cells && indent != *first_indent.get_or_insert(indent) {
                return Err(Error::at(text, line, BoardProblem::NotACell(' ')));
            }
            rows_together += 1;
            if rows_above > 1 && rows_together > 1 {
                return Err(Error::at(text, row, BoardProblem::SeveralBoards));
            }
        }
    }
    Ok(())
}

/// The rows between bars. Captions and column numbers around the frame are passed over.
fn framed_rows<'a>(
    text: &str,
    lines: impl Iterator<Item = &'a str>,
) -> Result<Vec<&'a str>, Error> {
    let (mut rows, mut closed) = (Vec::new(), false);
    for line in lines {
        let border =
            |edge| matches(delimited(char('+'), many1_count(one_of(edge)), char('+')), line);
        let inside = line.strip_prefix('|').map(|row| row.strip_suffix('|').unwrap_or(row));
        match inside {
            Some(row) if !closed && !row.is_empty() => rows.push(row),
            _ if border("-=") => closed = !rows.is_empty(),
            _ if border("~") => return Err(Error::at(text, line, BoardProblem::Partial)),
            None if cells(text, line).is_err() && (closed || rows.is_empty()) => {}
            _ => return Err(Error::at(text, line, BoardProblem::OutsideFrame)),
        }
    }
    Ok(rows)
}

fn matches<'a>(parser: impl Parser<&'a str, Error = ()>, text: &'a str) -> bool {
    all_consuming(parser).parse(text).is_ok()
}

/// A `#`, a space and a word. Rows such as `####` and `# # . .` have no word.
fn is_comment(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().any(|c| c.is_alphanumeric() && block(c).is_none())
            || word.len() > 1 && word.chars().all(|c| c.is_ascii_lowercase())
    };
    let after_marks = line.trim_start_matches('#');
    line.starts_with('#')
        && after_marks.starts_with(is_blank)
        && after_marks.split(is_blank).any(is_word)
}

fn block(symbol: char) -> Option<Option<Block>> {
    match symbol {
        '.' | '_' => Some(None),
        '#' | 'X' | 'x' => Some(Some(Block::Grey)),
        _ => Piece::from_letter(symbol).map(|piece| Some(Block::Piece(piece))),
    }
}

fn cell(input: &str) -> IResult<&str, Option<Block>, ()> {
    anychar.map_opt(block).parse(input)
}

/// A row's cells, either side by side or with one blank between every two.
fn cells(text: &str, row: &str) -> Result<Vec<Option<Block>>, Error> {
    let blank = || nom::character::complete::satisfy(is_blank);
    let spaced = (cell, many0(preceded(blank(), cell)), opt(blank()));
    if let Ok((_, (first, others, _))) = all_consuming(spaced).parse(row) {
        return Ok([first].into_iter().chain(others).collect());
    }
    let (rest, blocks) = many0(cell).parse(row).unwrap_or((row, Vec::new()));
    match rest.chars().next() {
        None => Ok(blocks),
        Some(c) => Err(Error::at(text, &rest[..c.len_utf8()], BoardProblem::NotACell(c))),
    }
}
