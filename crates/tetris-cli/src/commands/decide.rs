use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use tetris_geometry::MoveList;
use tetris_notation::parse_language;
use tetris_theory::decide::{Answer, LanguageError, Limits, decide};

use crate::board::BoardArgs;
use crate::input::Source;
use crate::output::{DataArgs, DataFormat};
use crate::report::Diagnostic;
use crate::watch::{MemoryArgs, WatchArgs};
use crate::{Status, report};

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
    let language = Source::all(&args.language, args.file.as_slice())[0].parse(parse_language)?;
    let board = args.board.board()?;
    let (format, mut out) = args.data.open()?;
    let mut limits = Limits::default();
    (limits.height, limits.memory) = (args.height, args.memory.bytes());
    let usual = args.height.is_none().then_some(TIMEOUT_WITHOUT_HEIGHT);
    let (status, word, moves) = match args
        .watch
        .during(usual, |tick| decide(&language, &board, limits, tick))
        .map_err(explain)?
    {
        Answer::Yes { moves, is_shortest } => {
            if !is_shortest {
                report::note(
                    "a shorter word may clear with a taller stack; the search for one reached a limit",
                );
            }
            (Status::Done, "yes", Some(MoveList(&moves).to_string()))
        }
        Answer::No => (Status::No, "no", None),
        Answer::NoWithinHeight => (Status::GaveUp, "no-within-height", None),
        Answer::Unknown(why) => return out.give_up(format, why),
    };
    if format == DataFormat::Json {
        let mut object = json!({ "answer": word });
        moves.into_iter().for_each(|moves| object["moves"] = moves.into());
        writeln!(out, "{object}")?;
    } else {
        writeln!(out, "{}", moves.as_deref().unwrap_or(word))?;
    }
    out.finish_with(status)
}

fn explain(error: LanguageError) -> Diagnostic {
    let help = if let LanguageError::Move(refused) = error { refused.help() } else { None };
    Diagnostic::new(error).help(help)
}
