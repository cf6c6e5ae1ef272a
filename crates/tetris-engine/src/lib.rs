#![doc = include_str!("../README.md")]

mod bit_tree;
mod board;
mod cpu;
mod error;
mod landing;
mod lanes;
mod row_order;
mod stack;
mod steering;
mod tally;
mod window;

pub use board::Board;
#[doc(hidden)]
pub use cpu::with_bit_instructions;
pub use error::{MoveError, Refusal};
pub use landing::Landing;
#[doc(hidden)]
pub use lanes::{LaneMove, Lanes};
pub use tally::{Score, Tally};
pub use tetris_geometry as geometry;
