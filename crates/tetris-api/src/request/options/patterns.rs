//! The options that give the queues of a pattern, and what they are to keep.

use serde::{Deserialize, Serialize};
use tetris_notation::{Keep, PatternForm, PatternList, PatternProblem};
use tetris_search::GaveUp;

use super::board::BOARD_HINT;
use super::clearing::HoldOptions;
use crate::error::{Error, Result};
use crate::input::Parts;
use crate::job::Job;
use crate::key::Key;
use crate::work::clearing::Queues;

/// So many are read even with no time at all, so that it is the search that gives up.
const FEW_PATTERNS: usize = 10_000;

/// The queues to ask about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PatternOptions {
    /// Patterns, one a line: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, and conditions such as `{T<I}`.
    pub pattern: Option<String>,
    /// Cuts each queue to the pieces that can matter, and counts it once.
    pub distinct: bool,
}

impl PatternOptions {
    pub(crate) fn queues(&self, hold: &HoldOptions, job: &mut Job<'_>) -> Result<Queues> {
        let patterns = read_patterns(&self.pattern, job)?;
        Ok(Queues { patterns, held: hold.held, distinct: self.distinct })
    }
}

pub(crate) fn read_patterns(text: &Option<String>, job: &mut Job<'_>) -> Result<PatternList> {
    let memory = job.context.budget.meter().bytes_left();
    let mut meter = job.context.budget.meter();
    let mut patterns = PatternList::default();
    for source in job.inputs.some(Key::Pattern, text.as_slice())? {
        let argument = text.as_ref().filter(|_| source.origin.argument.is_some());
        let form = argument.map_or(PatternForm::File, |text| PatternForm::of(text));
        let before = patterns.len();
        let mut parts = Parts::new(source)?;
        while let Some(part) = parts.next()? {
            let mut allowed = Ok(());
            // A list that grows holds up to twice its bytes.
            let read = patterns.read_as(&part.text, form, &mut |bytes| {
                allowed = meter.spend(16).and_then(|()| meter.take(2 * bytes));
                allowed.is_ok()
            });
            if 2 * patterns.bytes() > memory {
                allowed = Err(GaveUp::Memory);
            } else if patterns.len() > FEW_PATTERNS {
                allowed = allowed.and_then(|()| meter.check());
            }
            allowed.map_err(|why| Error::gave_up_while(why, "reading"))?;
            read.map_err(|error| {
                part.diagnose(&error).with_hint(match error.problem {
                    PatternProblem::Board => Some(BOARD_HINT),
                    PatternProblem::File => Some("-f FILE reads patterns from a file"),
                    _ => None,
                })
            })?;
        }
        if patterns.len() == before {
            let origin = &parts.origin;
            return Err(Error::new(PatternProblem::Unexpected).about(origin).in_text(origin));
        }
    }
    Ok(patterns)
}

/// The expressions about leftovers. A text may hold several.
pub(crate) fn read_keeps(texts: &[String], job: &mut Job<'_>) -> Result<Vec<Keep>> {
    let mut keeps = Vec::new();
    for source in job.inputs.all(Key::Keep, texts) {
        keeps.extend(source.parse(Keep::list)?);
    }
    Ok(keeps)
}
