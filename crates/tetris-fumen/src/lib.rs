#![doc = include_str!("../README.md")]

mod action;
mod codes;
mod comment;
mod decode;
mod digits;
mod encode;
mod error;
mod field;
mod flow;
mod game;
mod link;
mod page;
mod quiz;

pub use decode::{Pages, decode, pages};
pub use encode::{encode, encode_game, encode_game_with};
pub use error::{FumenError, PageProblem};
pub use game::{Game, read_game};
pub use link::{bare, is_fumen};
pub use page::Page;
pub use tetris_engine as engine;

/// The most pages that are read or written.
pub const MAX_PAGES: usize = 100_000;
