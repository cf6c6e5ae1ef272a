//! `construct`.

use serde::{Deserialize, Serialize};
use tetris_engine::Board;

use super::options::{BoardOptions, Limits, PictureOptions};
use crate::error::{Result, ensure, refused};
use crate::job::{Allowance, Command, Job};
use crate::print::{Format, Look, Play};
use crate::report::Status;
use crate::work::theory::construct;

/// Hard drops that build a board from the empty field. The result has `moves`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Construct {
    /// The board to build.
    #[serde(flatten)]
    pub board: BoardOptions,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// How to draw.
    #[serde(flatten)]
    pub picture: PictureOptions,
}

impl Command for Construct {
    fn look(&self, usual: Format) -> Result<Look> {
        self.picture.look_with_outlines(usual)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        ensure(self.board.is_given(job), "give the board to build with --board or --board-file")?;
        let target = self.board.grid(job)?;
        let outcome = construct(&target, &job.context).map_err(refused)?;
        let empty = Board::new(target.width());
        let play = outcome.as_found().map(|built| Play::of_drops(empty, built.moves()));
        job.conclude_with_game(outcome, play)
    }
}
