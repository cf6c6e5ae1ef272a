//! `judge`, `referee` and `duel`, whose flags name someone else's program.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, process};

use anyhow::{Result, bail};
use clap::{ArgMatches, FromArgMatches};
use tetris_api::programs::{Duelling, Judging, Program, Refereeing};
use tetris_api::request::Seconds;
use tetris_api::{Answer, Error, Host};

use crate::call::Call;
use crate::exit::Exit;
use crate::files;
use crate::overhearing::Overhearing;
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
    bot: BotArgs,
}

impl RefereeArgs {
    pub(crate) fn run(flags: &ArgMatches) -> Result<Exit> {
        let Self { refereeing, bot } = Self::from_arg_matches(flags)?;
        bot.run(Call::new("referee", flags)?, flags, &|bot, host| {
            let mut refereeing = refereeing.clone();
            refereeing.bot = bot;
            refereeing.run(host)
        })
    }
}

/// The word between the two bots of a duel.
const VERSUS: &str = "--versus";

#[derive(clap::Args)]
#[command(mut_arg("command", |it| it.help("Bot A and its arguments, then --versus, and then bot B and its own")))]
pub(crate) struct DuelArgs {
    #[command(flatten)]
    duelling: Duelling,
    #[command(flatten)]
    bots: BotArgs,
}

impl DuelArgs {
    pub(crate) fn run(flags: &ArgMatches) -> Result<Exit> {
        let Self { duelling, bots } = Self::from_arg_matches(flags)?;
        let commands = Vec::from_iter(bots.program.command.split(|word| word == VERSUS));
        let [a @ [_, ..], b @ [_, ..]] = commands[..] else {
            bail!("a duel needs two bots, as in: tetris duel -- ./new-bot {VERSUS} ./old-bot");
        };
        bots.run(Call::new("duel", flags)?, flags, &|both, host| {
            let mut duelling = duelling.clone();
            duelling.bots = [a, b].map(|command| {
                let mut bot = both.clone();
                bot.command = command.to_vec();
                bot
            });
            duelling.run(host)
        })
    }
}

#[derive(clap::Args)]
#[group(skip)]
struct BotArgs {
    /// Write the messages to each bot (<-) and from it (->) to FILE
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArgs,
}

impl BotArgs {
    fn run(
        &self,
        mut call: Call,
        flags: &ArgMatches,
        play: &dyn Fn(Program, Host<'_>) -> Result<Answer, Error>,
    ) -> Result<Exit> {
        files::lend(flags, &mut call);
        let mut program = self.program.program(&mut call)?;
        let log = self.log.as_ref().map(|path| call.open_beside(path)).transpose()?;
        let overhearing = Arc::new(Overhearing::new(log));
        program.listener = Some(overhearing.clone());
        let exit = call.print(&|host| play(program.clone(), host));
        overhearing.finish().and(exit)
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
        for name in self.command.split(|word| word == VERSUS).filter_map(<[_]>::first) {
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
