//! `solutions`.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tetris_render::Palette;

use super::options::{
    BoardOptions, ClearOptions, HoldOptions, Limits, MovementOptions, PatternOptions, with_palette,
};
use super::values::{Pieces, Spelt};
use crate::context::Context;
use crate::error::{Result, ensure};
use crate::job::{Allowance, Command, Job};
use crate::json::Captioned;
use crate::print::{Cutoff, Format, Look, Print, Printer};
use crate::report::{Outcome, Report, Status};
use crate::work::clearing;

/// A longer text is drawn in parts, since a diagram takes far more memory than its solution.
const DIAGRAMS_AT_ONCE: usize = 10_000;

/// The solutions of a pattern. The result has `solvable`, `total` and `solutions`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solutions {
    /// The queues.
    #[serde(flatten)]
    pub patterns: PatternOptions,
    /// The board.
    #[serde(flatten)]
    pub board: BoardOptions,
    /// What counts as clearing it.
    #[serde(flatten)]
    pub clear: ClearOptions,
    /// Whether there is hold.
    #[serde(flatten)]
    pub hold: HoldOptions,
    /// How pieces move.
    #[serde(flatten)]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// Counts only the ways that leave one of these pieces in hold. It turns hold on.
    pub save: Option<Spelt<Pieces>>,
    /// Lists only a smallest set that covers every solvable queue, in an order to learn.
    pub minimal: bool,
    /// The most solutions to list.
    pub limit: Option<usize>,
    /// Adds `captions` to the JSON: the `summary`, the `count` before any limit, the board to
    /// `start` the moves on, and for each of the `solutions` its `rate`, `running` rate and `fumen`.
    pub captions: bool,
    /// One of [`Solutions::FORMATS`].
    pub format: Option<Format>,
    /// The colours of the pieces.
    pub palette: Option<Spelt<Palette>>,
}

impl Solutions {
    /// The forms that solutions can take. CSV is the table of solution-finder's `path -f csv -k pattern`.
    pub const FORMATS: &[Format] = &[
        Format::Text,
        Format::Json,
        Format::Csv,
        Format::Fumen,
        Format::Svg,
        Format::Png,
        Format::Html,
    ];
}

impl Command for Solutions {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(with_palette(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?, &self.palette))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let format = job.look.format;
        ensure(
            format != Format::Csv || self.limit.is_none(),
            "the table counts every solution of each queue, so --limit does not apply",
        )?;
        let queues = Cow::Owned(self.patterns.queues(&self.hold, job)?);
        let (clearing, moving) =
            self.clear.question(&self.board, &self.hold, &self.movement, job)?;
        let limit = self.limit.filter(|_| !self.minimal);
        let all = clearing.list(queues, Pieces::or_none(&self.save), limit, &job.context);
        let outcome = if self.minimal { all.map(|all| all.minimal(&job.context)) } else { all };
        if !format.is_data() {
            job.notes.info(&outcome);
        }
        let mut solutions = match outcome {
            Outcome::Found(solutions) => solutions,
            Outcome::Verdict(verdict) if format.is_data() => return job.results.conclude(verdict),
            Outcome::Verdict(verdict) => return Ok(verdict.status()),
        };
        // A set that is the best so far comes after the time limit, and must still be whole.
        let cutoff = if self.minimal { Cutoff::default() } else { job.results.cutoff() };
        solutions.list_at_most(self.limit, cutoff);
        let is_picture = !format.is_data() && format != Format::Csv;
        // A picture of nothing is no result.
        let status =
            if is_picture && solutions.len() == 0 { Status::No } else { solutions.status() };
        job.results.put(Listed { solutions, has_captions: self.captions })?;
        moving.note_default(job)?;
        Ok(status)
    }
}

struct Listed {
    solutions: clearing::Solutions<'static>,
    has_captions: bool,
}

impl Print for Listed {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let result = &self.solutions;
        let is_empty = result.len() == 0;
        match printer.look.format {
            Format::Json if self.has_captions => {
                printer.json(&Captioned { result, captions: result.captions() })
            }
            Format::Json => printer.json(result),
            Format::Csv => Ok(result.write_csv(&Context::default(), &mut printer.out)?),
            Format::Text if is_empty => printer.line(result),
            _ if is_empty => Ok(()),
            Format::Text => {
                printer.line(&format_args!("{result}\n"))?;
                for first in (0..result.len()).step_by(DIAGRAMS_AT_ONCE) {
                    self.draw(first..result.len().min(first + DIAGRAMS_AT_ONCE), printer)?;
                }
                Ok(())
            }
            _ => self.draw(0..result.len(), printer),
        }
    }
}

impl Listed {
    fn draw(&self, indices: Range<usize>, printer: &mut Printer<'_>) -> Result<()> {
        let gallery = self.solutions.gallery_of(indices, &mut |bytes| printer.spend(bytes))?;
        printer.diagrams(&gallery)
    }
}
