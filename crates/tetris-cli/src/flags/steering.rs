//! The flags that say how pieces move.

use std::path::PathBuf;

use clap::builder::TypedValueParser;
use tetris_api::Key;
use tetris_api::request::{Movement, MovementOptions};

use super::values::one_of;
use crate::call::Call;
use crate::source::Source;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct SteeringArgs {
    /// How pieces move [default: srs]
    #[arg(long, value_parser = movement_names(), ignore_case = true)]
    movement: Option<Movement>,
    /// Steer pieces with the kick table in FILE, in solution-finder's format
    #[arg(long, value_name = "FILE", conflicts_with = "movement")]
    kicks: Option<PathBuf>,
}

fn movement_names() -> impl TypedValueParser<Value = Movement> {
    let choice = |&movement: &Movement| {
        let help = match movement {
            Movement::Hard => "Straight down",
            Movement::Srs => "With shifts, soft drops and SRS turns",
            Movement::Jstris => "As srs, with Jstris's half turns",
            _ => "As srs, with TETR.IO's half turns and kicks for I",
        };
        (movement.name(), Some(help), movement)
    };
    one_of(&Vec::from_iter(Movement::ALL.iter().map(choice)))
}

impl SteeringArgs {
    pub(crate) fn options(&self, call: &mut Call) -> MovementOptions {
        let mut options = MovementOptions::default();
        options.movement = self.movement;
        options.kicks = call.text(Key::Kicks, self.kicks.as_deref().map(Source::file));
        options
    }
}
