//! The flags that say what a program is asked to do, and which cases it gets.

use tetris_api::request::{CaseOptions, ExerciseOptions, Measure, Notation};

use super::values::{Choice, one_of, within};

pub(crate) const NOTATIONS: &[Choice<Notation>] = &[
    ("standard", Some("A piece, its turns and a column: T24"), Notation::Standard),
    ("fixed", Some("A letter and a column: Q0,I2,L6"), Notation::Fixed),
];
pub(crate) const MEASURES: &[Choice<Measure>] =
    &[("lines", None, Measure::Lines), ("height", None, Measure::Height)];

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ExerciseArgs {
    /// How moves are spelled
    #[arg(long, value_parser = one_of(NOTATIONS), default_value = "standard")]
    notation: Notation,
    /// The number that answers a game
    #[arg(long, value_parser = one_of(MEASURES), default_value = "lines")]
    report: Measure,
}

impl ExerciseArgs {
    pub(crate) fn options(&self) -> ExerciseOptions {
        let mut options = ExerciseOptions::default();
        options.notation = self.notation;
        options.report = self.report;
        options
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct CaseArgs {
    /// Picks the cases
    #[arg(long, value_name = "N", default_value_t = CaseOptions::default().seed)]
    seed: u64,
    /// How many cases, up to 100,000
    #[arg(long, value_name = "N", default_value_t = CaseOptions::default().count, value_parser = within(CaseOptions::COUNTS))]
    count: u32,
    /// The rows that games use and never pass, 4 to 100,000 [default: 22]
    #[arg(long, value_name = "N", value_parser = within(CaseOptions::HEIGHTS))]
    pub(crate) height: Option<u32>,
}

impl CaseArgs {
    pub(crate) fn options(&self) -> CaseOptions {
        let mut options = CaseOptions::default();
        options.seed = self.seed;
        options.count = self.count;
        options.height = self.height.unwrap_or(options.height);
        options
    }
}
