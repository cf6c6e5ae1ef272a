use std::io::Write;

use anyhow::Result;
use serde_json::json;
use tetris_notation::parse_pattern;

use super::solve::letters;
use crate::Status;
use crate::clearing::ClearingArgs;
use crate::input::Source;
use crate::output::{DataArgs, DataFormat};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris chance '*p4' --hold --board '####....##/####...###/####..####/####...###'"
)]
pub(crate) struct Args {
    /// The queues: T, *, [SZ], [^T], *p4 or *! in sequence. Quote it for the shell
    pattern: String,
    #[command(flatten)]
    clearing: ClearingArgs,
    /// Also list the queues that fail
    #[arg(long)]
    failing: bool,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let pattern = Source::Argument(args.pattern.clone()).parse("", parse_pattern)?;
    let board = args.clearing.board.board()?;
    let (format, mut out) = args.data.open()?;
    let (pieces, total) = (pattern.pieces(), pattern.total());
    let queues = Vec::from_iter(pieces.chunks(pattern.queue_len()));
    let result = args
        .clearing
        .watch
        .during(None, |tick| args.clearing.solver(board, tick).solvable(&queues));
    let solved = match result {
        Ok(solved) => solved,
        Err(why) => return out.give_up(format, why),
    };
    let solvable = solved.iter().filter(|&&clears| clears).count();
    let mut failing =
        queues.iter().zip(solved).filter(|(_, clears)| !clears).map(|(queue, _)| letters(queue));
    if format == DataFormat::Json {
        writeln!(
            out,
            "{}",
            json!({ "solvable": solvable, "total": total, "failing": Vec::from_iter(failing) })
        )?;
    } else {
        writeln!(out, "{solvable}/{total} ({:.2}%)", 100.0 * solvable as f64 / total as f64)?;
        if args.failing {
            failing.try_for_each(|queue| writeln!(out, "{queue}"))?;
        }
    }
    out.finish_with(Status::Done)
}
