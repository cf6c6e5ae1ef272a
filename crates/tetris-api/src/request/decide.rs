//! `decide`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tetris_notation::parse_language;
use tetris_theory::decide::{Clearable, LanguageError, decide_within};

use super::lenient;
use super::options::{BoardOptions, ColourOptions, PictureOptions, SerialLimits};
use crate::error::{Error, Result};
use crate::job::{Allowance, Command, Job};
use crate::json::Moves;
use crate::key::Key;
use crate::print::{Format, Look, Play};
use crate::report::{Conclusion, Report, Status};

/// Whether some word of a regular language clears a board. The result has `answer`, and `moves` or `reason`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Decide {
    /// Pieces (T) or fixed moves (I14), with ( ) | * + ? and counts such as {3} [default: standard input]
    #[serde(with = "lenient::words")]
    pub language: Vec<String>,
    /// The rows that pieces may reach [default: more and more, for up to 60 seconds]
    #[cfg_attr(feature = "clap", arg(long, value_name = "H"))]
    pub height: Option<u32>,
    /// The board.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub board: BoardOptions,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: SerialLimits,
    /// How to draw.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub picture: PictureOptions,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Command for Decide {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(self.colours.on(self.picture.look_for_clears(usual)?))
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
        let decided =
            decide_within(&language, &board, self.height, &job.budget).map_err(explain)?;
        let plain = |answer, status| Decision { answer, moves: None, reason: None, status };
        let decision = match decided.answer {
            Clearable::Yes { moves, is_shortest } => {
                if !is_shortest {
                    job.notes.info("a shorter word may clear with a taller stack; the search for one reached a limit");
                }
                Decision { moves: Some(Moves(moves)), ..plain("yes", Status::Done) }
            }
            Clearable::No => {
                let reason = decided.reason.map(|reason| reason.to_string());
                Decision { reason, ..plain("no", Status::No) }
            }
            Clearable::NoWithinHeight => plain("no-within-height", Status::GaveUp),
            Clearable::Unknown(why) => {
                let reason = match decided.ruled_out {
                    Some(height) => format!("{why}; no word clears within a height of {height}"),
                    None => why.to_string(),
                };
                return job.conclude_with_game(Conclusion::gave_up(reason), None);
            }
        };
        let play = decision.moves.as_ref().map(|moves| Play::of_drops(board, &moves.0));
        job.conclude_with_game(decision, play)
    }
}

#[derive(Serialize)]
struct Decision {
    answer: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    status: Status,
}

impl Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.moves, &self.reason) {
            (Some(moves), _) => moves.fmt(f),
            (None, Some(reason)) => write!(f, "{}: {reason}", self.answer),
            (None, None) => self.answer.fmt(f),
        }
    }
}

impl Report for Decision {
    fn status(&self) -> Status {
        self.status
    }
}

fn explain(error: LanguageError) -> Error {
    let help = if let LanguageError::Move(refused) = error { refused.help() } else { None };
    Error::new(error).with_help(help)
}
