#![doc = include_str!("../README.md")]

mod batch;
mod buffer;
mod drops;
mod event;
mod lead;
mod options;
mod player;
mod replay;
mod spreadsheet;
mod stretch;
mod table;
mod text;

pub use event::{BadGame, Cause, Event, Game, ReplayError};
pub use lead::take_board;
pub use options::{FumenImporter, Imported, ImportedGame, Options};
pub use replay::Replay;
pub use table::{Column, Table, TableError};
pub use tetris_engine as engine;
pub use tetris_notation as notation;
pub use text::{TextError, WholeLines, read_text};
