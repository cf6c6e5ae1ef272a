#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod grid;
mod kicks;
mod movement;
mod moves;
mod piece;
mod rotation;
#[cfg(feature = "serde")]
mod serialise;
mod shape;
mod systems;
mod width;

pub use grid::{Block, Cell, Grid};
pub use kicks::{Kick, KickError, KickTable};
pub use movement::{Movement, ParseMovementError};
pub use moves::{Move, MoveList, ParseMoveError};
pub use piece::{ParsePieceError, ParseTurnsError, Piece, Turns};
pub use rotation::{Rotation, Spin, TSpin};
pub use shape::Shape;
pub use systems::kicks;
pub use width::{Width, WidthError};
