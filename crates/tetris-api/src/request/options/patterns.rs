//! The options that give the queues of a pattern.

use serde::{Deserialize, Serialize};
use tetris_notation::line_ends::is_end;
use tetris_notation::{PatternList, PatternProblem};
use tetris_search::GaveUp;

use super::board::BOARD_HINT;
use super::clearing::HoldOptions;
use crate::error::{Error, Result};
use crate::input::Parts;
use crate::job::Job;
use crate::key::Key;
use crate::work::clearing::Queues;

const FEW_PATTERNS: usize = 10_000;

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
        let mut meter = job.context.budget.meter();
        let mut queues = Queues { held: hold.held, distinct: self.distinct, ..Queues::default() };
        for source in job.inputs.some(Key::Pattern, self.pattern.as_slice())? {
            let before = queues.patterns.len();
            let is_one_line = self.pattern.as_ref().is_some_and(|it| !it.trim().contains(is_end));
            let read = match source.origin.argument {
                Some(_) if is_one_line => PatternList::read_argument,
                _ => PatternList::read,
            };
            let mut parts = Parts::new(source)?;
            while let Some(part) = parts.next()? {
                read(&mut queues.patterns, &part.text).map_err(|error| {
                    let is_board = error.problem == PatternProblem::Board;
                    part.diagnose(&error).with_hint(is_board.then_some(BOARD_HINT))
                })?;
                // The list's next growth must fit too.
                if 2 * queues.patterns.bytes() > meter.bytes_left() {
                    return Err(Error::gave_up_while(GaveUp::Memory, "reading"));
                }
                // A short text is read even with no time at all, so that the search gives the answer.
                if queues.patterns.len() > FEW_PATTERNS {
                    meter.check().map_err(|why| Error::gave_up_while(why, "reading"))?;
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
