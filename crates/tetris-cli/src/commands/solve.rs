use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use tetris_engine::Board;
use tetris_geometry::{Move, MoveList, Piece};
use tetris_notation::{QueueProblem, parse_queues};
use tetris_solver::{Answer, Reason, Solver};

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

/// An answer, with every tiling if they were asked for and all found.
type Found = (Answer, Option<Vec<Vec<Move>>>);

pub(crate) fn run(args: &Args) -> Result<Status> {
    let board = args.clearing.board.board()?;
    let queues = read_queues(args)?;
    let (mut painter, mut out) = args.picture.open_for_solutions()?;
    let many = "this format holds one solution; for more, use text, json or fumen";
    ensure!(painter.holds_many() || queues.len() == 1 && !args.all, many);
    ensure!(
        !args.count || matches!(painter.format, Format::Text | Format::Json),
        "--count prints text or json"
    );

    let watch = args.clearing.watch.start(None);
    let tick = |steps| watch.tick(steps);
    let solver = args.clearing.solver(board.clone(), &tick);
    let mut status = Status::Done;
    for chunk in queues.chunks(CHUNK) {
        let results = search(args, &solver, chunk);
        watch.aside(|| -> Result<()> {
            for (queue, found) in chunk.iter().zip(&results) {
                status = status.max(match found.0 {
                    Answer::No(_) if queues.len() == 1 => Status::No,
                    Answer::Unknown(_) => Status::GaveUp,
                    _ => Status::Done,
                });
                if args.all && queues.len() > 1 && painter.format != Format::Json {
                    writeln!(out, "# {}", letters(queue))?;
                }
                write(args, &board, queue, found, &mut painter, &mut out)?;
            }
            Ok(out.flush()?)
        })?;
    }
    out.finish_with(status)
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

fn search(args: &Args, solver: &Solver<'_>, queues: &[Vec<Piece>]) -> Vec<Found> {
    if !args.all && !args.count {
        return solver.solve_all(queues).into_iter().map(|answer| (answer, None)).collect();
    }
    let judge = |(tilings, queue): (Result<Vec<Vec<Move>>, _>, &Vec<Piece>)| match tilings {
        Ok(tilings) => {
            let no = || Answer::No(solver.obstacle(queue).unwrap_or(Reason::Exhausted));
            (tilings.first().cloned().map_or_else(no, Answer::Yes), Some(tilings))
        }
        Err(why) => (Answer::Unknown(why), None),
    };
    solver.tilings(queues).into_iter().zip(queues).map(judge).collect()
}

fn write(
    args: &Args,
    board: &Board,
    queue: &[Piece],
    found: &Found,
    painter: &mut Painter,
    out: &mut Output,
) -> Result<()> {
    let (word, reason) = match &found.0 {
        Answer::Yes(_) => ("yes", None),
        Answer::No(reason) => ("no", Some(reason.to_string())),
        Answer::Unknown(why) => ("unknown", Some(why.to_string())),
    };
    match found {
        (answer, tilings) if painter.format == Format::Json => {
            let text = |moves: &Vec<Move>| MoveList(moves).to_string();
            let mut object = json!({ "queue": letters(queue), "answer": word });
            match answer {
                Answer::Yes(moves) => object["moves"] = text(moves).into(),
                _ => object["reason"] = reason.into(),
            }
            if let Some(tilings) = tilings {
                object["tilings"] = tilings.len().into();
                if args.all {
                    object["solutions"] = tilings.iter().map(text).collect();
                }
            }
            writeln!(out, "{object}")?;
        }
        (_, Some(tilings)) if args.count => writeln!(out, "{}", tilings.len())?,
        (Answer::Yes(_), Some(tilings)) => {
            tilings.iter().try_for_each(|it| painter.draw_solution(board, it, out))?
        }
        (Answer::Yes(moves), None) => painter.draw_solution(board, moves, out)?,
        _ => painter.write_verdict(format_args!("{word}: {}", reason.unwrap_or_default()), out)?,
    }
    Ok(())
}

pub(crate) fn letters(queue: &[Piece]) -> String {
    queue.iter().map(|piece| piece.letter()).collect()
}
