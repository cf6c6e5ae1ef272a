//! `tetris reduce`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::reductions::{PartitionPuzzle, PostLanguage};
use tetris_api::{Outcome, Report};
use tetris_engine::{Board, Steering};

use crate::Status;
use crate::input::Source;
use crate::output::{DataArgs, Output};
use crate::picture::{Format, Painter, PictureArgs};
use crate::watch::{MemoryArgs, PATIENCE, WatchArgs, hidden};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tetris reduce partition 4,4,4,4,5,5\n  tetris reduce pcp a:baa,ab:aa,bba:bb"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    problem: Problem,
}

#[derive(clap::Subcommand)]
enum Problem {
    /// Print a board, and a queue that clears it exactly if the numbers split into equal triples
    Partition(PartitionArgs),
    /// Print a language for `decide` that stands for Post's correspondence problem
    Pcp(PostArgs),
}

#[derive(clap::Args)]
#[command(mut_arg("threads", hidden))]
#[command(after_help = "Example:\n  tetris reduce partition 4,4,4,4,5,5 --solve -o buckets.svg")]
struct PartitionArgs {
    /// The numbers, such as 4,4,4,4,5,5 [default: standard input]
    items: Vec<String>,
    /// Read them from FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "items")]
    file: Option<PathBuf>,
    /// Also give the triples and the clearing moves, or exit 1 if there is no partition
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    watch: WatchArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(clap::Args)]
#[command(mut_arg("threads", hidden))]
#[command(after_help = "Example:\n  tetris reduce pcp 1:101,10:00,011:11 --solve")]
struct PostArgs {
    /// Pairs of words in any two symbols, such as a:baa,ab:aa [default: standard input]
    pairs: Vec<String>,
    /// Read them from FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "pairs")]
    file: Option<PathBuf>,
    /// Also search for a sequence of the pairs that solves the problem, by default for 60 seconds
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    watch: WatchArgs,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    match &args.problem {
        Problem::Partition(args) => partition(args),
        Problem::Pcp(args) => post(args),
    }
}

fn partition(args: &PartitionArgs) -> Result<Status> {
    let watch = args.watch.start();
    let instance = read_list(&args.items, args.file.as_slice())?.parse()?;
    let (mut painter, mut out) = args.picture.open()?;
    let outcome = watch.run(|context| match args.solve {
        true => PartitionPuzzle::solved(&instance, context),
        false => Outcome::Found(PartitionPuzzle::new(&instance, context)),
    });
    let is_data = painter.format == Format::Json
        || painter.format == Format::Text && painter.shows_one_moment();
    match &outcome {
        _ if is_data => out.print(painter.data_format(), &outcome)?,
        Outcome::Found(puzzle) => draw(puzzle, &mut painter, &mut out)?,
        Outcome::Verdict(verdict) => painter.write_verdict(verdict, &mut out)?,
    }
    out.finish_with(outcome.status().into())
}

fn draw(puzzle: &PartitionPuzzle, painter: &mut Painter, out: &mut Output) -> Result<()> {
    match puzzle.moves() {
        Some(moves) if !painter.shows_one_moment() => {
            painter.draw_solution(&Board::from_grid(puzzle.board())?, &Steering::HARD, moves, out)
        }
        _ => painter.draw_diagrams(&puzzle.gallery(), out),
    }
}

fn post(args: &PostArgs) -> Result<Status> {
    let watch = args.watch.start().with_memory(&args.memory).or_timeout(Some(PATIENCE));
    let pairs = read_list(&args.pairs, args.file.as_slice())?.parse()?;
    let (format, out) = args.data.open()?;
    if args.solve {
        out.conclude(format, &watch.run(|context| PostLanguage::solved(&pairs, context)))
    } else {
        out.conclude(format, &PostLanguage::new(&pairs))
    }
}

fn read_list(words: &[String], file: &[PathBuf]) -> Result<String> {
    if words.len() > 1 { Ok(words.join(",")) } else { Source::all(words, file)[0].read_text() }
}
