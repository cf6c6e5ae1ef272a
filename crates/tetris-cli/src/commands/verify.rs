//! `tetris verify`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::Key;
use tetris_api::request::{Column, Spelt, Verify};

use crate::call::Call;
use crate::flags::exercise::ExerciseArgs;
use crate::flags::format::DataArgs;
use crate::source::Source;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris cases | tetris verify")]
pub(crate) struct Args {
    /// Files of cases such as "O00,T24" -> 0, or tables with a column of answers [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The column of a table that holds the games: its heading, or its number [default: moves]
    #[arg(long, value_name = "NAME|N")]
    column: Option<Spelt<Column>>,
    #[command(flatten)]
    exercise: ExerciseArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let output = args.data.open()?;
    let mut request = Verify::default();
    request.cases = call.text(Key::Cases, Source::all(&[], &args.files));
    request.column = args.column;
    request.exercise = args.exercise.options();
    request.format = output.format;
    call.answer(request, output)
}
