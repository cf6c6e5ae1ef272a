#![doc = include_str!("../README.md")]

pub mod board;
pub mod clearing;
mod context;
pub mod diagrams;
pub mod forms;
pub mod games;
mod json;
mod notice;
pub mod packing;
pub mod page;
pub mod placements;
pub mod reductions;
mod report;
pub mod shapes;
pub mod theory;

pub use context::Context;
pub use notice::Notice;
pub use report::{Count, Outcome, Report, Status, Verdict};
pub use tetris_engine as engine;
pub use tetris_notation as notation;
pub use tetris_search::{Budget, Cancel};
pub use tetris_solver as solver;
