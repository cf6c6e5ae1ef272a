//! Rows as programs and spreadsheets write them: digits, or values with commas, tabs or spaces
//! between them, on lines or in nested lists.

use tetris_geometry::{Block, Grid, Width};

use super::cells::{Blocks, cell};
use super::problem::{BoardProblem, Error};
use crate::characters::{is_blank, is_quote};

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// Under so many empty rows, the blocks of an array are surely at its wrong end.
const UPSIDE_DOWN_ROWS: usize = 10;

/// The block of one value. Programs number the colours, so any digit but 0 is a block.
fn block_of(value: &str) -> Option<Option<Block>> {
    if let Ok(("", block)) = cell(value) {
        return Some(block);
    }
    let is_filled = match value {
        "" | "null" | "None" | "false" | "False" | "FALSE" => false,
        "true" | "True" | "TRUE" => true,
        _ => number_in(value)? > 0,
    };
    Some(is_filled.then_some(Block::Grey))
}

/// A number from 0 to 9, as `1`, `1.` or `1.0e+00` is.
fn number_in(value: &str) -> Option<u8> {
    let [digit @ b'0'..=b'9', rest @ ..] = value.as_bytes() else { return None };
    let number = digit - b'0';
    let is_whole =
        rest.is_empty() || b".eE".contains(&rest[0]) && value.parse() == Ok(f64::from(number));
    is_whole.then_some(number)
}

/// The values of a row, blank ones included.
fn values(row: &str) -> Vec<&str> {
    let is_gap = |c: char| is_blank(c) || c.is_whitespace();
    let words = row.trim_matches(|c| is_gap(c) || is_quote(c));
    if row.contains(DELIMITERS) {
        let is_wrapping = |c: char| is_gap(c) || is_quote(c);
        row.split(DELIMITERS).map(|value| value.trim_matches(is_wrapping)).collect()
    } else if words.bytes().all(|byte| byte.is_ascii_digit()) {
        words.split_inclusive(|_| true).collect()
    } else {
        words.split(is_gap).filter(|word| !word.is_empty()).collect()
    }
}

/// The digits of a row of nothing else.
pub(super) fn numbers(row: &str) -> Option<Vec<u8>> {
    let filled = values(row).into_iter().filter(|value| !value.is_empty());
    filled.map(number_in).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

/// Whether the line numbers the columns, as in `0123456789`.
pub(super) fn is_ruler(line: &str) -> bool {
    numbers(line).is_some_and(|numbers| {
        let counts_up = numbers.windows(2).all(|pair| pair[1] == (pair[0] + 1) % 10);
        numbers.len() >= 3 && numbers[0] <= 1 && counts_up
    })
}

/// Whether the row is numbers, or several cells with a delimiter between them.
pub(super) fn is_row(row: &str) -> bool {
    let values = values(row);
    let is_delimited = row.contains(DELIMITERS) && values.len() > 1;
    (is_delimited || numbers(row).is_some()) && values.iter().all(|it| block_of(it).is_some())
}

/// The innermost lists of `text`, without their brackets.
pub(super) fn lists(text: &str) -> impl Iterator<Item = &str> {
    text.split('[').skip(1).filter_map(|from_bracket| Some(from_bracket.split_once(']')?.0))
}

/// Whether a blank value is a gap, even at the side of a row. It is if no other value is.
pub(super) fn leaves_gaps_blank(rows: &[&str]) -> bool {
    let is_gap = |value: &&str| !value.is_empty() && block_of(value) == Some(None);
    !rows.iter().any(|row| values(row).iter().any(is_gap))
}

pub(super) fn cells(text: &str, row: &str, leaves_gaps_blank: bool) -> Blocks {
    let mut values = values(row);
    if !leaves_gaps_blank {
        values.retain(|value| !value.is_empty());
    }
    let block = |value: &&str| {
        let symbol = value.chars().next().unwrap_or(' ');
        block_of(value).ok_or_else(|| Error::at(text, value, BoardProblem::NotACell(symbol)))
    };
    values.iter().map(block).collect()
}

/// Refuses the other ways in which programs keep a board as numbers.
pub(super) fn check(
    text: &str,
    rows: &[&str],
    grid: &Grid,
    width: Option<Width>,
) -> Result<(), Error> {
    let fault = |problem| Err(Error::at(text, rows[0], problem));
    let standard = Width::STANDARD.columns();
    let columns = grid.width().columns();
    let has_colours = |row: &&str| numbers(row).is_some_and(|all| all.iter().any(|&it| it > 1));
    let is_many_rows = width.is_none() && columns > standard && columns.is_multiple_of(standard);
    if rows.len() == 1 && (is_many_rows || has_colours(&rows[0])) {
        return fault(BoardProblem::OneList);
    }
    // A number such as 1023 may hold a row in its bits.
    let is_one_number = |row: &&&str| row.trim().bytes().all(|byte| byte.is_ascii_digit());
    if let Some(row) = rows.iter().filter(is_one_number).find(|row| has_colours(row))
        && columns < standard
    {
        let digit = row.chars().find(|digit| ('2'..='9').contains(digit)).unwrap_or('2');
        return Err(Error::at(text, row, BoardProblem::NotACell(digit)));
    }
    let empty_below = grid.rows().take_while(|row| row.iter().all(Option::is_none)).count();
    if grid.height() as usize == rows.len() && empty_below >= UPSIDE_DOWN_ROWS {
        return fault(BoardProblem::UpsideDown);
    }
    Ok(())
}
