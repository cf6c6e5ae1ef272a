//! `tetris judge`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tetris_engine::Steering;
use tetris_judge::{Case, Judge, Judgement, ReadError, Verifier};

use crate::Status;
use crate::exercise::CaseArgs;
use crate::games::diagnose;
use crate::input::Source;
use crate::output::{DataArgs, DataFormat};
use crate::picture::Painter;
use crate::program::ProgramArgs;

/// A longer game is shown only at its end.
const MOST_STEPS: usize = 60;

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
    data: DataArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let cases =
        if args.files.is_empty() { args.cases.cases().collect() } else { read_cases(args)? };
    let (format, mut out) = args.data.open()?;
    let mut judge = Judge::new(args.program.program()?, args.cases.exercise());
    judge.batch = args.batch;
    let has_blank = judge.program.command.iter().any(|argument| argument == "{}");
    ensure!(
        !(args.batch && has_blank),
        "--batch gives the games on standard input, so {{}} stands for nothing"
    );

    let judgement = judge.run(&cases)?;
    match format {
        DataFormat::Json => out.print_json(&judgement)?,
        DataFormat::Text => writeln!(out, "{judgement}")?,
    }
    let Judgement::Failed(failure) = &judgement else { return out.finish_with(Status::Done) };
    if format == DataFormat::Text {
        let moves = &failure.case.moves;
        writeln!(
            out,
            "\n{}",
            Painter::for_text(moves.len() <= MOST_STEPS).to_text(moves, &Steering::SRS)?
        )?;
    }
    out.finish_with(Status::No)
}

fn read_cases(args: &Args) -> Result<Vec<Case>> {
    let mut verifier = Verifier::new(args.cases.exercise());
    let mut cases = Vec::new();
    for source in Source::all(&[], &args.files) {
        verifier.table.is_spreadsheet = source.is_spreadsheet();
        let found = match verifier.read_cases(source.open()?) {
            Err(ReadError::Game(bad)) => return Err(diagnose(&source, &bad).into()),
            other => other.with_context(|| source.cannot_read())?,
        };
        ensure!(!found.is_empty(), "{source} holds no game");
        cases.extend(found);
    }
    Ok(cases)
}
