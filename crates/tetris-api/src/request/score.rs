//! `score`.

use serde::{Deserialize, Serialize};
use tetris_solver::ScoreTable;
use tetris_study::BestScores;

use super::lenient;
use super::options::{
    Asked, BoardOptions, ClearOptions, ColourOptions, HoldOptions, Limits, MovementOptions,
    PatternOptions, Preset, announce, names_of, read_keeps, warn_of_overlap, wish,
};
use crate::error::Result;
use crate::job::{Allowance, Command, Job};
use crate::print::{Cutoff, Format, Look};
use crate::report::Status;
use crate::sheet::{Points, SolutionSheet, put_sheet};

/// The best scores of a pattern's queues. The result has `solvable`, `total`, the sum of their
/// `points`, and the `solutions` that earn them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Score {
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
    /// Whose points to give [default: those of --rules, or else jstris]
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    pub scoring: Option<Scoring>,
    /// Start back to back: the last clear was of four rows, or a T-spin
    #[cfg_attr(feature = "clap", arg(long))]
    pub b2b: bool,
    /// Start with a run of N clearing moves
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    pub combo: u16,
    /// Count only the ways that keep such a leftover, such as T, TI or 'S||Z'. Of several, a queue keeps the first that it can (implies --hold)
    #[serde(deserialize_with = "lenient::list")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "EXPRESSION"))]
    pub keep: Vec<String>,
    /// List only a smallest set that gives every queue its best score, in an order to learn
    #[cfg_attr(feature = "clap", arg(long))]
    pub minimal: bool,
    /// List only the N solutions with the most queues
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub limit: Option<usize>,
    /// Adds the `captions` of [`Solutions`](super::Solutions) to the JSON.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub captions: bool,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, None)))]
    pub format: Option<Format>,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

/// Whose points to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scoring {
    /// 3000 for an empty board; a mini that clears two rows is full, and a half turn makes no spin.
    Jstris,
    /// 3500 for an empty board; only a T spins.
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
        let of_rules = self.hold.rules.map(Preset::points);
        scoring.table = self.scoring.map(Into::into).or(of_rules).unwrap_or_default();
        scoring.back_to_back = self.b2b;
        scoring.combo = self.combo;
        scoring
    }
}

impl Command for Score {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(self.colours.on(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let keeps = &read_keeps(&self.keep, job)?;
        let dealer = self.patterns.dealer(&self.hold, job)?;
        let asked = Asked::about(&dealer, &[("--keep", !keeps.is_empty())]);
        let study =
            self.clear.study((dealer, asked), &self.board, &self.hold, &self.movement, job)?;
        let scoring = self.scoring();
        let rules = announce(&study, Some(points_in_words(scoring.table)), None, job);
        let found = study.scores(scoring, keeps, self.limit.filter(|_| !self.minimal), &job.budget);
        let sheet = found.map(|BestScores { points, best, solutions, .. }| {
            warn_of_overlap(solutions.starts.overlap(), job.notes);
            let (mut set, cutoff) = match self.minimal {
                // A set that is the best so far comes after the time limit, and must still be whole.
                true => (solutions.minimal(&job.budget), Cutoff::default()),
                false => (solutions, job.results.cutoff()),
            };
            set.listed.truncate(self.limit.unwrap_or(usize::MAX));
            let points = Some(Points { points, best });
            SolutionSheet {
                board: study.board,
                set,
                points,
                kept: names_of(&wish(&None, keeps)),
                glued: None,
                cutoff,
            }
        });
        put_sheet(sheet, self.captions, self.patterns.question(rules), job)
    }
}
