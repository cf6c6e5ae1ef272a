#![doc = include_str!("../README.md")]

mod chance;
mod cover;
mod dealer;
mod fewest;
mod gluing;
mod guide;
mod keep;
mod learning;
mod obstacle;
mod rate;
mod reading;
mod setups;
mod solutions;
mod starts;
mod study;
mod target;

pub use chance::{Clears, Kept};
pub use cover::{CoverOptions, Coverage, Covered};
pub use dealer::Dealer;
pub use fewest::Fewest;
pub use gluing::{GlueError, glued, unglued};
pub use guide::{Guide, GuidedSetup};
pub use keep::{Wish, in_players_order};
pub use learning::Lesson;
pub use obstacle::Obstacle;
pub use rate::Rate;
pub use reading::{GivenSetup, SetupsError, read_setups};
pub use setups::{FoundSetup, Openers, SetupList, SetupOptions};
pub use solutions::{BestScores, SolutionSet};
pub use starts::Starts;
pub use study::Study;
pub use target::{Target, TargetError};
pub use tetris_engine as engine;
pub use tetris_notation as notation;
pub use tetris_search::{Budget, GaveUp};
pub use tetris_solver as solver;
