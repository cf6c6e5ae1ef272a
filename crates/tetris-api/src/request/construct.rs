//! `construct`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tetris_engine::Board;
use tetris_theory::construct::{ConstructError, construct_within};

use super::options::{BoardOptions, ColourOptions, PictureOptions, SerialLimits};
use crate::error::{Result, ensure, refused};
use crate::job::{Allowance, Command, Job};
use crate::json::Moves;
use crate::print::{Format, Look, Play};
use crate::report::{Conclusion, Report, Status};

/// Hard drops that build a board from the empty field. The result has `moves`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Construct {
    /// The board to build.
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

impl Command for Construct {
    fn look(&self, usual: Format) -> Result<Look> {
        Ok(self.colours.on(self.picture.look_with_outlines(usual)?))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        ensure(self.board.is_given(job), "give the board to build with --board or --board-file")?;
        let target = self.board.grid(job)?;
        match construct_within(&target, &job.budget) {
            Ok(moves) => {
                let play = Play::of_drops(Board::new(target.width()), &moves);
                job.conclude_with_game(Construction { moves: Moves(moves) }, Some(play))
            }
            Err(ConstructError::Impossible(why)) => {
                job.conclude_with_game(Conclusion::no(why), None)
            }
            Err(ConstructError::GaveUp(why)) => job.conclude_with_game(Conclusion::from(why), None),
            Err(error) => Err(refused(error)),
        }
    }
}

#[derive(Serialize)]
struct Construction {
    moves: Moves,
}

impl Display for Construction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.fmt(f)
    }
}

impl Report for Construction {}
