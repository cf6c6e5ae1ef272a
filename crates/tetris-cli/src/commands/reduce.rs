use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tetris_geometry::MoveList;
use tetris_theory::partition::Instance;
use tetris_theory::pcp;

use super::solve::letters;
use crate::input::Source;
use crate::output::{DataArgs, DataFormat};
use crate::picture::rows_json;
use crate::watch::WatchArgs;
use crate::{Status, report};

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
            partition(&read_list(items, file.as_slice())?.parse()?, solve.then_some(watch), data)
        }
        Problem::Pcp { pairs, file, data } => {
            let language = pcp::language(&read_list(pairs, file.as_slice())?)?.to_string();
            let (format, mut out) = data.open()?;
            match format {
                DataFormat::Text => writeln!(out, "{language}")?,
                DataFormat::Json => writeln!(out, "{}", json!({ "language": language }))?,
            }
            out.finish_with(Status::Done)
        }
    }
}

fn read_list(words: &[String], file: &[PathBuf]) -> Result<String> {
    if words.len() > 1 { Ok(words.join(",")) } else { Source::all(words, file)[0].read_text() }
}

fn partition(instance: &Instance, solve: Option<&WatchArgs>, data: &DataArgs) -> Result<Status> {
    let (format, mut out) = data.open()?;
    let (status, moves) = match solve.map(|watch| watch.during(None, |tick| instance.solve(tick))) {
        None => (Status::Done, None),
        Some(Ok(Some(groups))) => {
            (Status::Done, Some(MoveList(&instance.moves(&groups)).to_string()))
        }
        Some(Ok(None)) => {
            report::note("the numbers have no partition, so the queue cannot clear the board");
            (Status::No, None)
        }
        Some(Err(why)) => return out.give_up(format, why),
    };
    let (board, queue) = (instance.board(), letters(&instance.queue()));
    if format == DataFormat::Json {
        let mut object = json!({ "rows": rows_json(&board), "queue": queue });
        moves.into_iter().for_each(|moves| object["moves"] = moves.into());
        writeln!(out, "{object}")?;
    } else {
        [board.to_string(), queue]
            .into_iter()
            .chain(moves)
            .try_for_each(|line| writeln!(out, "{line}"))?;
    }
    out.finish_with(status)
}
