#![doc = include_str!("../README.md")]

mod check;
mod count;
mod diagram;
mod drawing;
mod error;
mod find;
mod forms;
mod narrowest;
mod obstacle;
mod pieces;
mod pockets;
mod polyform;
mod progress;
mod puzzle;
mod region;
mod search;
mod svg;
mod sweep;
mod symmetry;

pub use check::{Flaw, Match};
pub use count::Counts;
pub use diagram::Diagram;
pub use error::{GaveUp, InputError};
pub use forms::{Form, Kind, Space, forms};
pub use obstacle::Obstacle;
pub use pieces::{Copies, PieceSet};
pub use polyform::{Point, Polyform};
pub use puzzle::Puzzle;
pub use region::Region;
pub use tetris_search::{Budget, Cancel};
