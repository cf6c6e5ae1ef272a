//! The tests of this crate, as one program: each further one would be linked on its own.

mod against_plain;
mod common;
mod patterns;
mod preview;
mod setups;
mod studies;
