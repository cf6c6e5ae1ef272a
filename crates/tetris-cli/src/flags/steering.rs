//! The flags that say how pieces move.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tetris_engine::Steering;
use tetris_geometry::Movement;
use tetris_notation::parse_kicks;

use crate::input::Source;
use crate::report;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct SteeringArgs {
    /// How pieces move [default: srs for a game, and hard for a search]
    #[arg(long, value_parser = movement_names(), ignore_case = true)]
    movement: Option<Movement>,
    /// Steer pieces with the kick table in FILE, in solution-finder's format
    #[arg(long, value_name = "FILE", conflicts_with = "movement")]
    kicks: Option<PathBuf>,
}

fn movement_names() -> impl TypedValueParser<Value = Movement> {
    let described = Movement::ALL.iter().map(|&movement| {
        PossibleValue::new(movement.name()).help(match movement {
            Movement::Hard => "Straight down",
            Movement::Srs => "With shifts, soft drops and SRS turns",
            Movement::Jstris => "As srs, with Jstris's half turns",
            _ => "As srs, with TETR.IO's half turns and kicks for I",
        })
    });
    PossibleValuesParser::new(described).try_map(|name| name.parse::<Movement>())
}

impl SteeringArgs {
    /// `None` if neither flag is given.
    pub(crate) fn steering(&self) -> Result<Option<Steering>> {
        match &self.kicks {
            Some(path) => Ok(Some(Source::file(path).parse(parse_kicks)?.into())),
            None => Ok(self.movement.map(Steering::from)),
        }
    }

    /// For a search, where the default is hard drops.
    pub(crate) fn or_hard_drops(&self) -> Result<Steering> {
        Ok(self.steering()?.unwrap_or(Steering::HARD))
    }

    /// Players expect more than the default allows, so a no or a rate says what it rests on.
    pub(crate) fn note_default(&self) {
        if self.movement.is_none() && self.kicks.is_none() {
            report::note("only hard drops were tried; --movement srs adds soft drops and kicks");
        }
    }
}
