//! The commands that start another program. A [`Request`](crate::Request) names none, so these have
//! calls of their own, with the same [`Host`] and [`Answer`].

mod judge;
mod referee;

pub use judge::Judge;
pub use referee::Referee;
pub use tetris_judge::Program;

#[cfg(doc)]
use crate::{Answer, Host};
