//! `tetris solve`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use tetris_api::Report;
use tetris_api::clearing::{Clearing, Solved, Tilings};
use tetris_geometry::Piece;
use tetris_notation::{QueueProblem, parse_queues};

use crate::clearing::ClearingArgs;
use crate::input::Source;
use crate::output::Output;
use crate::picture::{Format, Painter, PictureArgs};
use crate::{Status, report};

/// Queues are solved and printed this many at a time.
const CHUNK: usize = 256;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris solve --hold --lines 4 ZSJLIOTOZJT")]
pub(crate) struct Args {
    /// The pieces in order, such as TIOSZ [default: standard input]
    queue: Vec<String>,
    /// Read queues from FILE, one a line (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with = "queue")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    clearing: ClearingArgs,
    /// List one solution for each distinct tiling
    #[arg(long)]
    all: bool,
    /// Count the distinct tilings
    #[arg(long, conflicts_with = "all")]
    count: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let clearing = args.clearing.clearing()?;
    let queues = read_queues(args)?;
    let (mut painter, mut out) = args.picture.open_for_solutions()?;
    let many = "this format holds one solution; for more, use text, json or fumen";
    ensure!(painter.holds_many() || queues.len() == 1 && !args.all, many);
    ensure!(
        !args.count || matches!(painter.format, Format::Text | Format::Json),
        "--count prints text or json"
    );

    let tilings = match (args.all, args.count) {
        (true, _) => Tilings::List,
        (_, true) => Tilings::Count,
        _ => Tilings::Any,
    };
    let watch = args.clearing.watch();
    let mut status = Status::Done;
    watch.run(|context| -> Result<()> {
        let solve = clearing.solve(tilings, context);
        for chunk in queues.chunks(CHUNK) {
            let answers = solve(chunk);
            watch.aside(|| -> Result<()> {
                for solved in &answers {
                    status = status.max(solved.status().into());
                    if args.all && queues.len() > 1 && painter.format != Format::Json {
                        writeln!(out, "# {}", solved.queue())?;
                    }
                    write(args, &clearing, solved, &mut painter, &mut out)?;
                }
                Ok(out.flush()?)
            })?;
        }
        Ok(())
    })?;
    // Of several queues, a no is one answer among others.
    out.finish_with(if status == Status::No && queues.len() > 1 { Status::Done } else { status })
}

fn read_queues(args: &Args) -> Result<Vec<Vec<Piece>>> {
    let mut queues = Vec::new();
    for source in Source::all(&args.queue, &args.files) {
        let text = source.read_text()?;
        let mut found = parse_queues(&text).map_err(|error| {
            let hint =
                (error.problem == QueueProblem::Pattern).then_some("tetris chance takes patterns");
            source.diagnose(&text, &error, "-f").help(hint)
        })?;
        found.notices.iter().for_each(|notice| report::warning(format_args!("{source}: {notice}")));
        queues.append(&mut found.queues);
    }
    Ok(queues)
}

fn write(
    args: &Args,
    clearing: &Clearing,
    solved: &Solved,
    painter: &mut Painter,
    out: &mut Output,
) -> Result<()> {
    if painter.format == Format::Json || args.count {
        return Ok(out.print(painter.data_format(), solved)?);
    }
    if let Some(verdict) = solved.verdict() {
        return painter.write_verdict(verdict, out);
    }
    for moves in solved.solutions() {
        painter.draw_solution(&clearing.board, &clearing.steering, moves, out)?;
    }
    Ok(())
}
