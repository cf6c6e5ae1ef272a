//! The tests of this crate, as one program: each further one would be linked on its own.

mod against_plain;
mod frames;
mod plays;
mod scoring;
mod steering;
