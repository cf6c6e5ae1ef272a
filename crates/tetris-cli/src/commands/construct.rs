//! `tetris construct`.

use anyhow::{Result, ensure};
use tetris_api::theory::construct;
use tetris_api::{Outcome, Report};
use tetris_engine::{Board, Steering};

use crate::Status;
use crate::board::BoardArgs;
use crate::picture::{Format, PictureArgs};
use crate::watch::{WatchArgs, hidden};

#[derive(clap::Args)]
#[command(mut_arg("threads", hidden))]
#[command(
    after_help = "Example:\n  tetris construct --board '.##....##./#..####..#' -o drawing.gif"
)]
pub(crate) struct Args {
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    watch: WatchArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let watch = args.watch.start();
    ensure!(args.board.source().is_some(), "give the board to build with --board or --board-file");
    let target = args.board.grid()?;
    let (mut painter, mut out) = args.picture.open()?;
    let outcome = watch.run(|context| construct(&target, context))?;
    match &outcome {
        _ if painter.format == Format::Json => out.print_json(&outcome)?,
        Outcome::Found(built) => {
            let empty = Board::new(target.width());
            painter.draw_solution(&empty, &Steering::HARD, built.moves(), &mut out)?;
        }
        Outcome::Verdict(verdict) => painter.write_verdict(verdict, &mut out)?,
    }
    out.finish_with(outcome.status().into())
}
