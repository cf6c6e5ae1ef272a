//! The tests of this crate, as one program: each further one would be linked on its own.

mod ask;
mod budgets;
mod finder;
mod page;
mod placements;
mod requests;
mod scores;
mod trace;
