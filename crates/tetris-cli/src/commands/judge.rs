//! `tetris judge`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::Key;
use tetris_api::programs::Judge;

use crate::call::Call;
use crate::flags::exercise::{CaseArgs, ExerciseArgs};
use crate::flags::format::DataArgs;
use crate::flags::program::ProgramArgs;
use crate::progress::Progress;
use crate::source::Source;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris judge --count 20 -- tetris count {}")]
pub(crate) struct Args {
    /// Use the games of FILE instead of new cases (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with_all = ["seed", "count"])]
    files: Vec<PathBuf>,
    /// Start the program once, with a game on each line of its input
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    exercise: ExerciseArgs,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let output = args.data.open()?;
    let mut judge = Judge::new(args.program.program(&call)?);
    judge.games = call.text(Key::Cases, args.files.iter().map(|path| Source::file(path)));
    judge.batch = args.batch;
    judge.cases = args.cases.options();
    judge.exercise = args.exercise.options();
    judge.format = output.format;
    call.print(&|host| judge.run(host), output, Progress::hidden())
}
