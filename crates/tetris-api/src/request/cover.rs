//! `cover`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use tetris_solver::Setup;

use super::lenient;
use super::options::{HoldOptions, Limits, MovementOptions, PatternOptions};
use crate::error::{Result, refused};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look};
use crate::report::Status;
use crate::work::clearing::{CoverRequest, SetupsError, read_setups};

/// How many queues of a pattern build some setups. The result has `covered`, `total`, `setups` and `all`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Cover {
    /// The queues.
    #[serde(flatten)]
    pub patterns: PatternOptions,
    /// Each is a fumen with a piece a page, or a coloured diagram as a fumen or in letters.
    #[serde(deserialize_with = "lenient::list")]
    pub setup: Vec<String>,
    /// Also tries each setup's mirror image.
    pub mirror: bool,
    /// Counts only the orders with this full T-spin, or a better one.
    pub require: Option<Spin>,
    /// Also lists the queues that build no setup.
    pub failing: bool,
    /// Whether there is hold.
    #[serde(flatten)]
    pub hold: HoldOptions,
    /// How pieces move.
    #[serde(flatten)]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// Text or JSON.
    pub format: Option<Format>,
}

/// A full T-spin, by the lines that it clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Spin {
    /// A single.
    Tss = 1,
    /// A double.
    Tsd = 2,
    /// A triple.
    Tst = 3,
}

impl Command for Cover {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Format::DATA)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let queues = Cow::Owned(self.patterns.queues(&self.hold, job)?);
        let moving = self.movement.for_search(job)?;
        let mut cover = CoverRequest {
            setups: self.setups(job)?,
            mirror: self.mirror,
            lists_failing: self.failing,
            ..CoverRequest::default()
        };
        cover.building.hold = self.hold.hold;
        cover.building.steering = moving.steering.clone();
        cover.building.spin_lines = self.require.map(|spin| spin as u32);
        let counted = cover.count(queues, &job.context).map(|it| it.cut_by(job.results.cutoff()));
        let status = job.results.conclude(counted)?;
        if status == Status::Done {
            moving.note_default(job)?;
        }
        Ok(status)
    }
}

impl Cover {
    fn setups(&self, job: &mut Job<'_>) -> Result<Vec<Setup>> {
        let mut setups = Vec::new();
        for source in job.inputs.some(Key::Setup, &self.setup)? {
            let document = source.read()?;
            let number = setups.len() + 1;
            setups.extend(read_setups(&document.text).map_err(|error| match error {
                SetupsError::Rows(error) => document.diagnose(&error),
                other if document.origin.argument.is_some() => {
                    refused(other).about(format_args!("setup {number}"))
                }
                other => refused(other).about(&document.origin),
            })?);
        }
        Ok(setups)
    }
}
