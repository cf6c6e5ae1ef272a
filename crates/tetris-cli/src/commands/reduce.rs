//! `tetris reduce`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::theory::{PartitionPuzzle, PostLanguage};
use tetris_theory::pcp;

use crate::Status;
use crate::input::Source;
use crate::output::DataArgs;
use crate::watch::WatchArgs;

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
    #[command(after_help = "Example:\n  tetris reduce partition 4,4,4,4,5,5 --solve")]
    Partition {
        /// The numbers, such as 4,4,4,4,5,5 [default: standard input]
        items: Vec<String>,
        /// Read them from FILE
        #[arg(short, long, value_name = "FILE", conflicts_with = "items")]
        file: Option<PathBuf>,
        /// Also print the clearing moves, or exit 1 if there is no partition
        #[arg(long)]
        solve: bool,
        #[command(flatten)]
        watch: WatchArgs,
        #[command(flatten)]
        data: DataArgs,
    },
    /// Print a language for `decide` that stands for Post's correspondence problem
    #[command(after_help = "Example:\n  tetris reduce pcp a:baa,ab:aa,bba:bb")]
    Pcp {
        /// Pairs of words in a and b, such as a:baa,ab:aa [default: standard input]
        pairs: Vec<String>,
        /// Read them from FILE
        #[arg(short, long, value_name = "FILE", conflicts_with = "pairs")]
        file: Option<PathBuf>,
        #[command(flatten)]
        data: DataArgs,
    },
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    match &args.problem {
        Problem::Partition { items, file, solve, watch, data } => {
            let watch = watch.start();
            let instance = read_list(items, file.as_slice())?.parse()?;
            let (format, out) = data.open()?;
            if *solve {
                let solved = watch.run(|context| PartitionPuzzle::solved(&instance, context));
                out.conclude(format, &solved)
            } else {
                out.conclude(format, &PartitionPuzzle::new(&instance))
            }
        }
        Problem::Pcp { pairs, file, data } => {
            let language = pcp::language(&read_list(pairs, file.as_slice())?)?;
            let (format, out) = data.open()?;
            out.conclude(format, &PostLanguage::from(language))
        }
    }
}

fn read_list(words: &[String], file: &[PathBuf]) -> Result<String> {
    if words.len() > 1 { Ok(words.join(",")) } else { Source::all(words, file)[0].read_text() }
}
