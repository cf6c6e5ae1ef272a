//! `verify`.

use serde::{Deserialize, Serialize};
use tetris_judge::{Finding, Verifier, WrongCase};
use tetris_notation::printable;
use tetris_replay::Column;

use super::options::{ExerciseOptions, diagnose};
use super::values::Spelt;
use crate::error::{Error, Origin, Result};
use crate::input::{Source, cannot_read};
use crate::job::{Command, Job};
use crate::key::Key;
use crate::print::{Format, Look, Print, Printer};
use crate::report::Status;

/// Checks the answers of some cases. Each wrong one is a result, with `line`, `expected` and `got`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Verify {
    /// Cases such as `"O00,T24" -> 0`, or a table with a column of answers.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub cases: Option<String>,
    /// The column of a table that holds the games: its heading, or its number [default: moves]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N"))]
    pub column: Option<Spelt<Column>>,
    /// What the answers are answers to.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub exercise: ExerciseOptions,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Format::DATA, None)))]
    pub format: Option<Format>,
}

#[derive(Default)]
struct Checked {
    all: u64,
    right: u64,
    wrong: u64,
}

impl Command for Verify {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Format::DATA)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let mut checked = Checked::default();
        for source in job.inputs.some(Key::Cases, self.cases.as_slice())? {
            self.check(source, &mut checked, job)?;
        }
        job.results.flush()?;
        job.notes.info(format_args!("{} of {} cases are right", checked.right, checked.all));
        Ok(if checked.wrong > 0 { Status::No } else { Status::Done })
    }
}

impl Verify {
    fn check(&self, source: Source<'_>, checked: &mut Checked, job: &mut Job<'_>) -> Result<()> {
        let is_spreadsheet = source.habits.is_spreadsheet;
        let mut verifier = Verifier::new(self.exercise.exercise());
        verifier.table.column = self.column.as_ref().map(|column| column.value().clone());
        verifier.table.is_spreadsheet = is_spreadsheet;
        let (origin, reader) = source.open()?;
        let cases_before = checked.all;
        let mut written = Ok(());
        let tell = |notice, line| job.notes.info(format_args!("{origin}:{line}: {notice}"));
        let visit = |finding| {
            checked.all += 1;
            match finding {
                Finding::Wrong(case) => {
                    checked.wrong += 1;
                    if written.is_ok() {
                        written = job.results.put(Wrong { origin: origin.clone(), case });
                    }
                }
                Finding::Unanswered(line) => job.notes.error(unanswered(&origin, line)),
                Finding::Malformed(bad) => {
                    job.notes.error(diagnose(&origin, is_spreadsheet, &bad));
                }
                _ => checked.right += 1,
            }
        };
        verifier
            .check_and_tell(reader, visit, tell)
            .map_err(|error| cannot_read(&origin, error))?;
        if checked.all == cases_before {
            return Err(Error::new(format_args!("{origin} holds no case")));
        }
        written
    }
}

fn unanswered(origin: &Origin, line: u64) -> Error {
    let help =
        "write it after an arrow, as in -> 4, or in a column headed lines, height or expected";
    Error::new(format_args!("{origin}:{line}: this game has no answer"))
        .with_help(Some(help.to_owned()))
}

struct Wrong {
    origin: Origin,
    case: WrongCase,
}

impl Print for Wrong {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let Self { origin, case } = self;
        match printer.look.format {
            Format::Text => printer.line(&format_args!("{}:{case}", printable(&origin.name))),
            Format::Json => printer.json(case),
            _ => Err(printer.no_such_form()),
        }
    }
}
