//! `tetris decide`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use tetris_api::theory::decide;
use tetris_notation::parse_language;
use tetris_theory::decide::LanguageError;

use crate::Status;
use crate::board::BoardArgs;
use crate::input::Source;
use crate::output::DataArgs;
use crate::report::Diagnostic;
use crate::watch::{MemoryArgs, WatchArgs};

/// A search with no height need never end.
const TIMEOUT_WITHOUT_HEIGHT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris decide '(JOL)+' --width 4 --height 4")]
pub(crate) struct Args {
    /// Pieces (T) or fixed moves (I14), with ( ) | * + ? and counts such as {3} [default: standard input]
    language: Vec<String>,
    /// Read the language from FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "language")]
    file: Option<PathBuf>,
    /// The rows that pieces may reach [default: more and more, for up to 60 seconds]
    #[arg(long, value_name = "H")]
    height: Option<u32>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    watch: WatchArgs,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let usual = args.height.is_none().then_some(TIMEOUT_WITHOUT_HEIGHT);
    let watch = args.watch.start().with_memory(&args.memory).or_timeout(usual);
    let language = Source::all(&args.language, args.file.as_slice())[0].parse(parse_language)?;
    let board = args.board.board()?;
    let (format, out) = args.data.open()?;
    let outcome = watch.run(|context| decide(&language, &board, args.height, context));
    out.conclude(format, &outcome.map_err(explain)?)
}

fn explain(error: LanguageError) -> Diagnostic {
    let help = if let LanguageError::Move(refused) = error { refused.help() } else { None };
    Diagnostic::new(error).help(help)
}
