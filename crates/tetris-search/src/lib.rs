#![doc = include_str!("../README.md")]

mod budget;
#[cfg(feature = "dice")]
mod dice;
mod meter;
mod pool;
mod sort;
mod stop;

pub use budget::Budget;
#[cfg(feature = "dice")]
#[doc(hidden)]
pub use dice::Dice;
pub use meter::Meter;
pub use pool::Pool;
#[doc(hidden)]
pub use sort::{sort_by, sort_by_key};
pub use stop::{Cancel, GaveUp};
