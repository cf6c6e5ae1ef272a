//! The commands that start another program. A [`Request`](crate::Request) names none, so these have
//! calls of their own, with the same [`Host`] and [`Answer`].

mod class;
mod judge;
mod referee;
mod summary;

pub use judge::Judging;
pub use referee::Refereeing;
pub use tetris_judge::{Program, Randomizer};

#[cfg(doc)]
use crate::{Answer, Host};
