#![doc = include_str!("../README.md")]

mod board;
mod characters;
mod error;
pub mod list;

pub use board::{BoardProblem, parse_board};
pub use error::{Excerpt, ParseError, printable};
pub use list::parse_moves;
pub use tetris_geometry as geometry;
