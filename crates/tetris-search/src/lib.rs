#![doc = include_str!("../README.md")]

mod budget;
#[cfg(feature = "dice")]
mod dice;
mod meter;
mod pool;
mod stop;

pub use budget::Budget;
#[cfg(feature = "dice")]
#[doc(hidden)]
pub use dice::Dice;
pub use meter::Meter;
pub use pool::Pool;
pub use stop::{Cancel, GaveUp};
