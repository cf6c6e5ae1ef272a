#![doc = include_str!("../README.md")]

mod answer;
pub mod ask;
mod board;
mod error;
#[cfg(feature = "clap")]
mod flags;
#[doc(hidden)]
pub mod for_editor;
mod games;
mod held;
mod host;
mod input;
mod job;
mod json;
mod key;
mod note;
mod print;
// The docs of a request's fields are also its help, in which `[default: 4]` is no link.
#[allow(rustdoc::broken_intra_doc_links)]
pub mod programs;
mod report;
#[allow(rustdoc::broken_intra_doc_links)]
pub mod request;
mod sheet;
#[doc(hidden)]
pub mod studies;

pub use answer::Answer;
pub use error::{Error, ErrorKind};
pub use host::Host;
pub use input::Input;
pub use key::Key;
pub use note::{Level, Note};
pub use print::Format;
pub use report::Status;
pub use request::{Request, run};
pub use tetris_engine as engine;
pub use tetris_notation as notation;
pub use tetris_notation::{Excerpt, printable};
pub use tetris_search::{Budget, Cancel};
