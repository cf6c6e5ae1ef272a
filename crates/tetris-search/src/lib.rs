#![doc = include_str!("../README.md")]

mod budget;
mod meter;
mod pool;
mod stop;

pub use budget::Budget;
pub use meter::Meter;
pub use pool::Pool;
pub use stop::{Cancel, GaveUp};
