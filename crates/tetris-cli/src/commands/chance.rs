//! `tetris chance`.

use std::io::Write;

use anyhow::Result;
use tetris_api::{Outcome, Report};

use crate::Status;
use crate::clearing::ClearingArgs;
use crate::output::{DataArgs, DataFormat};
use crate::patterns::{PatternArgs, SaveArgs};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris chance '*p4' --hold --board '####....##/####...###/####..####/####...###'"
)]
pub(crate) struct Args {
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    clearing: ClearingArgs,
    #[command(flatten)]
    save: SaveArgs,
    /// Also count, for each piece, the queues that can leave it in hold (implies --hold)
    #[arg(long, conflicts_with = "save")]
    saves: bool,
    /// Also list the queues that fail
    #[arg(long)]
    failing: bool,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let play = &args.clearing.play;
    let watch = play.watch();
    let queues = args.patterns.read(play.held, &watch)?;
    let clearing = args.clearing.clearing()?;
    let (format, mut out) = args.data.open()?;
    let outcome = watch.run(|context| match args.saves {
        true => clearing.chance_with_saves(&queues, context),
        false => clearing.chance(&queues, args.save.pieces(), context),
    });
    out.print(format, &outcome)?;
    if let Outcome::Found(chance) = &outcome {
        if args.failing && format == DataFormat::Text {
            for queue in chance.failing() {
                writeln!(out, "{queue}")?;
            }
        }
        out.flush()?;
        play.steering.note_default();
    }
    out.finish_with(outcome.status().into())
}
