#![doc = include_str!("../README.md")]

mod dealer;
mod episode;
mod features;
mod field;
mod outlook;
mod player;
mod trial;

pub use dealer::{Dealer, Randomizer, UnknownRandomizer};
pub use episode::Episode;
pub use features::Features;
pub use field::{Field, Landed, SizeError};
pub use player::{Player, WeightsError};
pub use tetris_geometry as geometry;
pub use tetris_search::{Budget, GaveUp};
pub use trial::{Played, Trial};
