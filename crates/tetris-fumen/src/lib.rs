#![doc = include_str!("../README.md")]

mod action;
mod comment;
mod decode;
mod digits;
mod encode;
mod error;
mod field;
mod game;
mod quiz;

pub use decode::{Page, decode, is_fumen};
pub use encode::{encode_game, encode_game_with};
pub use error::{FumenError, PageProblem};
pub use game::{Game, read_game, read_game_with};
pub use tetris_engine as engine;

/// The most pages that are read or written.
pub const MAX_PAGES: usize = 100_000;
