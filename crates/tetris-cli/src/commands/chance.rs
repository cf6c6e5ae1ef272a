use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use tetris_notation::{Pattern, PatternProblem, parse_patterns};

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
    /// The queues: T, *, [SZ], [^T], *p4 or *! in sequence. Quote it for the shell [default: standard input]
    pattern: Vec<String>,
    /// Read patterns from FILE, one a line (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with = "pattern")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    clearing: ClearingArgs,
    /// Also list the queues that fail
    #[arg(long)]
    failing: bool,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut patterns = Vec::new();
    for source in Source::all(&args.pattern, &args.files) {
        patterns.extend(source.parse(parse_patterns)?);
    }
    let total: usize = patterns.iter().map(Pattern::total).sum();
    ensure!(total <= Pattern::MAX_QUEUES, PatternProblem::TooLarge);
    let board = args.clearing.board.board()?;
    let (format, mut out) = args.data.open()?;
    let pieces = Vec::from_iter(patterns.iter().map(|it| (it.pieces(), it.queue_len())));
    let queues = Vec::from_iter(pieces.iter().flat_map(|(pieces, len)| pieces.chunks(*len)));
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
