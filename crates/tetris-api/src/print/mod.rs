//! Results as text, JSON or a picture.

mod cutoff;
mod format;
mod look;
mod play;
mod printer;
mod results;
mod table;

pub(crate) use cutoff::Cutoff;
pub use format::Format;
pub(crate) use look::Look;
pub(crate) use play::Play;
pub(crate) use printer::{Printer, explain, game_as_text};
pub(crate) use results::{Data, Drawn, Found, Pages, Print, Results};
pub(crate) use table::write_row;
