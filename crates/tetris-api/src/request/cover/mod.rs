//! `cover`.

mod counted;

use serde::{Deserialize, Serialize};
use tetris_engine::Board;
use tetris_fumen::Page;
use tetris_notation::lines::fumens;
use tetris_notation::{Pattern, parse_board};
use tetris_study::{CoverOptions, GivenSetup, SetupsError, Study, read_setups};

use self::counted::{Counted, Place};
use super::options::{
    Asked, ColourOptions, HoldOptions, Limits, MovementOptions, PatternOptions, Require,
    rules_in_words, warn_of_overlap,
};
use super::{Solutions, lenient};
use crate::error::{Result, ensure, refused};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look};
use crate::report::{Status, status_unless};

/// How many queues of a pattern build some setups. The result has `covered`, `total`, `setups` and `all`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Cover {
    /// The queues.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub patterns: PatternOptions,
    /// A fumen with a piece a page, or a coloured diagram as a fumen or in letters (repeatable)
    #[serde(deserialize_with = "lenient::list")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FUMEN|ROWS", num_args = 1..))]
    pub setup: Vec<String>,
    /// Also try each setup's mirror image
    #[cfg_attr(feature = "clap", arg(long))]
    pub mirror: bool,
    /// Count only the orders of play that do this
    #[cfg_attr(feature = "clap", arg(long, value_name = "CLEAR"))]
    pub require: Option<Require>,
    /// List only the fewest setups that cover as many queues, each with what it adds
    #[cfg_attr(feature = "clap", arg(long))]
    pub minimal: bool,
    /// Also list the queues that build no setup
    #[cfg_attr(feature = "clap", arg(long))]
    pub failing: bool,
    /// Adds `captions` to the JSON: the `rate` of the queues that build some setup, in words to show.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub captions: bool,
    /// Whether there is hold.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub hold: HoldOptions,
    /// How pieces move.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: MovementOptions,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: Limits,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, Some("The table of solution-finder's cover"))))]
    pub format: Option<Format>,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Cover {
    /// The forms that the result can take. CSV is the table of solution-finder's `cover`.
    pub const FORMATS: &[Format] = Solutions::FORMATS;

    /// The pattern and the setups. `--setup` takes every word after it, so a pattern may be among them.
    fn told_apart(&self, job: &Job<'_>) -> (PatternOptions, Vec<String>) {
        let is_setup = |word: &str| {
            let is_board = parse_board(word).is_ok() && word.parse::<Pattern>().is_err();
            is_board || !fumens(word).is_empty()
        };
        let mut patterns = self.patterns.clone();
        let mut setups = self.setup.clone();
        if !job.inputs.has(Key::Pattern, &patterns.pattern) && !setups.is_empty() {
            patterns.pattern.extend(setups.extract_if(1.., |word| !is_setup(word)));
        }
        (patterns, setups)
    }
}

impl Command for Cover {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(self.colours.on(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?))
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
        ensure(!self.failing || job.look.format.is_data(), "--failing prints text or json")?;
        ensure(
            job.inputs.has(Key::Setup, &self.setup),
            "give the setups with --setup or --setup-file",
        )?;
        let (patterns, setups) = self.told_apart(job);
        let dealer = patterns.dealer(&self.hold, job)?;
        let asked = Asked { require: self.require, ..Asked::about(&dealer, &[]) };
        let building = self.hold.building(&self.movement, asked, job)?;
        let (given, places): (Vec<_>, _) = read_all(&setups, job)?.into_iter().unzip();
        let rules = rules_in_words(&building, false, self.require.map(Require::in_words), None);
        job.name_rules(&rules);
        let labels = given.iter().filter(|_| is_table).map(label_of).collect::<Result<_>>()?;
        let setups = Vec::from_iter(given.into_iter().map(|given| given.setup));

        let mut options = CoverOptions::default();
        options.mirror = self.mirror;
        options.minimal = self.minimal;
        options.keeps_queues = is_table;
        let study = Study::with_rules(dealer, Board::default(), building);
        study.obstacle_to_building(&setups).inspect(|obstacle| job.notes.info(obstacle));
        let counted = study.cover(&setups, options, &job.budget).and_then(|coverage| {
            let rows = is_table.then(|| coverage.starts.sorted_queues(&mut job.budget.meter()));
            Ok((rows.transpose()?.unwrap_or_default(), coverage))
        });
        let (rows, coverage) = match counted {
            Ok(counted) => counted,
            Err(why) => return job.conclude_without(why.into(), &rules),
        };
        warn_of_overlap(coverage.starts.overlap(), job.notes);
        let status = status_unless(coverage.fewest.as_ref().and_then(|fewest| fewest.gave_up));
        job.results.put(Counted {
            coverage,
            labels,
            rows,
            places,
            question: patterns.question(rules),
            lists_failing: self.failing,
            has_captions: self.captions,
            cutoff: job.results.cutoff(),
        })?;
        Ok(status)
    }
}

/// A setup's heading in a table: its own fumen, or else one of its diagram.
fn label_of(GivenSetup { setup, fumen, .. }: &GivenSetup) -> Result<String> {
    match fumen.as_deref().and_then(tetris_fumen::bare) {
        Some(fumen) => Ok(fumen),
        None => tetris_fumen::encode([Page::new(setup.diagram())]).map_err(refused),
    }
}

fn read_all(texts: &[String], job: &mut Job<'_>) -> Result<Vec<(GivenSetup, Place)>> {
    let mut setups = Vec::new();
    let sources = job.inputs.some(Key::Setup, texts)?;
    let has_several = sources.len() > 1;
    for source in sources {
        let document = source.read()?;
        let is_file = document.origin.argument.is_none();
        let number = setups.len() + 1;
        let given = read_setups(&document.text).map_err(|error| match error {
            SetupsError::Rows(error) => document.diagnose(&error),
            other if is_file => refused(other).about(&document.origin),
            other => refused(other).about(format_args!("setup {number}")),
        })?;
        let has_lines = is_file || document.text.trim().contains('\n');
        setups.extend(given.into_iter().map(|given| {
            let file = (is_file && has_several).then(|| document.origin.to_string());
            let place = Place { file, line: given.line.filter(|_| has_lines), page: given.page };
            (given, place)
        }));
    }
    Ok(setups)
}
