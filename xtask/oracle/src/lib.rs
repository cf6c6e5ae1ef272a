//! Plain, slow implementations that the fast ones are tested against.
//!
//! Only the vocabulary comes from `tetris-geometry`. Shapes and kicks are worked out again here,
//! in another way: about a centre cell, with the SRS offset tables.

mod build;
mod clearing;
mod covers;
mod features;
mod games;
mod guide;
mod plain;
mod plays;
mod preview;
mod rng;
mod srs;
mod steering;

pub use build::{cargo, example_bot, target_dir};
pub use clearing::{Reached, Tiling, clearing_tilings, positions};
pub use covers::{exact_covers, placements_of};
pub use features::drop_for_features;
pub use games::{random_game, random_grid};
pub use plain::{Plain, grid};
pub use plays::{Turn, clearing_plays, tetrio_points};
pub use preview::Previewer;
pub use rng::Rng;
pub use steering::{Kicks, Pilot};

use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test that runs the same `cases` every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}
