#![doc = include_str!("../README.md")]

mod answer;
mod best_first;
mod field;
mod graph;
mod hand;
mod pruning;
mod rules;
mod search;
mod solver;
mod tilings;
mod uncoverable;

pub use answer::{Answer, Reason};
pub use rules::Rules;
pub use solver::Solver;
pub use tetris_engine as engine;
pub use tetris_geometry::Movement;
pub use tetris_search::{Budget, Cancel, GaveUp};
