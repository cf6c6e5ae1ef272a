//! `tetris judge`.

use std::path::PathBuf;

use anyhow::Result;
use tetris_api::programs::Judge;
use tetris_api::{Format, Key};

use crate::call::Call;
use crate::flags::exercise::{CaseArgs, ExerciseArgs};
use crate::flags::format::{OutputArgs, formats_with_csv_as};
use crate::flags::program::ProgramArgs;
use crate::progress::Progress;
use crate::source::Source;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris judge --count 20 -- tetris count {}")]
#[command(mut_arg("command", |program| program.required(false).required_unless_present("each")))]
pub(crate) struct Args {
    /// Use the games of FILE instead of new cases (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with_all = ["seed", "count"])]
    files: Vec<PathBuf>,
    /// Start the program once, with a game on each line of its input
    #[arg(long)]
    batch: bool,
    /// Run every case, and give a mark with a short game for each kind of failure
    #[arg(long)]
    keep_going: bool,
    /// Mark each FILE, in one table. It is the program, or stands for {program} in it
    #[arg(long, value_name = "FILE", num_args = 1..)]
    each: Vec<PathBuf>,
    #[command(flatten)]
    cases: CaseArgs,
    #[command(flatten)]
    exercise: ExerciseArgs,
    /// What to print [default: text]
    #[arg(long, value_parser = formats_with_csv_as(Some("A table of marks"), Judge::FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let output = args.output.open(args.format, Judge::FORMATS)?;
    let mut judge = Judge::new(args.program.program(&mut call)?);
    judge.games = call.text(Key::Cases, args.files.iter().map(|path| Source::file(path)));
    judge.batch = args.batch;
    judge.keep_going = args.keep_going;
    args.each.iter().for_each(|file| call.protect(file));
    judge.each = args.each;
    judge.keeps_to_height = args.cases.height.is_some();
    judge.cases = args.cases.options();
    judge.exercise = args.exercise.options();
    judge.format = output.format;
    call.print(&|host| judge.run(host), output, Progress::hidden())
}
