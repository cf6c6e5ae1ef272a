//! `score`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use tetris_render::Palette;
use tetris_solver::ScoreTable;

use super::options::{
    Asked, BoardOptions, ClearOptions, HoldOptions, Limits, MovementOptions, PatternOptions,
    Preset, rules_in_words, with_palette,
};
use super::sheet::put_sheet;
use super::values::Spelt;
use crate::error::Result;
use crate::job::{Allowance, Command, Job};
use crate::print::{Format, Look};
use crate::report::Status;

/// The best scores of a pattern's queues. The result has `solvable`, `total`, the sum of their
/// `points`, and the `solutions` that earn them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Score {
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
    /// Whose points to give. The default is those of `rules`, or else Jstris's.
    pub scoring: Option<Scoring>,
    /// Starts back to back.
    pub b2b: bool,
    /// Starts with a run of so many clearing moves.
    pub combo: u16,
    /// The most solutions to list.
    pub limit: Option<usize>,
    /// Adds the `captions` of [`Solutions`](super::Solutions) to the JSON.
    pub captions: bool,
    /// One of [`Score::FORMATS`].
    pub format: Option<Format>,
    /// The colours of the pieces.
    pub palette: Option<Spelt<Palette>>,
}

/// Whose points to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scoring {
    /// Jstris's.
    Jstris,
    /// TETR.IO's.
    Tetrio,
}

impl From<Scoring> for ScoreTable {
    fn from(scoring: Scoring) -> Self {
        match scoring {
            Scoring::Jstris => Self::Jstris,
            Scoring::Tetrio => Self::Tetrio,
        }
    }
}

/// How an answer names its points. That game gives some for other pieces' spins too, and we do not.
pub(crate) fn points_in_words(table: ScoreTable) -> &'static str {
    match table {
        ScoreTable::Jstris => "Jstris's points",
        _ => "TETR.IO's points for spins of the T alone",
    }
}

impl Score {
    /// The forms that scores can take.
    pub const FORMATS: &[Format] =
        &[Format::Text, Format::Json, Format::Fumen, Format::Svg, Format::Png, Format::Html];

    fn scoring(&self) -> tetris_solver::Scoring {
        let mut scoring = tetris_solver::Scoring::default();
        scoring.table = match (self.scoring, self.hold.rules) {
            (Some(scoring), _) => scoring.into(),
            (None, Some(Preset::Tetrio)) => ScoreTable::Tetrio,
            _ => ScoreTable::Jstris,
        };
        scoring.back_to_back = self.b2b;
        scoring.combo = self.combo;
        scoring
    }
}

impl Command for Score {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(with_palette(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?, &self.palette))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let queues = self.patterns.queues(&self.hold, job)?;
        let asked = Asked::about(&queues, &[]);
        let goal = self.board.goal(self.clear.wanted()?, job)?;
        let clearing = self.clear.question(goal, &self.hold, &self.movement, asked, job)?;
        let scoring = self.scoring();
        let rules = rules_in_words(&clearing, true, Some(points_in_words(scoring.table)));
        job.name_rules(&rules);
        let scored = clearing.score(Cow::Owned(queues), scoring, self.limit, &job.context);
        let listed = scored.map(|solutions| solutions.at_most(self.limit, job.results.cutoff()));
        put_sheet(listed, self.captions, rules, job)
    }
}
