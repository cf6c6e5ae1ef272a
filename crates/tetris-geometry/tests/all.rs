//! The tests of this crate, as one program: each further one would be linked on its own.

mod conversions;
mod grids;
mod kicks;
mod shapes;
