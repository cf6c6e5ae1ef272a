//! The cells of one row.

use nom::character::complete::{anychar, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use tetris_geometry::{Block, Piece};

use super::{BoardProblem, Error};
use crate::characters::is_blank;

pub(super) fn is_cell(symbol: char) -> bool {
    block(symbol).is_some()
}

/// What the symbol puts in a cell, if it stands for one.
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
pub(super) fn cells(text: &str, row: &str) -> Result<Vec<Option<Block>>, Error> {
    let blank = || satisfy(is_blank);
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
