//! `tetris cases`.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use tetris_judge::Case;

use crate::Status;
use crate::exercise::CaseArgs;
use crate::output::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris cases --seed 7 --count 20 -o cases.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    cases: CaseArgs,
    /// What to print [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Csv,
    Json,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let format = args.output.format(args.format)?;
    let mut out = args.output.open()?;
    if format == Format::Csv {
        writeln!(out, "{}", Case::CSV_HEADER)?;
    }
    for (case, number) in args.cases.cases().zip(1..) {
        match format {
            Format::Text => writeln!(out, "{number}) {case}")?,
            Format::Csv => writeln!(out, "{}", case.to_csv())?,
            Format::Json => out.print_json(&case)?,
        }
    }
    out.finish_with(Status::Done)
}
