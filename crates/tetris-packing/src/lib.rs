#![doc = include_str!("../README.md")]

mod card;
mod catalogue;
mod check;
mod class;
mod count;
mod diagram;
mod drawing;
mod error;
mod figures;
mod find;
mod forms;
mod lettering;
mod motion;
mod obstacle;
mod pieces;
mod polyform;
mod puzzle;
mod region;
mod search;
mod seeds;
mod symmetry;

pub use check::{Flaw, Match};
pub use count::Counts;
pub use diagram::Diagram;
pub use error::InputError;
pub use forms::{Form, Kind, Space, forms};
pub use obstacle::Obstacle;
pub use pieces::{Copies, PieceSet};
pub use polyform::{Point, Polyform};
pub use puzzle::Puzzle;
pub use region::Region;
pub use tetris_render as render;
pub use tetris_search::{Budget, Cancel, GaveUp};
