//! The flags that say what a program is asked to do, and which cases it gets.

use clap::ValueEnum;
use tetris_judge::{Case, Exercise, Measure};
use tetris_notation::list::Notation;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Spelling {
    /// A piece, its turns and a column: T24
    #[default]
    Standard,
    /// A letter and a column: Q0,I2,L6
    Fixed,
}

impl From<Spelling> for Notation {
    fn from(spelling: Spelling) -> Self {
        match spelling {
            Spelling::Standard => Self::Standard,
            Spelling::Fixed => Self::Fixed,
        }
    }
}

/// The number that is printed for a game.
#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum Report {
    #[default]
    Lines,
    Height,
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ExerciseArgs {
    /// How moves are spelled
    #[arg(long, value_enum, default_value_t)]
    notation: Spelling,
    /// The number that answers a game
    #[arg(long, value_enum, default_value_t)]
    report: Report,
}

impl ExerciseArgs {
    pub(crate) fn exercise(&self) -> Exercise {
        let mut exercise = Exercise::default();
        exercise.notation = self.notation.into();
        exercise.measure = match self.report {
            Report::Lines => Measure::Lines,
            Report::Height => Measure::Height,
        };
        exercise
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct CaseArgs {
    /// Picks the cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many cases, up to 100,000
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The rows that games use and never pass, 4 to 100,000
    #[arg(long, value_name = "N", default_value_t = Exercise::default().rows, value_parser = rows())]
    height: u32,
    #[command(flatten)]
    exercise: ExerciseArgs,
}

fn rows() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32)
        .range(i64::from(*Exercise::ROWS.start())..=i64::from(*Exercise::ROWS.end()))
}

impl CaseArgs {
    pub(crate) fn exercise(&self) -> Exercise {
        let mut exercise = self.exercise.exercise();
        exercise.rows = self.height;
        exercise
    }

    pub(crate) fn cases(&self) -> impl Iterator<Item = Case> {
        self.exercise().cases(self.seed).take(self.count as usize)
    }
}
