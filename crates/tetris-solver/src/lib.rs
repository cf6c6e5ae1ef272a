#![doc = include_str!("../README.md")]

mod answer;
mod atlas;
mod best_first;
mod best_so_far;
mod field;
mod graph;
mod hand;
mod leftovers;
mod matcher;
mod minimal;
mod multiset;
mod openings;
mod preview;
mod pruning;
mod queues;
mod rules;
mod scorekeeper;
mod search;
mod setup;
mod solver;
mod solving;
mod sorted;
mod spot;
mod survey;
mod tile;
mod tilings;
mod uncoverable;

pub use answer::{Answer, Reason};
pub use best_so_far::BestSoFar;
pub use leftovers::{Leftovers, left_after};
pub use minimal::{MinimalSet, minimal_set};
pub use openings::{Choice, Guide, Opening, OpeningSearch};
pub use preview::{Preview, Strategy};
pub use queues::{QueueList, QueueSet};
pub use rules::{Lines, Rules};
pub use scorekeeper::{Earned, Requirement};
pub use setup::{Setup, SetupError};
pub use solver::Solver;
pub use survey::{
    Keeps, ListedSolution, PieceCounts, Ranking, Scores, Shape, Solution, SolutionList,
};
pub use tetris_engine as engine;
pub use tetris_engine::{ScoreTable, Scoring};
pub use tetris_geometry::Movement;
pub use tetris_search::{Budget, Cancel, GaveUp};
pub use tile::Tile;
