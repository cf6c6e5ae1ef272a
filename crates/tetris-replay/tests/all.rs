//! The tests of this crate, as one program: each further one would be linked on its own.

mod replay;
mod tables;
