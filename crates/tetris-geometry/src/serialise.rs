//! The serde forms that are not derived. Each is the form that the command line's JSON has.

use alloc::{string::String, vec::Vec};
use core::{fmt::Display, str::FromStr};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Block, Cell, Grid, Move, MoveList, Piece, Turns, Width};

fn parse<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(input: D) -> Result<T, D::Error> {
    String::deserialize(input)?.parse().map_err(D::Error::custom)
}

/// `"T"`
impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        parse(input)
    }
}

/// `"T24@1"`
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.with_text(|text| out.serialize_str(text))
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        parse(input)
    }
}

/// `"O00,T24"`
impl Serialize for MoveList<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// A number from 0 to 3.
impl Serialize for Turns {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u8(self.index() as u8)
    }
}

impl<'de> Deserialize<'de> for Turns {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        u8::deserialize(input)?.try_into().map_err(D::Error::custom)
    }
}

/// A number from 1 to 1024.
impl Serialize for Width {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_u16(self.get())
    }
}

impl<'de> Deserialize<'de> for Width {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::new(u16::deserialize(input)?.into()).map_err(D::Error::custom)
    }
}

/// `[column, row]`
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.column, self.row).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (column, row) = Deserialize::deserialize(input)?;
        Ok(Self::new(column, row))
    }
}

/// A piece's letter, or `"#"` for grey.
impl Serialize for Block {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_char(Self::symbol(Some(*self)))
    }
}

impl<'de> Deserialize<'de> for Block {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        block_of(char::deserialize(input)?)
    }
}

fn block_of<E: Error>(symbol: char) -> Result<Block, E> {
    match symbol {
        '#' => Ok(Block::Grey),
        letter => letter.try_into().map(Block::Piece).map_err(E::custom),
    }
}

/// The rows from the top, as in `["OO..", "OO#."]`. An empty grid has one row, to keep its width.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let empty_row = (self.height() == 0).then(|| ".".repeat(self.width().columns()));
        Vec::from_iter(self.text_rows().chain(empty_row)).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(input)?;
        let columns = rows.first().map_or(0, String::len);
        let mut grid = Self::new(Width::new(columns).map_err(D::Error::custom)?);
        for (symbols, row) in rows.iter().rev().zip(0..) {
            if symbols.len() != columns {
                return Err(D::Error::custom("the rows differ in width"));
            }
            for (symbol, column) in symbols.chars().zip(0..).filter(|(symbol, _)| *symbol != '.') {
                grid.set(Cell::new(column, row), Some(block_of(symbol)?));
            }
        }
        Ok(grid)
    }
}
