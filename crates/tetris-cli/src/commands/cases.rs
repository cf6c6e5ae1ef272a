//! `tetris cases`.

use anyhow::Result;
use tetris_api::Format;
use tetris_api::request::Cases;

use crate::call::Call;
use crate::flags::exercise::{CaseArgs, ExerciseArgs};
use crate::flags::format::{OutputArgs, formats};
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
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let output = args.output.open(args.format, Cases::FORMATS)?;
    let mut request = Cases::default();
    request.cases = args.cases.options();
    request.exercise = args.exercise.options();
    request.format = output.format;
    Call::default().answer(request, output)
}
