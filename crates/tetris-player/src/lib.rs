#![doc = include_str!("../README.md")]

mod actions;
mod dealer;
mod episode;
mod features;
mod field;
mod history;
mod outlook;
mod player;
mod trial;

pub use actions::Actions;
pub use dealer::{Dealer, Randomizer, UnknownRandomizer};
pub use episode::{End, Episode};
pub use features::{Basics, Features};
pub use field::{Field, Landed, SizeError};
pub use player::{Player, WeightsError};
pub use tetris_engine as engine;
pub use tetris_geometry as geometry;
pub use tetris_search::{Budget, GaveUp};
pub use trial::{Played, Trial};
