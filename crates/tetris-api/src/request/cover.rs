//! `cover`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tetris_fumen::Page;
use tetris_solver::Setup;

use super::lenient;
use super::options::{
    Asked, HoldOptions, Limits, MovementOptions, PatternOptions, Require, rules_in_words,
};
use crate::error::{Result, ensure, refused};
use crate::job::{Allowance, Command, Job};
use crate::json::Captioned;
use crate::key::Key;
use crate::print::{Format, Look, Print, Printer};
use crate::report::{Outcome, Report, Ruled, Status};
use crate::work::clearing::{self, CoverRequest, SetupsError, read_labelled_setups};

/// How many queues of a pattern build some setups. The result has `covered`, `total`, `setups` and `all`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Cover {
    /// The queues.
    #[serde(flatten)]
    pub patterns: PatternOptions,
    /// Each is a fumen with a piece a page, or a coloured diagram as a fumen or in letters.
    #[serde(deserialize_with = "lenient::list")]
    pub setup: Vec<String>,
    /// Also tries each setup's mirror image.
    pub mirror: bool,
    /// Counts only the orders of play that do this.
    pub require: Option<Require>,
    /// Lists only the fewest setups that cover as many queues, each with what it adds.
    pub minimal: bool,
    /// Also lists the queues that build no setup.
    pub failing: bool,
    /// Adds `captions` to the JSON: the `rate` of the queues that build some setup, in words to show.
    pub captions: bool,
    /// Whether there is hold.
    #[serde(flatten)]
    pub hold: HoldOptions,
    /// How pieces move.
    #[serde(flatten)]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// One of [`Cover::FORMATS`].
    pub format: Option<Format>,
}

impl Cover {
    /// The forms that the result can take. CSV is the table of solution-finder's `cover`.
    pub const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv];
}

impl Command for Cover {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(self.format.unwrap_or(usual), Self::FORMATS)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let is_table = job.look.format == Format::Csv;
        ensure(
            !(is_table && self.failing),
            "the table has every queue, so --failing does not apply",
        )?;
        let queues = self.patterns.queues(&self.hold, job)?;
        let asked = Asked { require: self.require, ..Asked::about(&queues, &[]) };
        let building = self.hold.building(Default::default(), &self.movement, asked, job)?;
        let given = self.setups(job)?;
        let rules = rules_in_words(&building, false, self.require.map(Require::in_words));
        job.name_rules(&rules);
        let labels = given.iter().filter(|_| is_table).map(label_of).collect::<Result<_>>()?;
        let mut cover = CoverRequest {
            setups: given.into_iter().map(|(setup, _)| setup).collect(),
            mirror: self.mirror,
            lists_failing: self.failing,
            keeps_queues: is_table || self.minimal,
            lists_queues: is_table,
            ..CoverRequest::default()
        };
        cover.building.hold = building.rules.hold;
        cover.building.steering = building.steering;
        cover.building.requirement = self.require.map(Into::into);
        let all = cover.count(Cow::Owned(queues), &job.context);
        let counted = if self.minimal { all.map(|all| all.minimal(&job.context)) } else { all };
        let status = match counted.map(|it| it.cut_by(job.results.cutoff())) {
            Outcome::Found(cover) if is_table => {
                let status = cover.status();
                job.results.put(Table { cover: Ruled::new(cover, &rules), labels })?;
                status
            }
            Outcome::Found(cover) if self.captions && job.look.format == Format::Json => {
                let status = cover.status();
                job.results.put(WithRate(Ruled::new(cover, &rules)))?;
                status
            }
            Outcome::Verdict(verdict) if is_table => {
                job.notes.info(&verdict);
                verdict.status()
            }
            outcome => job.results.conclude(Ruled::new(outcome, &rules))?,
        };
        Ok(status)
    }
}

/// A setup's heading in a table: its own fumen, or else one of its diagram.
fn label_of((setup, fumen): &(Setup, Option<String>)) -> Result<String> {
    match fumen.as_deref().and_then(tetris_fumen::bare) {
        Some(fumen) => Ok(fumen),
        None => tetris_fumen::encode([Page::new(setup.diagram())]).map_err(refused),
    }
}

struct WithRate(Ruled<clearing::Cover<'static>>);

impl Print for WithRate {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let captions = json!({ "rate": self.0.result.any().to_string() });
        printer.json(&Captioned { result: &self.0, captions })
    }
}

struct Table {
    cover: Ruled<clearing::Cover<'static>>,
    labels: Vec<String>,
}

impl Print for Table {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match printer.look.format {
            Format::Csv => Ok(self.cover.result.write_csv(&self.labels, &mut printer.out)?),
            _ => printer.report(&self.cover),
        }
    }
}

impl Cover {
    fn setups(&self, job: &mut Job<'_>) -> Result<Vec<(Setup, Option<String>)>> {
        let mut setups = Vec::new();
        for source in job.inputs.some(Key::Setup, &self.setup)? {
            let document = source.read()?;
            let number = setups.len() + 1;
            setups.extend(read_labelled_setups(&document.text).map_err(|error| match error {
                SetupsError::Rows(error) => document.diagnose(&error),
                other if document.origin.argument.is_some() => {
                    refused(other).about(format_args!("setup {number}"))
                }
                other => refused(other).about(&document.origin),
            })?);
        }
        Ok(setups)
    }
}
