//! `tetris completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;

use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris completions bash")]
pub(crate) struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub(crate) fn run(args: &Args, mut command: clap::Command) -> Result<Status> {
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "tetris", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}
