//! The tests of this crate, as one program: each further one would be linked on its own.

mod against_plain;
mod as_sold;
mod as_written;
mod common;
mod puzzles;
mod variations;
