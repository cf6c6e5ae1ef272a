//! `queues`.

use serde::{Deserialize, Serialize};
use tetris_geometry::Piece;
use tetris_notation::Pattern;

use super::lenient;
use super::options::{Limits, read_pattern};
use crate::error::Result;
use crate::job::{Allowance, Command, Job};
use crate::print::{Cutoff, Format, Look, Print, Printer};
use crate::report::{Count, Status};

/// The queues of a pattern, each as a result with `queue`, or their `count`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Queues {
    /// The queues: `T`, `*`, `[SZ]`, `[^T]`, `*p4` or `*!` in sequence, with conditions such as `{T<I}`.
    /// Quote it for the shell [default: standard input]
    #[serde(with = "lenient::words")]
    pub pattern: Vec<String>,
    /// Print only their number
    #[cfg_attr(feature = "clap", arg(long))]
    pub count: bool,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: Limits,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Format::DATA, None)))]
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
        let patterns = read_pattern(&self.pattern, job)?;
        if self.count {
            return job.conclude(Count { count: patterns.total() });
        }
        job.results.put(Listed { patterns, cutoff: job.results.cutoff() })?;
        Ok(Status::Done)
    }
}

struct Listed {
    patterns: Pattern,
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
                    printer.line(&format_args!(r#"{{"queue":"{}"}}"#, Piece::letters(&queue)))?
                }
                _ => printer.line(&Piece::letters(&queue))?,
            }
        }
        printer.cut_short(&self.cutoff)
    }
}
