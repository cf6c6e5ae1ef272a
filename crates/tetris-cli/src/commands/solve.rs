//! `tetris solve`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use tetris_api::Report;
use tetris_api::clearing::{Clearing, Solved, Tilings};
use tetris_api::reductions::{PuzzleText, starts_with_board};
use tetris_notation::{Queue, QueueProblem, QueueReader};

use crate::Status;
use crate::clearing::ClearingArgs;
use crate::input::{Parts, Source};
use crate::output::Output;
use crate::picture::{Format, Painter, PictureArgs};
use crate::report::{self, Diagnostic};

/// Queues are solved and printed at most this many at a time.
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
    /// Draw each solution as one coloured diagram, with its full rows kept
    #[arg(long, conflicts_with_all = ["count", "steps", "moves"])]
    diagram: bool,
    #[command(flatten)]
    picture: PictureArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let watch = args.clearing.play.watch();
    let sources = Source::all(&args.queue, &args.files);
    let mut first = sources[0].parts()?;
    let clearing = match args.clearing.board.source() {
        Some(_) => args.clearing.clearing()?,
        None => clearing_from(&mut first, args)?,
    };
    let inputs = std::iter::once(Ok(first)).chain(sources[1..].iter().map(Source::parts));
    let (painter, out) = args.picture.open_for_solutions()?;
    ensure!(
        !args.count || matches!(painter.format, Format::Text | Format::Json),
        "--count prints text or json"
    );
    ensure!(
        !args.diagram || painter.format != Format::Json,
        "--diagram draws a picture, which json is not"
    );
    let tilings = match (args.all, args.count) {
        (true, _) => Tilings::List,
        (_, true) => Tilings::Count,
        _ => Tilings::Any,
    };
    // These print one queue in another way than several, so they must know which it is.
    let looks_ahead = args.all && painter.format != Format::Json || !painter.holds_many();
    let mut printer = Printer {
        args,
        clearing: &clearing,
        painter,
        out,
        queues: 0,
        has_no: false,
        gave_up: false,
    };

    watch.run(|context| -> Result<()> {
        let solve = clearing.solve(tilings, context);
        let mut answer = |queues: &mut Vec<Queue>| {
            printer.queues += queues.len();
            for chunk in std::mem::take(queues).chunks(CHUNK) {
                let answers = solve(chunk);
                watch.aside(|| printer.print(&answers))?;
            }
            Ok(())
        };
        let mut waiting = Vec::new();
        let mut read = 0;
        each_batch(args, inputs, |queues| {
            read += queues.len();
            waiting.extend(queues);
            if looks_ahead && read < 2 { Ok(()) } else { answer(&mut waiting) }
        })?;
        answer(&mut waiting)
    })?;
    printer.finish()
}

/// Without a flag for the board, the input may start with one, as `tetris reduce partition` prints it.
fn clearing_from(input: &mut Parts<'_>, args: &Args) -> Result<Clearing> {
    if !starts_with_board(input.peek()?) {
        return args.clearing.clearing();
    }
    let PuzzleText { board, queues, .. } = input.take_all()?.as_str().into();
    input.put_back(queues);
    args.clearing.clearing_of(&args.clearing.board.with_rows(board))
}

/// Calls `visit` with the queues that have arrived, until there are no more.
fn each_batch<'a>(
    args: &Args,
    inputs: impl Iterator<Item = Result<Parts<'a>>>,
    mut visit: impl FnMut(Vec<Queue>) -> Result<()>,
) -> Result<()> {
    for input in inputs {
        let input = input?;
        let source = input.source;
        let mut reader = QueueReader::default();
        input.each(|part| {
            let mut queues = Vec::new();
            reader.read(part.text, |queue| queues.push(queue)).map_err(|error| {
                let is_pattern = error.problem == QueueProblem::Pattern;
                part.diagnose(&error).help(is_pattern.then_some("tetris chance takes patterns"))
            })?;
            if let Some(held) = args.clearing.play.held {
                for queue in &mut queues {
                    ensure!(
                        !queue.is_first_held,
                        "a quiz has its own piece in hold, so --held does not apply"
                    );
                    queue.pieces.insert(0, held);
                    queue.is_first_held = true;
                }
            }
            visit(queues)
        })?;
        let incomplete = |problem| {
            Diagnostic::new(format_args!("{source}: {problem}")).help(source.file_hint("-f"))
        };
        for notice in reader.finish().map_err(incomplete)? {
            report::warning(format_args!("{source}: {notice}"));
        }
    }
    Ok(())
}

struct Printer<'a> {
    args: &'a Args,
    clearing: &'a Clearing,
    painter: Painter,
    out: Output,
    /// The number of queues so far.
    queues: usize,
    has_no: bool,
    gave_up: bool,
}

impl Printer<'_> {
    fn print(&mut self, answers: &[Solved]) -> Result<()> {
        let many = "this format holds the answer for one queue; for more, use text, json or fumen";
        ensure!(self.painter.holds_many() || self.queues == 1, many);
        for solved in answers {
            self.has_no |= solved.status() == tetris_api::Status::No;
            self.gave_up |= solved.status() == tetris_api::Status::GaveUp;
            self.print_one(solved)?;
        }
        Ok(self.out.flush()?)
    }

    fn print_one(&mut self, solved: &Solved) -> Result<()> {
        let Self { args, clearing, painter, out, .. } = self;
        if painter.format == Format::Json || args.count {
            return Ok(out.print(painter.data_format(), solved)?);
        }
        if args.all && self.queues > 1 {
            writeln!(out, "# {}", solved.queue())?;
        }
        if let Some(verdict) = solved.verdict() {
            return painter.write_verdict(verdict, out);
        }
        if args.diagram || args.all && !painter.holds_many() {
            return painter
                .draw_diagrams(&clearing.gallery(solved).map_err(|error| anyhow!(error))?, out);
        }
        for moves in solved.solutions() {
            painter.draw_solution(&clearing.board, &clearing.steering, moves, out)?;
        }
        Ok(())
    }

    fn finish(self) -> Result<Status> {
        if self.has_no {
            self.args.clearing.play.steering.note_default();
        }
        self.out.finish_with(match self.queues {
            _ if self.gave_up => Status::GaveUp,
            1 if self.has_no => Status::No,
            // Of several queues, a no is one answer among others.
            _ => Status::Done,
        })
    }
}
