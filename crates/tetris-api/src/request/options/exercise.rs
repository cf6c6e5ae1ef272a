//! The options that say what a program is asked to do, and which cases it gets.

use serde::{Deserialize, Serialize};
use tetris_judge::{Case, Exercise};
use tetris_notation::list;

use super::rules::within;
use crate::error::Result;

/// How moves are spelt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Notation {
    /// A piece, its turns and a column: `T24`.
    #[default]
    Standard,
    /// A letter and a column: `Q0,I2,L6`.
    Fixed,
}

impl Notation {
    pub(crate) fn of_lists(self) -> list::Notation {
        match self {
            Self::Standard => list::Notation::Standard,
            Self::Fixed => list::Notation::Fixed,
        }
    }
}

/// The number that answers a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// The rows that it completes.
    #[default]
    Lines,
    /// The height of the stack at its end.
    Height,
}

/// What a program is asked to do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct ExerciseOptions {
    /// How moves are spelled
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub notation: Notation,
    /// The number that answers a game
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub report: Measure,
}

impl ExerciseOptions {
    pub(crate) fn exercise(&self) -> Exercise {
        let mut exercise = Exercise::default();
        exercise.notation = self.notation.of_lists();
        exercise.measure = match self.report {
            Measure::Lines => tetris_judge::Measure::Lines,
            Measure::Height => tetris_judge::Measure::Height,
        };
        exercise
    }
}

/// Which test cases to make.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct CaseOptions {
    /// Picks the cases
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = CaseOptions::default().seed))]
    pub seed: u64,
    /// How many cases, up to 100,000
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = CaseOptions::default().count))]
    pub count: u32,
    /// The rows that games use and never pass, 4 to 100,000 [default: 22]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub height: Option<u32>,
}

impl Default for CaseOptions {
    fn default() -> Self {
        Self { seed: 0, count: Exercise::USUAL_CASES, height: None }
    }
}

impl CaseOptions {
    pub(crate) fn exercise(&self, task: &ExerciseOptions) -> Result<Exercise> {
        let mut exercise = task.exercise();
        exercise.rows = within("--height", self.height.unwrap_or(exercise.rows), Exercise::ROWS)?;
        Ok(exercise)
    }

    pub(crate) fn cases(&self, exercise: Exercise) -> Result<impl Iterator<Item = Case>> {
        let count = within("--count", self.count, 1..=100_000)?;
        Ok(exercise.cases(self.seed).take(count as usize))
    }
}
