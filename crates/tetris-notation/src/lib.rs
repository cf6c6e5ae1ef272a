#![doc = include_str!("../README.md")]

mod board;
mod characters;
pub mod drawing;
mod error;
mod kicks;
mod language;
mod lead;
pub mod line_ends;
pub mod lines;
pub mod list;
mod pattern;
mod queue;

pub use board::{BoardFile, BoardProblem, ShapeFile, parse_board, parse_board_file, parse_shape};
#[doc(hidden)]
pub use error::counted;
pub use error::{Excerpt, ParseError, printable};
pub use kicks::{KickProblem, parse_kicks};
pub use language::{Language, LanguageProblem, Letter, parse_language};
pub use lead::Lead;
pub use list::{parse_fixed_moves, parse_moves};
pub use pattern::{Keep, LastDraw, Pattern, PatternForm, PatternProblem, Sequence};
pub use queue::{Queue, QueueFile, QueueNotice, QueueProblem, QueueReader, parse_queues};
pub use tetris_geometry as geometry;
