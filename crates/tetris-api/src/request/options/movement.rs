//! The options that say how pieces move.

use serde::{Deserialize, Serialize};
use tetris_engine::Steering;
use tetris_geometry::Movement;
use tetris_notation::parse_kicks;

use super::Preset;
use super::rules::at_most_one;
use crate::board::movement_in_words;
use crate::error::Result;
use crate::job::Job;
use crate::key::Key;

/// How pieces move. The default is SRS.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct MovementOptions {
    /// How pieces move [default: srs]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::movements(), ignore_case = true))]
    pub movement: Option<Movement>,
    /// A kick table, in solution-finder's format.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub kicks: Option<String>,
}

impl MovementOptions {
    /// The same, with any kick table in it. A stream can be read only once, and these any number of times.
    pub(crate) fn read(&self, job: &mut Job<'_>) -> Result<Self> {
        let Some(source) = job.inputs.optional(Key::Kicks, self.kicks.as_slice())? else {
            return Ok(self.clone());
        };
        let document = source.read()?;
        parse_kicks(&document.text).map_err(|error| document.diagnose(&error))?;
        Ok(Self { kicks: Some(document.text), ..self.clone() })
    }

    /// How pieces move, where a game's `rules` may say so instead.
    pub(crate) fn steering_under(
        &self,
        rules: Option<Preset>,
        job: &mut Job<'_>,
    ) -> Result<Steering> {
        let of_rules = rules.map_or(Movement::Srs, Preset::movement);
        Ok(self.steering(job)?.unwrap_or(of_rules.into()))
    }

    /// `None` if neither option is given.
    pub(crate) fn steering(&self, job: &mut Job<'_>) -> Result<Option<Steering>> {
        let kicks = job.inputs.optional(Key::Kicks, self.kicks.as_slice())?;
        at_most_one(&[("--kicks", kicks.is_some()), ("--movement", self.movement.is_some())])?;
        match kicks {
            Some(source) => Ok(Some(source.parse(parse_kicks)?.into())),
            None => Ok(self.movement.map(Steering::from)),
        }
    }
}

/// How an answer names the way in which pieces move.
pub(crate) fn steering_in_words(steering: &Steering) -> &'static str {
    let built_in = Movement::ALL.iter().find(|&&movement| Steering::from(movement) == *steering);
    built_in.map_or("the given kicks", |&movement| movement_in_words(movement))
}
