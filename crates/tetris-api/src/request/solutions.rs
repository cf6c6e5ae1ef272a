//! `solutions`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use tetris_render::Palette;

use super::options::{
    Asked, BoardOptions, ClearOptions, HoldOptions, Limits, MovementOptions, PatternOptions,
    Require, at_most_one, read_keeps, rules_in_words, with_palette,
};
use super::sheet::put_sheet;
use super::values::{Pieces, Spelt};
use crate::error::{Result, ensure};
use crate::job::{Allowance, Command, Job};
use crate::print::{Cutoff, Format, Look};
use crate::report::Status;
use crate::work::clearing::{Queues, Wishes};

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
    /// Counts only the ways whose own leftover meets this expression, such as `TI||^S`. It turns hold on.
    pub keep: Option<String>,
    /// Counts only the orders of play that do this.
    pub require: Option<Require>,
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
        let keeps = &read_keeps(self.keep.as_slice(), job)?;
        ensure(
            keeps.len() < 2,
            "solutions takes one expression to keep; join them with || for either",
        )?;
        let flags = [("--save", self.save.is_some()), ("--keep", !keeps.is_empty())];
        at_most_one(&flags)?;
        let queues: Cow<'_, Queues> = Cow::Owned(self.patterns.queues(&self.hold, job)?);
        let asked = Asked { require: self.require, ..Asked::about(&queues, &flags) };
        let goal = self.board.goal(self.clear.wanted()?, job)?;
        let clearing = self.clear.question(goal, &self.hold, &self.movement, asked, job)?;
        let rules = rules_in_words(&clearing, true, self.require.map(Require::in_words));
        job.name_rules(&rules);
        let wishes = Wishes { saves: Pieces::or_none(&self.save), keeps, ..Wishes::default() };
        let limit = self.limit.filter(|_| !self.minimal);
        let all = clearing.list(queues, &wishes, limit, &job.context);
        let outcome = if self.minimal { all.map(|all| all.minimal(&job.context)) } else { all };
        // A set that is the best so far comes after the time limit, and must still be whole.
        let cutoff = if self.minimal { Cutoff::default() } else { job.results.cutoff() };
        let listed = outcome.map(|solutions| solutions.at_most(self.limit, cutoff));
        put_sheet(listed, self.captions, rules, job)
    }
}
