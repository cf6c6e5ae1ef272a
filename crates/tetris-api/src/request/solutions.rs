//! `solutions`.

use serde::{Deserialize, Serialize};

use super::lenient;
use super::options::{
    Asked, BoardOptions, ClearOptions, ColourOptions, HoldOptions, Limits, MovementOptions,
    PatternOptions, Require, announce, at_most_one, names_of, read_keeps, warn_of_overlap, wish,
};
use super::values::{Pieces, Spelt};
use crate::error::{Result, ensure};
use crate::job::{Allowance, Command, Job};
use crate::print::{Cutoff, Format, Look};
use crate::report::Status;
use crate::sheet::{SolutionSheet, put_sheet};

/// The solutions of a pattern. The result has `solvable`, `total` and `solutions`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Solutions {
    /// The queues.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub patterns: PatternOptions,
    /// The board.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub board: BoardOptions,
    /// What counts as clearing it.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub clear: ClearOptions,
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
    /// Count only the ways that leave one of PIECES in hold, such as T or TO (implies --hold)
    #[cfg_attr(feature = "clap", arg(long, value_name = "PIECES"))]
    pub save: Option<Spelt<Pieces>>,
    /// Count only the ways that keep such a leftover, such as T, TI or 'S||Z'. Of several, a queue keeps the first that it can (implies --hold)
    #[serde(deserialize_with = "lenient::list")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "EXPRESSION"))]
    pub keep: Vec<String>,
    /// Count only the orders of play that do this
    #[cfg_attr(feature = "clap", arg(long, value_name = "CLEAR"))]
    pub require: Option<Require>,
    /// List only a smallest set that covers every solvable queue, in an order to learn
    #[cfg_attr(feature = "clap", arg(long))]
    pub minimal: bool,
    /// List only the N solutions with the most queues. The others are counted, and take no memory
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub limit: Option<usize>,
    /// Give each solution a fumen of its own, with a piece a page
    #[cfg_attr(feature = "clap", arg(long))]
    pub glue: bool,
    /// Adds `captions` to the JSON: the `summary`, the `count` before any limit, the board to
    /// `start` the moves on, and for each of the `solutions` its `rate`, `running` rate and `fumen`.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub captions: bool,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, Some("The table of solution-finder's path -f csv -k pattern"))))]
    pub format: Option<Format>,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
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
        Ok(self.colours.on(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?))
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
        ensure(
            !self.glue || matches!(format, Format::Fumen | Format::Csv),
            "--glue needs --format fumen or csv",
        )?;
        let keeps = &read_keeps(&self.keep, job)?;
        let flags = [("--save", self.save.is_some()), ("--keep", !keeps.is_empty())];
        at_most_one(&flags)?;
        let dealer = self.patterns.dealer(&self.hold, job)?;
        let asked = Asked { require: self.require, ..Asked::about(&dealer, &flags) };
        let study =
            self.clear.study((dealer, asked), &self.board, &self.hold, &self.movement, job)?;
        let rules = announce(&study, self.require.map(Require::in_words), None, job);
        let wish = wish(&self.save, keeps);
        let (found, cutoff) = match self.minimal {
            // A set that is the best so far comes after the time limit, and must still be whole.
            true => (study.minimal_solutions(&wish, &job.budget), Cutoff::default()),
            false => (study.solutions(&wish, self.limit, &job.budget), job.results.cutoff()),
        };
        let sheet = found.map(|mut set| {
            warn_of_overlap(set.starts.overlap(), job.notes);
            set.listed.truncate(self.limit.unwrap_or(usize::MAX));
            let glued = self.glue.then_some(study.rules.steering);
            SolutionSheet {
                board: study.board,
                set,
                points: None,
                kept: names_of(&wish),
                glued,
                cutoff,
            }
        });
        put_sheet(sheet, self.captions, self.patterns.question(rules), job)
    }
}
