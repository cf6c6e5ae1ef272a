//! `decide`.

use serde::{Deserialize, Serialize};
use tetris_notation::parse_language;
use tetris_theory::decide::LanguageError;

use super::options::{BoardOptions, Limits, PictureOptions};
use crate::error::{Error, Result};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look, Play};
use crate::report::Status;
use crate::work::theory::{Decision, decide};

/// Whether some word of a regular language clears a board. The result has `answer`, and `moves` or `reason`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Decide {
    /// Pieces or fixed moves, with `( ) | * + ?` and counts such as `{3}`.
    pub language: Option<String>,
    /// The rows that pieces may reach. Without it they are raised until the time is up.
    pub height: Option<u32>,
    /// The board.
    #[serde(flatten)]
    pub board: BoardOptions,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// How to draw.
    #[serde(flatten)]
    pub picture: PictureOptions,
}

impl Command for Decide {
    fn look(&self, usual: Format) -> Result<Look> {
        self.picture.look_for_clears(usual)
    }

    fn allowance(&self) -> Allowance {
        match self.height {
            Some(_) => self.limits.allowance(),
            None => self.limits.patient_allowance(),
        }
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let language = job.inputs.one(Key::Language, &self.language)?.parse(parse_language)?;
        let board = self.board.start(job)?;
        let outcome = decide(&language, &board, self.height, &job.context).map_err(explain)?;
        let witness = outcome.as_found().and_then(Decision::witness);
        let play = witness.map(|moves| Play::of_drops(board, moves));
        job.conclude_with_game(outcome, play)
    }
}

fn explain(error: LanguageError) -> Error {
    let help = if let LanguageError::Move(refused) = error { refused.help() } else { None };
    Error::new(error).with_help(help)
}
