//! The flags that name someone else's program.

use std::ffi::OsString;
use std::{env, process};

use anyhow::Result;
use tetris_api::programs::Program;
use tetris_api::request::Seconds;

use crate::call::Call;
use crate::signals::on_interrupt;
use crate::status::Status;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ProgramArgs {
    /// The longest that the program may take for one run, or a bot for one answer
    #[arg(long, visible_alias = "timeout", value_name = "SECONDS", default_value = "10")]
    time_limit: Seconds,
    /// The program and its arguments. It is started directly, with no shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl ProgramArgs {
    /// From now on Ctrl-C stops the program before it ends this process.
    pub(crate) fn program(&self, call: &mut Call) -> Result<Program> {
        // A file may be named within a word too, as in `--script=sol.py` or a command for `sh -c`.
        for word in &self.command {
            call.protect(word);
            let text = word.to_string_lossy();
            text.split(|c: char| c.is_whitespace() || "=<'\";|&()".contains(c))
                .for_each(|part| call.protect(part));
        }
        let folders = env::var_os("PATH").unwrap_or_default();
        for name in self.command.iter().take(1) {
            env::split_paths(&folders).for_each(|folder| call.protect(folder.join(name)));
        }
        let mut program = Program::new(&self.command);
        program.time_limit = self.time_limit.0;
        let cancel = program.cancel.clone();
        let reading = call.while_reading();
        on_interrupt(move || {
            // A read cannot be cancelled, and no program has been started before it ends.
            if reading.strong_count() > 0 {
                process::exit(Status::Interrupted as i32);
            }
            cancel.cancel();
        })?;
        Ok(program)
    }
}
