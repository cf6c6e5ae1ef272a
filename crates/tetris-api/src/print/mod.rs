//! Results as text, JSON or a picture.

mod cutoff;
mod diagrams;
mod format;
mod line;
mod look;
mod picture;
mod play;
mod printer;
mod results;
mod steps;
mod table;

pub(crate) use cutoff::Cutoff;
pub use diagrams::QUIZ_PIECES_SHOWN;
pub(crate) use diagrams::{Exhibit, Gallery, pieces_of, solution_page};
pub use format::Format;
pub(crate) use line::write_number;
pub(crate) use look::Look;
pub(crate) use play::Play;
pub(crate) use printer::{Printer, explain, game_as_text};
pub(crate) use results::{Data, Found, Print, Results};
pub(crate) use steps::{Step, Trace};
pub(crate) use table::write_row;
