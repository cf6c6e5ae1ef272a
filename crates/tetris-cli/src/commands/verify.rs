//! `tetris verify`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tetris_judge::{Finding, Verifier};
use tetris_notation::printable;
use tetris_replay::Column;

use crate::Status;
use crate::exercise::ExerciseArgs;
use crate::games::diagnose;
use crate::input::Source;
use crate::output::{DataArgs, DataFormat};
use crate::report::{self, Diagnostic};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris cases | tetris verify")]
pub(crate) struct Args {
    /// Files of cases such as "O00,T24" -> 0, or tables with a column of answers [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The column of a table that holds the games: its heading, or its number [default: moves]
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,
    #[command(flatten)]
    exercise: ExerciseArgs,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let (format, mut out) = args.data.open()?;
    let mut verifier = Verifier::new(args.exercise.exercise());
    verifier.table.column = args.column.clone();
    let mut status = Status::Done;
    let mut right = 0;
    let mut all = 0;
    for source in Source::all(&[], &args.files) {
        verifier.table.is_spreadsheet = source.is_spreadsheet();
        let before = all;
        let mut written = Ok(());
        let checked = verifier.check(source.open()?, |finding| {
            all += 1;
            status = status.max(match finding {
                Finding::Wrong(wrong) if written.is_ok() => {
                    written = match format {
                        DataFormat::Text => writeln!(out, "{}:{wrong}", printable(&source.to_string())),
                        DataFormat::Json => out.print_json(&wrong),
                    };
                    Status::No
                }
                Finding::Unanswered(line) => {
                    let help = "write it after an arrow, as in -> 4, or in a column headed lines, height or expected";
                    Diagnostic::new(format_args!("{source}:{line}: this game has no answer")).help(Some(help)).emit();
                    Status::Failed
                }
                Finding::Malformed(bad) => {
                    diagnose(&source, &bad).emit();
                    Status::Failed
                }
                _ => {
                    right += 1;
                    Status::Done
                }
            });
        });
        checked.with_context(|| source.cannot_read())?;
        written?;
        ensure!(all > before, "{source} holds no case");
    }
    out.flush()?;
    report::note(format_args!("{right} of {all} cases are right"));
    if status == Status::Failed { out.finish_with(status) } else { out.finish().map(|()| status) }
}
