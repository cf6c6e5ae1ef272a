//! A list of solutions or setups as a result, in each of its forms.

use std::ops::Range;

use crate::error::Result;
use crate::job::Job;
use crate::json::Captioned;
use crate::print::{Format, Print, Printer};
use crate::report::{Outcome, Report, Ruled, Status};
use crate::work::clearing::Catalogue;

/// A longer text is drawn in parts, since a diagram takes far more memory than its solution.
const DIAGRAMS_AT_ONCE: usize = 10_000;

pub(super) fn put_sheet(
    outcome: Outcome<impl Catalogue + 'static>,
    has_captions: bool,
    rules: String,
    job: &mut Job<'_>,
) -> Result<Status> {
    let format = job.look.format;
    if !format.is_data() {
        job.notes.info(&outcome);
    }
    let list = match outcome {
        Outcome::Found(list) => list,
        Outcome::Verdict(verdict) if format.is_data() => {
            return job.results.conclude(Ruled::new(verdict, &rules));
        }
        Outcome::Verdict(verdict) => return Ok(verdict.status()),
    };
    let is_picture = !format.is_data() && format != Format::Csv;
    // A picture of nothing is no result.
    let status =
        if is_picture && list.len() == 0 { list.status().max(Status::No) } else { list.status() };
    job.results.put(Listed { list, rules, has_captions })?;
    Ok(status)
}

struct Listed<L> {
    list: L,
    rules: String,
    has_captions: bool,
}

impl<L: Catalogue> Print for Listed<L> {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let result = &self.list;
        let is_empty = result.len() == 0;
        match printer.look.format {
            Format::Json if self.has_captions => printer.json(&Captioned {
                result: &Ruled::new(result, &self.rules),
                captions: result.captions(),
            }),
            Format::Json => printer.json(&Ruled::new(result, &self.rules)),
            Format::Csv => Ok(result.write_table(&mut printer.out)?),
            Format::Text if let Some(play) = result.first_alone() => {
                printer.line(&format_args!("{play}\n"))?;
                self.draw(0..1, printer)
            }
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

impl<L: Catalogue> Listed<L> {
    fn draw(&self, indices: Range<usize>, printer: &mut Printer<'_>) -> Result<()> {
        let gallery =
            self.list.gallery_of(&self.rules, indices, &mut |bytes| printer.spend(bytes))?;
        printer.diagrams(&gallery)
    }
}
