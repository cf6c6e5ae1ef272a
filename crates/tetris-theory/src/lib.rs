#![doc = include_str!("../README.md")]

pub mod construct;
pub mod decide;
pub mod partition;
pub mod pcp;

pub use tetris_engine as engine;
pub use tetris_notation as notation;
pub use tetris_search::{Budget, Cancel, GaveUp};
