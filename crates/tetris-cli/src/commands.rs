//! The commands: one for each kind of request, and the tools that are none.

use anyhow::Result;
use clap::{ArgMatches, Args, Command};
use tetris_api::request::Kind;

use crate::call::Call;
use crate::exit::Exit;
use crate::programs::{DuelArgs, JudgeArgs, RefereeArgs};
use crate::tools::{self, AskArgs, CompletionArgs};
use crate::{files, help, output};

/// A command that no request stands for.
struct Tool {
    name: &'static str,
    summary: &'static str,
    add_flags: fn(Command) -> Command,
    run: fn(&ArgMatches) -> Result<Exit>,
}

const TOOLS: &[Tool] = &[
    #[cfg(feature = "page")]
    Tool {
        name: "page",
        summary: "Serve a page to replay, study and practise, on this machine only",
        add_flags: tools::PageArgs::augment_args,
        run: tools::page,
    },
    Tool {
        name: "judge",
        summary: "Run your program on test cases, and show a short game that it gets wrong",
        add_flags: JudgeArgs::augment_args,
        run: JudgeArgs::run,
    },
    Tool {
        name: "referee",
        summary: "Have a bot that speaks the Tetris Bot Protocol play a game",
        add_flags: RefereeArgs::augment_args,
        run: RefereeArgs::run,
    },
    Tool {
        name: "duel",
        summary: "Find out which of two such bots is better, by games with garbage",
        add_flags: DuelArgs::augment_args,
        run: DuelArgs::run,
    },
    Tool {
        name: "ask",
        summary: "Answer requests in JSON, one a line, for a program in any language",
        add_flags: AskArgs::augment_args,
        run: tools::ask,
    },
    Tool {
        name: "completions",
        summary: "Print a completion script for a shell",
        add_flags: CompletionArgs::augment_args,
        run: |flags| tools::completions(flags, command()),
    },
];

/// The command that runs if none is named.
const MAIN: &str = "count";

/// The definition of the command line.
#[doc(hidden)]
pub fn command() -> Command {
    let requests = Kind::ALL.iter().map(|kind| (kind.command, kind.summary));
    let all = requests.chain(TOOLS.iter().map(|tool| (tool.name, tool.summary)));
    // Defining every command's flags would take longer than a short game does.
    let commands = all.map(|(name, summary)| Command::new(name).about(summary).defer(define));
    let tetris = define(Command::new(MAIN)).name("tetris").subcommands(commands);
    help::of_the_whole(
        tetris.version(env!("CARGO_PKG_VERSION")).args_conflicts_with_subcommands(true),
    )
}

fn kind(name: &str) -> Option<&'static Kind> {
    Kind::ALL.iter().find(|kind| kind.command == name)
}

fn tool(name: &str) -> Option<&'static Tool> {
    TOOLS.iter().find(|tool| tool.name == name)
}

/// Gives a command that has only its name and summary its flags.
fn define(bare: Command) -> Command {
    let name = bare.get_name();
    let add_flags = kind(name).map(|it| it.add_flags).or(tool(name).map(|it| it.add_flags));
    let summary = bare.get_about().cloned().unwrap_or_default();
    // The docs of a request say what its JSON holds, which is no help here.
    let command =
        add_flags.into_iter().fold(bare, |it, add| add(it)).about(summary).long_about(None);
    with_own_flags(command).mut_subcommands(with_own_flags)
}

fn with_own_flags(command: Command) -> Command {
    help::with_examples(output::add_flags(files::add_flags(command)))
}

pub(crate) fn run(flags: &ArgMatches) -> Result<Exit> {
    let (name, flags) = flags.subcommand().unwrap_or((MAIN, flags));
    match (kind(name), tool(name)) {
        (Some(kind), _) => answer(kind, flags),
        (_, Some(tool)) => (tool.run)(flags),
        _ => unreachable!("clap knows no other command"),
    }
}

fn answer(kind: &Kind, flags: &ArgMatches) -> Result<Exit> {
    let request = (kind.from_flags)(flags)?;
    // Those of `reduce` stand after its problem.
    let flags = flags.subcommand().map_or(flags, |(_, inner)| inner);
    if let Some(folder) = output::folder(flags)? {
        folder.fill(tetris_api::run(&request, tetris_api::Host::new())?.files())?;
        return Ok(Exit::Done);
    }
    let mut call = Call::new(kind.command, flags)?;
    files::lend(flags, &mut call);
    files::lend_standard_input(flags, &mut call)?;
    call.print(&|host| tetris_api::run(&request, host))
}
