//! `guide`.

use serde::{Deserialize, Serialize};
use tetris_search::GaveUp;
use tetris_study::{Openers, Study};

use super::Score;
use super::options::{
    Asked, BoardOptions, ClearOptions, ColourOptions, HoldOptions, Limits, MovementOptions,
    OpenerOptions, PatternOptions, announce, read_keeps, warn_of_overlap,
};
use crate::error::Result;
use crate::job::{Allowance, Command, Job};
use crate::print::{Format, Look};
use crate::report::Status;
use crate::sheet::{GuideSheet, put_sheet};

/// Which setup to build from which start. The result has `solvable`, `total` and `setups`, each
/// with `rows`, `moves`, `pattern` and `solvable`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Guide {
    /// The queues.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub patterns: PatternOptions,
    /// The setups.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub opener: OpenerOptions,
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
    /// Adds the `captions` of [`Setups`](super::Setups) to the JSON.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub captions: bool,
    /// What to print. HTML also has the solutions to learn for each setup [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, None)))]
    pub format: Option<Format>,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Guide {
    /// The forms that a guide can take.
    pub const FORMATS: &[Format] = Score::FORMATS;
}

impl Command for Guide {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(self.colours.on(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let keeps = &read_keeps(&self.opener.keep, job)?;
        let dealer = self.patterns.dealer(&self.hold, job)?;
        let asked = Asked::about(&dealer, &[("--keep", !keeps.is_empty())]);
        let study =
            self.clear.study((dealer, asked), &self.board, &self.hold, &self.movement, job)?;
        let openers = self.opener.openers(keeps, &study)?;
        let rules = announce(&study, None, openers.see, job);
        put_sheet(sheet(&study, openers, job), self.captions, self.patterns.question(rules), job)
    }
}

fn sheet(study: &Study, openers: Openers<'_>, job: &Job<'_>) -> Result<GuideSheet, GaveUp> {
    let guide = study.guide(openers, &job.budget)?;
    warn_of_overlap(guide.starts.overlap(), job.notes);
    let has_lessons = job.look.format == Format::Html && guide.gave_up.is_none();
    let lessons = has_lessons.then(|| study.lessons(&guide, openers, &job.budget)).transpose()?;
    Ok(GuideSheet { guide, lessons })
}
