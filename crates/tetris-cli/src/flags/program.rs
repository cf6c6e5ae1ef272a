//! The flags that name someone else's program.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use tetris_judge::Program;

use crate::watch::parse_seconds;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ProgramArgs {
    /// The longest that the program may take for one run, or a bot for one answer
    #[arg(long, visible_alias = "timeout", value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
    /// The program and its arguments. It is started directly, with no shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl ProgramArgs {
    /// From now on Ctrl-C stops the program before it ends this process.
    pub(crate) fn program(&self) -> Result<Program> {
        let mut program = Program::new(&self.command);
        program.time_limit = self.time_limit;
        let cancel = program.cancel.clone();
        ctrlc::set_handler(move || cancel.cancel())?;
        Ok(program)
    }
}
