#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod grid;
mod kicks;
mod moves;
mod piece;
mod shape;
mod width;

pub use grid::{Block, Cell, Grid};
pub use kicks::{Spin, kicks};
pub use moves::{Move, MoveList};
pub use piece::{ParsePieceError, ParseTurnsError, Piece, Turns};
pub use shape::Shape;
pub use width::{Width, WidthError};
