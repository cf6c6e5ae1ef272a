//! `tetris chance`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use tetris_api::{Outcome, Report};
use tetris_notation::parse_patterns;

use crate::Status;
use crate::clearing::ClearingArgs;
use crate::input::Source;
use crate::output::{DataArgs, DataFormat};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tetris chance '*p4' --hold --board '####....##/####...###/####..####/####...###'"
)]
pub(crate) struct Args {
    /// The queues: T, *, [SZ], [^T], *p4 or *! in sequence. Quote it for the shell [default: standard input]
    pattern: Vec<String>,
    /// Read patterns from FILE, one a line (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with = "pattern")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    clearing: ClearingArgs,
    /// Also list the queues that fail
    #[arg(long)]
    failing: bool,
    #[command(flatten)]
    data: DataArgs,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut patterns = Vec::new();
    for source in Source::all(&args.pattern, &args.files) {
        patterns.extend(source.parse(parse_patterns)?);
    }
    let clearing = args.clearing.clearing()?;
    let (format, mut out) = args.data.open()?;
    let outcome = args.clearing.watch().run(|context| clearing.chance(&patterns, context))?;
    out.print(format, &outcome)?;
    if let Outcome::Found(chance) = &outcome
        && args.failing
        && format == DataFormat::Text
    {
        for queue in chance.failing() {
            writeln!(out, "{queue}")?;
        }
    }
    out.finish_with(outcome.status().into())
}
