//! How the values that many results share are spelt, in JSON and in text.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use tetris_engine::Landing;
use tetris_geometry::{Grid, Move, MoveList};

/// A move list, which is one string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moves(pub(crate) Vec<Move>);

impl Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        MoveList(&self.0).fmt(f)
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The rows that a move cleared: a list, which as text is `-` if it is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cleared(pub(crate) Landing);

impl Display for Cleared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.lines() == 0 {
            f.write_str("-")
        } else {
            f.write_str(&joined(self.0.cleared(), " "))
        }
    }
}

impl Serialize for Cleared {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.cleared())
    }
}

/// A list that is made while it is written.
pub(crate) struct Streamed<F>(pub(crate) F);

impl<I: IntoIterator<Item: Serialize>, F: Fn() -> I> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A board for a text box, where a blank one is the empty field of the usual width.
pub fn board_text(grid: &Grid) -> String {
    if *grid == Grid::default() { String::new() } else { grid.to_string().replace('/', "\n") }
}

/// A board as its rows from the top. An empty board has none.
pub fn rows<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(grid.text_rows())
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(between)
}
