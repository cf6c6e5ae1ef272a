use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::json;
use tetris_engine::Board;
use tetris_geometry::MoveList;
use tetris_theory::construct::{ConstructError, construct};

use crate::Status;
use crate::board::BoardArgs;
use crate::picture::{Format, PictureArgs};
use crate::watch::WatchArgs;

#[derive(clap::Args)]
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
    ensure!(args.board.source().is_some(), "give the board to build with --board or --board-file");
    let target = args.board.grid()?;
    let (mut painter, mut out) = args.picture.open()?;
    let result = args.watch.during(None, |tick| construct(&target, tick));
    let (status, verdict) = match &result {
        Ok(_) => (Status::Done, "yes"),
        Err(ConstructError::Impossible(_)) => (Status::No, "no"),
        Err(ConstructError::GaveUp(_)) => (Status::GaveUp, "unknown"),
        Err(error) => return Err(error.clone().into()),
    };
    match (result, painter.format) {
        (Ok(moves), Format::Json) => {
            writeln!(out, "{}", json!({ "moves": MoveList(&moves).to_string() }))?
        }
        (Ok(moves), _) => painter.draw_solution(&Board::new(target.width()), &moves, &mut out)?,
        (Err(why), Format::Json) => {
            writeln!(out, "{}", json!({ "answer": verdict, "reason": why.to_string() }))?
        }
        (Err(why), _) => painter.write_verdict(format_args!("{verdict}: {why}"), &mut out)?,
    }
    out.finish_with(status)
}
