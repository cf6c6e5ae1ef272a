//! The options that say how pieces move.

use serde::{Deserialize, Serialize};
use tetris_engine::Steering;
use tetris_geometry::Movement;
use tetris_notation::parse_kicks;

use super::rules::at_most_one;
use crate::error::Result;
use crate::job::Job;
use crate::key::Key;
use crate::note::{Note, Remark};

/// How pieces move. The default is SRS for a game, and hard drops for a search.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MovementOptions {
    /// A built-in way.
    pub movement: Option<Movement>,
    /// A kick table, in solution-finder's format.
    pub kicks: Option<String>,
}

/// How pieces move in a search.
pub(crate) struct SearchSteering {
    pub(crate) steering: Steering,
    is_default: bool,
}

impl MovementOptions {
    /// `None` if neither option is given.
    pub(crate) fn steering(&self, job: &mut Job<'_>) -> Result<Option<Steering>> {
        let kicks = job.inputs.optional(Key::Kicks, &self.kicks)?;
        at_most_one(&[("--kicks", kicks.is_some()), ("--movement", self.movement.is_some())])?;
        match kicks {
            Some(source) => Ok(Some(source.parse(parse_kicks)?.into())),
            None => Ok(self.movement.map(Steering::from)),
        }
    }

    /// Either option goes before the movement `of_rules`.
    pub(crate) fn for_search(
        &self,
        of_rules: Option<Movement>,
        job: &mut Job<'_>,
    ) -> Result<SearchSteering> {
        let given = self.steering(job)?.or(of_rules.map(Steering::from));
        Ok(SearchSteering {
            is_default: given.is_none(),
            steering: given.unwrap_or(Steering::HARD),
        })
    }
}

impl SearchSteering {
    /// Players expect more than the default allows, so a no or a rate says what it rests on.
    pub(crate) fn note_default(&self, job: &mut Job<'_>) -> Result<()> {
        job.results.flush()?;
        if self.is_default {
            let remark = Remark::new("only hard drops were tried");
            job.notes.add(Note::Info(remark.with_hint("--movement srs adds soft drops and kicks")));
        }
        Ok(())
    }
}
