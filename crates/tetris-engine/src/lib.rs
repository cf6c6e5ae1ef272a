#![doc = include_str!("../README.md")]

mod bitboard;
mod board;
mod cpu;
mod error;
mod falling;
mod frames;
mod hard_drop;
mod landing;
mod lane_kernel;
mod lanes;
pub mod movegen;
mod placement;
mod plays;
mod routes;
mod scoring;
#[cfg(feature = "serde")]
mod serialise;
mod stack;
mod steering;
mod surface;
mod tally;
mod way_out;
mod window;

pub use bitboard::{BitBoard, Placements, SizeError};
pub use board::Board;
pub use error::{MoveError, Refusal};
#[doc(hidden)]
pub use hard_drop::HardDrop;
pub use landing::Landing;
#[doc(hidden)]
pub use lane_kernel::LaneMove;
#[doc(hidden)]
pub use lanes::Lanes;
pub use placement::Placement;
pub use routes::{Key, Route};
pub use scoring::{ScoreTable, Scoring};
pub use steering::Steering;
pub use tally::{Score, Tally};
pub use tetris_geometry as geometry;
#[doc(hidden)]
pub use window::Playable;
