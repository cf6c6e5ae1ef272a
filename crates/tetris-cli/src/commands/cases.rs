//! `tetris cases`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::request::Cases;
use tetris_api::{Format, Host};

use crate::call::Call;
use crate::flags::exercise::{CaseArgs, ExerciseArgs};
use crate::flags::format::{OutputArgs, formats};
use crate::output::Folder;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris cases --seed 7 --count 20 -o cases.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    exercise: ExerciseArgs,
    /// What to print [default: text]
    #[arg(long, value_parser = formats(Cases::FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    /// Write 001.in, 001.ans and so on into a new or empty FOLDER, for a contest's judge
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["format", "output"])]
    folder: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut request = Cases::default();
    request.cases = args.cases.options();
    request.exercise = args.exercise.options();
    if let Some(folder) = args.folder {
        let folder = Folder::open(folder)?;
        folder.fill(tetris_api::run(&request.into(), Host::new())?.files())?;
        return Ok(Status::Done);
    }
    let output = args.output.open(args.format, Cases::FORMATS)?;
    request.format = output.format;
    Call::default().answer(request, output)
}
