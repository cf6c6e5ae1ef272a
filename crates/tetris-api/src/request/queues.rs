//! `queues`.

use serde::{Deserialize, Serialize};
use tetris_notation::PatternList;

use super::options::{Limits, read_patterns};
use crate::error::Result;
use crate::job::{Allowance, Command, Job};
use crate::json::letters;
use crate::print::{Cutoff, Format, Look, Print, Printer};
use crate::report::{Count, Status};

/// The queues of a pattern, each as a result with `queue`, or their `count`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Queues {
    /// Patterns, one a line.
    pub pattern: Option<String>,
    /// Gives only their number.
    pub count: bool,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// Text or JSON.
    pub format: Option<Format>,
}

impl Command for Queues {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Format::DATA)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let patterns = read_patterns(&self.pattern, job)?;
        if self.count {
            return job.results.conclude(Count { count: patterns.total() });
        }
        job.results.put(Listed { patterns, cutoff: job.results.cutoff() })?;
        Ok(Status::Done)
    }
}

struct Listed {
    patterns: PatternList,
    cutoff: Cutoff,
}

impl Print for Listed {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let format = printer.look.format;
        if !format.is_data() {
            return Err(printer.no_such_form());
        }
        let all =
            self.patterns.iter().flat_map(|it| (0..it.total()).map(move |number| (it, number)));
        let mut queue = Vec::new();
        for (pattern, number) in all.take_while(|_| self.cutoff.allows_more()) {
            queue.clear();
            pattern.push_queue(number, &mut queue);
            match format {
                Format::Json => {
                    printer.line(&format_args!(r#"{{"queue":"{}"}}"#, letters(&queue)))?
                }
                _ => printer.line(&letters(&queue))?,
            }
        }
        printer.cut_short(&self.cutoff)
    }
}
