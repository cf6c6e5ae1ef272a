//! The options that give the queues of a pattern.

use serde::{Deserialize, Serialize};
use tetris_notation::PatternProblem;
use tetris_search::GaveUp;

use super::clearing::HoldOptions;
use crate::error::{Error, Result};
use crate::input::Parts;
use crate::job::Job;
use crate::key::Key;
use crate::work::clearing::Queues;

/// The queues to ask about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PatternOptions {
    /// Patterns, one a line: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence.
    pub pattern: Option<String>,
    /// Cuts each queue to the pieces that can matter, and counts it once.
    pub distinct: bool,
}

impl PatternOptions {
    pub(crate) fn queues(&self, hold: &HoldOptions, job: &mut Job<'_>) -> Result<Queues> {
        let memory = job.context.budget.meter().bytes_left();
        let mut queues = Queues { held: hold.held, distinct: self.distinct, ..Queues::default() };
        for source in job.inputs.some(Key::Pattern, self.pattern.as_slice())? {
            let before = queues.patterns.len();
            let mut parts = Parts::new(source)?;
            while let Some(part) = parts.next()? {
                queues.patterns.read(&part.text).map_err(|error| part.diagnose(&error))?;
                // The list's next growth must fit too.
                if 2 * queues.patterns.bytes() > memory {
                    return Err(GaveUp::Memory.into());
                }
            }
            if queues.patterns.len() == before {
                let origin = &parts.origin;
                return Err(Error::new(PatternProblem::Unexpected).about(origin).in_text(origin));
            }
        }
        Ok(queues)
    }
}
