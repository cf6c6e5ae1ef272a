//! The rules of play on sets of cells, for searches: the one move generator, and the clear.
//!
//! A [`Frame`] numbers the cells of a field row by row, so that a board is one long number and
//! moving every cell at once is a shift. On a field 4 wide:
//!
//! ```text
//! 8 9 . .      one row up is a shift by 4,
//! 4 5 6 7      one column right a shift by 1
//! 0 1 2 3
//! ```
//!
//! A piece's *corner* is the bottom left cell of its bounding box. A set of corners stands for
//! all the places of one orientation, so one shift tries a move from every place.

mod bits;
mod flood;
mod frame;
mod reach;
mod words;

pub use bits::Bits;
pub use flood::Flood;
pub use frame::{AnyWidth, Frame, FrameJob, with_frame};
pub(crate) use reach::reachable;
pub use reach::{Resting, resting_places, rows_to_steer};
pub use words::{Wide, Words};
