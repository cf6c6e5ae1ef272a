//! `cases`.

use serde::{Deserialize, Serialize};
use tetris_judge::Case;

use super::options::{CaseOptions, ExerciseOptions};
use crate::error::Result;
use crate::job::{Command, Job};
use crate::print::{Format, Look, Print, Printer};
use crate::report::Status;

/// Test cases that tell a right engine from a wrong one. Each has `moves`, `lines` and `height`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Cases {
    /// Which cases.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub cases: CaseOptions,
    /// What they test.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub exercise: ExerciseOptions,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, None)))]
    pub format: Option<Format>,
}

impl Cases {
    /// The forms that cases can take.
    pub const FORMATS: &[Format] = &[Format::Text, Format::Csv, Format::Json];
}

impl Command for Cases {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Self::FORMATS)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let exercise = self.cases.exercise(&self.exercise)?;
        for (case, number) in self.cases.cases(exercise)?.zip(1..) {
            job.check_budget()?;
            job.results.put(Numbered { number, count: self.cases.count, case })?;
        }
        Ok(Status::Done)
    }
}

struct Numbered {
    number: usize,
    /// The number of cases.
    count: u32,
    case: Case,
}

impl Print for Numbered {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let Self { number, case, .. } = self;
        match printer.look.format {
            Format::Text => printer.line(&format_args!("{number}) {case}")),
            Format::Json => printer.json(case),
            Format::Csv => {
                if *number == 1 {
                    printer.line(&Case::CSV_HEADER)?;
                }
                printer.line(&case.to_csv())
            }
            _ => Err(printer.no_such_form()),
        }
    }

    /// The names have as many digits each, so that they sort.
    fn files(&self) -> Vec<(String, String)> {
        let Self { number, count, case } = self;
        let digits = count.to_string().len().max(3);
        vec![
            (format!("{number:0digits$}.in"), format!("{}\n", case.text)),
            (format!("{number:0digits$}.ans"), format!("{}\n", case.answer)),
        ]
    }
}
