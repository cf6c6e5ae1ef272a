//! The move generator's work on sets of cells, for a piece and a kick table. It knows no board.
//!
//! [`movegen`](crate::movegen) says how a frame numbers its cells.

mod bits;
mod flood;
mod frame;
pub(crate) mod quad;
mod reach;
pub(crate) mod side_by_side;
pub(crate) mod standard;
mod words;

pub use bits::Bits;
pub(crate) use flood::{Flood, Flooding};
pub use frame::Frame;
pub use reach::Resting;
pub(crate) use reach::{hard_drops, reachable, resting_places, rows_for_kicks};
pub(crate) use words::{Wide, Words};
