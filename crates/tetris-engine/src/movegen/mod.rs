//! The one move generator, for searches on a field of any size: placements, T-spins and clears.
//!
//! On the standard field, [`BitBoard`](crate::BitBoard) is the same generator with less to learn.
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
//!
//! A search is a [`FrameJob`], written once for any kind of [`Bits`]. [`with_frame`] runs it on the
//! narrowest kind that holds its field.
//!
//! ```
//! use tetris_engine::geometry::{Piece, TSpin};
//! use tetris_engine::movegen::{AnyWidth, Bits, Frame, FrameJob, rows_to_steer, with_frame};
//! use tetris_engine::{Board, Steering};
//!
//! /// The most lines that a T can clear with a full spin.
//! struct BestSpin<'a>(&'a Board);
//!
//! impl FrameJob for BestSpin<'_> {
//!     type Output = Option<usize>;
//!
//!     fn run<B: Bits>(self, frame: AnyWidth<B>) -> Option<usize> {
//!         let stack = frame.cells_of(self.0);
//!         let mut most = None;
//!         frame.resting_places(&stack, Piece::T, &Steering::SRS, frame.rows(), |turns, resting| {
//!             let mut corners = resting.dropped.or(&resting.steered);
//!             while let Some(corner) = corners.pop_highest() {
//!                 if frame.best_spin(&stack, Piece::T, turns, corner, &Steering::SRS, None) == TSpin::Full {
//!                     let (_, lines) = frame.clear_rows(frame.piece_at(Piece::T, turns, corner).or(&stack));
//!                     most = most.max(Some(lines));
//!                 }
//!             }
//!         });
//!         most
//!     }
//! }
//!
//! let slot = tetris_notation::parse_board("......##../####...###/#####.####")?;
//! let board = Board::from_grid(&slot)?;
//! let rows = rows_to_steer(board.height() as usize + 4, &Steering::SRS);
//! assert_eq!(with_frame(board.width(), rows, BestSpin(&board)), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_width;
mod spin;

pub use any_width::{AnyWidth, FrameJob, rows_to_steer, with_frame};
pub(crate) use spin::best_spin;

pub use crate::frames::{Bits, Frame, Resting};
