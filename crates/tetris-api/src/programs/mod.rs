//! The commands that start another program. A [`Request`](crate::Request) names none, so these have
//! calls of their own, with the same [`Host`] and [`Answer`].

mod class;
mod duel;
mod judge;
mod referee;
mod standing;
mod summary;
mod table;

pub use duel::Duelling;
pub use judge::Judging;
pub use referee::Refereeing;
pub use table::TableOptions;
pub use tetris_judge::{Listener, Pipe, Program, Randomizer};

#[cfg(doc)]
use crate::{Answer, Host};
