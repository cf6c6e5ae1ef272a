//! The tests of this crate, as one program: each further one would be linked on its own.

mod ask;
mod budgets;
mod finder;
mod requests;
mod scores;
mod studies;
mod trace;
