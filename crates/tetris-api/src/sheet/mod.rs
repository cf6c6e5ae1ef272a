//! A list of solutions or setups as a result, in each of its forms.

mod guide;
mod scored;
mod setups;
mod solutions;
mod table;

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::Range;

use serde::Serialize;
use tetris_fumen::FumenError;
use tetris_search::GaveUp;
use tetris_study::Fewest;

pub(crate) use self::guide::GuideSheet;
pub(crate) use self::setups::SetupSheet;
pub(crate) use self::solutions::{Points, SolutionSheet};
use crate::error::{Result, refused};
use crate::job::Job;
use crate::print::{Format, Gallery, Print, Printer};
use crate::report::{Conclusion, Status, status_unless};

/// A longer text is drawn in parts, since a diagram takes far more memory than its solution.
const DIAGRAMS_AT_ONCE: usize = 10_000;
/// Drawing one diagram takes as long as writing so many bytes.
const BYTES_A_DIAGRAM: usize = 256;

/// A list of diagrams. It displays as a summary.
pub(crate) trait Sheet: Display + Send + Sync + 'static {
    /// The number that are listed.
    fn len(&self) -> usize;

    /// Why the list is only the best so far.
    fn gave_up(&self) -> Option<GaveUp>;

    fn draw(&self, index: usize, gallery: &mut Gallery);

    fn json(&self) -> impl Serialize;

    /// What a front end shows beside the figures.
    fn captions(&self) -> impl Serialize;

    /// Writes a row for each distinct queue, if it has that form.
    fn write_table(&self, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// A fumen for one of the list by itself, if each is to have one.
    fn own_fumen(&self, _index: usize) -> Option<Result<String, FumenError>> {
        None
    }

    /// Words to print with only the first diagram, in place of the whole list.
    fn first_alone(&self) -> Option<String> {
        None
    }
}

/// What a sheet is about.
#[derive(Clone)]
pub(crate) struct Question {
    pub(crate) pattern: String,
    pub(crate) rules: String,
}

impl Question {
    pub(crate) fn title(&self, summary: &dyn Display) -> String {
        format!("{}: {summary}. Rules: {}", self.pattern, self.rules)
    }
}

pub(crate) fn put_sheet(
    found: Result<impl Sheet, GaveUp>,
    has_captions: bool,
    question: Question,
    job: &mut Job<'_>,
) -> Result<Status> {
    let sheet = match found {
        Ok(sheet) => sheet,
        Err(why) => return job.conclude_without(why.into(), &question.rules),
    };
    let format = job.look.format;
    if !format.is_data() {
        job.notes.info(&sheet);
    }
    let mut status = status_unless(sheet.gave_up());
    // A picture of nothing is no result.
    if !format.is_data() && format != Format::Csv && sheet.len() == 0 {
        status = status.max(Status::No);
    }
    job.results.put(Listed { sheet, question, has_captions })?;
    Ok(status)
}

/// `a minimal set of 3`, or how far the search got.
pub(crate) fn minimal_in_words(fewest: &Fewest) -> String {
    let size = fewest.running.len();
    let least = fewest.lower_bound;
    match fewest.gave_up {
        None => format!("a minimal set of {size}"),
        Some(why) => format!("a set of {size}; {why}, and a minimal set has at least {least}"),
    }
}

struct Listed<S> {
    sheet: S,
    question: Question,
    has_captions: bool,
}

#[derive(Serialize)]
struct Json<'a, T, C> {
    #[serde(flatten)]
    list: T,
    #[serde(flatten)]
    unproved: Option<Conclusion>,
    rules: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    captions: Option<C>,
}

impl<S: Sheet> Print for Listed<S> {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let sheet = &self.sheet;
        match printer.look.format {
            Format::Json => printer.json(&Json {
                list: sheet.json(),
                unproved: sheet.gave_up().map(Conclusion::from),
                rules: &self.question.rules,
                captions: self.has_captions.then(|| sheet.captions()),
            }),
            Format::Csv => Ok(sheet.write_table(&mut printer.out)?),
            Format::Text if let Some(play) = sheet.first_alone() => {
                printer.line(&format_args!("{play}\n"))?;
                self.draw(0..1, printer)
            }
            Format::Text if sheet.len() == 0 => printer.line(sheet),
            _ if sheet.len() == 0 => Ok(()),
            Format::Fumen if sheet.own_fumen(0).is_some() => {
                let mut fumens = (0..sheet.len()).filter_map(|index| sheet.own_fumen(index));
                fumens.try_for_each(|fumen| printer.line(&fumen.map_err(refused)?))
            }
            Format::Text => {
                printer.line(&format_args!("{sheet}\n"))?;
                for first in (0..sheet.len()).step_by(DIAGRAMS_AT_ONCE) {
                    self.draw(first..sheet.len().min(first + DIAGRAMS_AT_ONCE), printer)?;
                }
                Ok(())
            }
            _ => self.draw(0..sheet.len(), printer),
        }
    }
}

impl<S: Sheet> Listed<S> {
    fn draw(&self, indices: Range<usize>, printer: &mut Printer<'_>) -> Result<()> {
        let mut gallery = Gallery::new(self.question.title(&self.sheet));
        for index in indices {
            printer.spend(BYTES_A_DIAGRAM)?;
            self.sheet.draw(index, &mut gallery);
        }
        printer.diagrams(&gallery)
    }
}
