//! The cells of one row.

use nom::branch::alt;
use nom::character::complete::{anychar, one_of, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use tetris_geometry::{Block, Piece};

use super::problem::{BoardProblem, Error};
use crate::characters::is_blank;

/// The cells of a row.
pub(super) type Blocks = Result<Vec<Option<Block>>, Error>;

pub(super) fn is_cell(symbol: char) -> bool {
    cell(symbol.encode_utf8(&mut [0; 4])).is_ok()
}

/// A symbol, as the block that it puts in its cell.
pub(super) fn cell(input: &str) -> IResult<&str, Option<Block>, ()> {
    let empty = one_of("._").map(|_| None);
    let grey = one_of("#XxGg*").map(|_| Some(Block::Grey));
    let coloured = anychar.map_opt(Piece::from_letter).map(|piece| Some(Block::Piece(piece)));
    alt((empty, grey, coloured)).parse(input)
}

/// A row's cells, either side by side or with one blank between every two.
pub(super) fn cells(text: &str, row: &str) -> Blocks {
    row_of(text, row, cell, BoardProblem::NotACell)
}

/// As [`cells`], where `cell` reads one, and a symbol that it refuses is that `problem`.
pub(super) fn row_of<T>(
    text: &str,
    row: &str,
    cell: fn(&str) -> IResult<&str, T, ()>,
    problem: fn(char) -> BoardProblem,
) -> Result<Vec<T>, Error> {
    let blank = || satisfy(is_blank);
    let spaced = (cell, many0(preceded(blank(), cell)), opt(blank()));
    if let Ok((_, (first, others, _))) = all_consuming(spaced).parse(row) {
        return Ok([first].into_iter().chain(others).collect());
    }
    let (rest, blocks) = many0(cell).parse(row).unwrap_or((row, Vec::new()));
    match rest.chars().next() {
        None => Ok(blocks),
        Some(c) => Err(Error::at(text, &rest[..c.len_utf8()], problem(c))),
    }
}
