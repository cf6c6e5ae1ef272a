//! `tetris decide`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::theory::decide;
use tetris_api::{Outcome, Report};
use tetris_engine::Steering;
use tetris_notation::parse_language;
use tetris_theory::decide::LanguageError;

use crate::Status;
use crate::board::BoardArgs;
use crate::input::Source;
use crate::picture::{Format, PictureArgs};
use crate::report::Diagnostic;
use crate::watch::{MemoryArgs, PATIENCE, WatchArgs, hidden};

#[derive(clap::Args)]
#[command(mut_arg("threads", hidden))]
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
    picture: PictureArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let usual = args.height.is_none().then_some(PATIENCE);
    let watch = args.watch.start().with_memory(&args.memory).or_timeout(usual);
    let language = Source::all(&args.language, args.file.as_slice())[0].parse(parse_language)?;
    let board = args.board.board()?;
    let (mut painter, mut out) = args.picture.open_for_solutions()?;
    let outcome = watch.run(|context| decide(&language, &board, args.height, context));
    let outcome = outcome.map_err(explain)?;
    let witness = if let Outcome::Found(decision) = &outcome { decision.witness() } else { None };
    match witness {
        _ if painter.format == Format::Json => out.print_json(&outcome)?,
        Some(moves) => painter.draw_solution(&board, &Steering::HARD, moves, &mut out)?,
        None => painter.write_verdict(&outcome, &mut out)?,
    }
    out.finish_with(outcome.status().into())
}

fn explain(error: LanguageError) -> Diagnostic {
    let help = if let LanguageError::Move(refused) = error { refused.help() } else { None };
    Diagnostic::new(error).help(help)
}
