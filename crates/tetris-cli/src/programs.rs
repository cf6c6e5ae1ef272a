//! `judge` and `referee`, whose flags name someone else's program.

use std::ffi::OsString;
use std::{env, process};

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches};
use tetris_api::programs::{Judging, Program, Refereeing};
use tetris_api::request::Seconds;

use crate::call::Call;
use crate::exit::Exit;
use crate::files;
use crate::signals::on_interrupt;

#[derive(clap::Args)]
#[command(mut_arg("command", |program| program.required(false).required_unless_present("each")))]
pub(crate) struct JudgeArgs {
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    program: ProgramArgs,
}

impl JudgeArgs {
    pub(crate) fn run(flags: &ArgMatches) -> Result<Exit> {
        let Self { mut judging, program } = Self::from_arg_matches(flags)?;
        let mut call = Call::new("judge", flags)?;
        files::lend(flags, &mut call);
        judging.program = program.program(&mut call)?;
        judging.each.iter().for_each(|file| call.protect(file));
        call.print(&|host| judging.run(host))
    }
}

#[derive(clap::Args)]
pub(crate) struct RefereeArgs {
    #[command(flatten)]
    refereeing: Refereeing,
    #[command(flatten)]
    bot: ProgramArgs,
}

impl RefereeArgs {
    pub(crate) fn run(flags: &ArgMatches) -> Result<Exit> {
        let Self { mut refereeing, bot } = Self::from_arg_matches(flags)?;
        let mut call = Call::new("referee", flags)?;
        files::lend(flags, &mut call);
        refereeing.bot = bot.program(&mut call)?;
        call.print(&|host| refereeing.run(host))
    }
}

#[derive(clap::Args)]
#[group(skip)]
struct ProgramArgs {
    /// The longest that the program may take for one run, or a bot for one answer
    #[arg(long, visible_alias = "timeout", value_name = "SECONDS", default_value = "10")]
    time_limit: Seconds,
    /// The program and its arguments. It is started directly, with no shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl ProgramArgs {
    /// From now on Ctrl-C stops the program before it ends this process.
    fn program(&self, call: &mut Call) -> Result<Program> {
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
                process::exit(Exit::Interrupted as i32);
            }
            cancel.cancel();
        })?;
        Ok(program)
    }
}
