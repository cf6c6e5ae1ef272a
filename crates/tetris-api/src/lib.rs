#![doc = include_str!("../README.md")]

mod answer;
pub mod ask;
mod context;
mod deprecated;
mod editor;
mod error;
mod held;
mod host;
mod input;
mod job;
mod json;
mod key;
mod note;
mod notice;
pub mod page;
mod print;
pub mod programs;
mod report;
pub mod request;
mod run;
mod work;

pub use answer::{Answer, Ending};
pub use context::Context;
#[expect(deprecated, reason = "this is where they keep their paths")]
pub use deprecated::{
    board, clearing, diagrams, forms, games, packing, placements, reductions, shapes, theory,
};
pub use error::{Error, ErrorKind};
pub use host::Host;
pub use input::Input;
pub use key::Key;
pub use note::{Note, Remark};
pub use notice::Notice;
pub use print::Format;
pub use report::{Count, Outcome, Report, Status, Verdict};
pub use request::Request;
pub use run::run;
pub use tetris_engine as engine;
pub use tetris_notation as notation;
pub use tetris_notation::{Excerpt, printable};
pub use tetris_search::{Budget, Cancel};
pub use tetris_solver as solver;
