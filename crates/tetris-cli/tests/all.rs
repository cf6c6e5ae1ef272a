//! The tests of this crate, as one program: each further one would be linked on its own.

mod ask;
mod common;
mod defaults;
mod docs;
mod duel;
mod games;
mod guide;
mod judge;
mod puzzles;
mod reading;
mod released;
mod setups;
mod steering;
mod study;
