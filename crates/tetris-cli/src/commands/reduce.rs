use std::io::Write;

use anyhow::Result;
use serde_json::json;
use tetris_geometry::MoveList;
use tetris_theory::partition::Instance;
use tetris_theory::pcp;

use super::solve::letters;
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
        /// The numbers, such as 4,4,4,4,5,5
        #[arg(required = true)]
        items: Vec<String>,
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
        /// Pairs of words in a and b, such as a:baa,ab:aa
        #[arg(required = true)]
        pairs: Vec<String>,
        #[command(flatten)]
        data: DataArgs,
    },
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    match &args.problem {
        Problem::Partition { items, solve, watch, data } => {
            partition(items, solve.then_some(watch), data)
        }
        Problem::Pcp { pairs, data } => {
            let language = pcp::language(&pairs.join(","))?.to_string();
            let (format, mut out) = data.open()?;
            match format {
                DataFormat::Text => writeln!(out, "{language}")?,
                DataFormat::Json => writeln!(out, "{}", json!({ "language": language }))?,
            }
            out.finish_with(Status::Done)
        }
    }
}

fn partition(words: &[String], solve: Option<&WatchArgs>, data: &DataArgs) -> Result<Status> {
    let instance: Instance = words.join(",").parse()?;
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
