//! `tetris reduce`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::Key;
use tetris_api::request::{Partition, Pcp, Reduce};

use crate::call::Call;
use crate::flags::format::DataArgs;
use crate::flags::limits::{LimitArgs, TimeArgs, hidden};
use crate::flags::picture::PictureArgs;
use crate::source::Source;
use crate::status::Status;

#[derive(clap::Subcommand)]
#[command(
    after_help = "Examples:\n  tetris reduce partition 4,4,4,4,5,5\n  tetris reduce pcp a:baa,ab:aa,bba:bb"
)]
pub(crate) enum Problem {
    /// Print a board, and a queue that clears it exactly if the numbers split into equal triples
    Partition(PartitionArgs),
    /// Print a language for `decide` that stands for Post's correspondence problem
    Pcp(PostArgs),
}

#[derive(clap::Args)]
#[command(mut_arg("threads", hidden))]
#[command(after_help = "Example:\n  tetris reduce partition 4,4,4,4,5,5 --solve -o buckets.svg")]
pub(crate) struct PartitionArgs {
    /// The numbers, such as 4,4,4,4,5,5 [default: standard input]
    items: Vec<String>,
    /// Read them from FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "items")]
    file: Option<PathBuf>,
    /// Also give the triples and the clearing moves, or exit 1 if there is no partition
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    limits: TimeArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(clap::Args)]
#[command(mut_arg("threads", hidden))]
#[command(after_help = "Example:\n  tetris reduce pcp 1:101,10:00,011:11 --solve")]
pub(crate) struct PostArgs {
    /// Pairs of words in any two symbols, such as a:baa,ab:aa [default: standard input]
    pairs: Vec<String>,
    /// Read them from FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "pairs")]
    file: Option<PathBuf>,
    /// Also search for a sequence of the pairs that solves the problem, by default for 60 seconds
    #[arg(long)]
    solve: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(problem: Problem) -> Result<Status> {
    match problem {
        Problem::Partition(args) => partition(args),
        Problem::Pcp(args) => post(args),
    }
}

fn partition(args: PartitionArgs) -> Result<Status> {
    let mut call = Call::default();
    let (picture, output) = args.picture.open()?;
    let mut request = Partition::default();
    request.items = call.text(Key::Items, list(&args.items, args.file.as_slice()));
    request.solve = args.solve;
    request.limits = args.limits.options();
    request.picture = picture;
    call.search(Reduce::Partition(request), output)
}

fn post(args: PostArgs) -> Result<Status> {
    let mut call = Call::default();
    let output = args.data.open()?;
    let mut request = Pcp::default();
    request.pairs = call.text(Key::Pairs, list(&args.pairs, args.file.as_slice()));
    request.solve = args.solve;
    request.limits = args.limits.options();
    request.format = output.format;
    call.search(Reduce::Pcp(request), output)
}

/// Each word that the shell has parted is an item of the list.
fn list(words: &[String], file: &[PathBuf]) -> Vec<Source> {
    if words.len() > 1 { vec![Source::Argument(words.join(","))] } else { Source::all(words, file) }
}
