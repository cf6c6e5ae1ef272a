#![doc = include_str!("../README.md")]

mod board;
mod characters;
mod error;
mod kicks;
mod language;
pub mod list;
mod pattern;
mod queue;

pub use board::{BoardProblem, parse_board};
pub use error::{Excerpt, ParseError, printable};
pub use kicks::{KickProblem, parse_kicks};
pub use language::{Language, LanguageProblem, Letter, parse_language};
pub use list::{parse_fixed_moves, parse_moves};
pub use pattern::{Pattern, PatternProblem, parse_pattern, parse_patterns};
pub use queue::{QueueNotice, QueueProblem, Queues, parse_queues};
pub use tetris_geometry as geometry;
