#![doc = include_str!("../README.md")]

mod answer;
mod bits;
mod budget;
mod cover;
mod field;
mod graph;
mod pruning;
mod reach;
mod rules;
mod scout;
mod search;
mod solver;
mod tilings;

pub use answer::{Answer, GaveUp, Reason};
pub use rules::{Movement, Rules};
pub use solver::Solver;
pub use tetris_engine as engine;
