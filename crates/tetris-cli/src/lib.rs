//! The `tetris` command: flags in, one library call, output.
//!
//! This library exists so that the man pages can be generated. Use the other crates in programs.

mod board;
mod clearing;
mod commands;
mod exercise;
mod games;
mod input;
mod limits;
mod output;
mod patterns;
mod picture;
mod plates;
mod program;
mod puzzle;
mod report;
mod sink;
mod steering;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use tetris_notation::printable;

use crate::commands::{Command, count};
use crate::report::Diagnostic;

/// Plays Tetris move lists, draws them, and solves clearing and packing puzzles.
///
/// With no command, it counts the completed lines of MOVES.
#[derive(Parser)]
#[command(name = "tetris", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Example:
  tetris O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19

Exit status: 0 done or yes, 1 a proved no, 2 an error, 3 gave up.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: count::Args,
}

/// The exit status. Of several results, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    No,
    GaveUp,
    Failed,
    Interrupted,
}

impl From<tetris_api::Status> for Status {
    fn from(status: tetris_api::Status) -> Self {
        match status {
            tetris_api::Status::Done => Self::Done,
            tetris_api::Status::No => Self::No,
            tetris_api::Status::GaveUp => Self::GaveUp,
        }
    }
}

/// The definition of the command line.
#[doc(hidden)]
pub fn command() -> clap::Command {
    Cli::command()
}

/// Runs the process's command line.
#[doc(hidden)]
pub fn run() -> ExitCode {
    let args = Vec::from_iter(std::env::args_os());
    let result = parse(&args).and_then(Command::run);
    ExitCode::from(match result.unwrap_or_else(|error| report::failure(&error)) {
        Status::Done => 0,
        Status::No => 1,
        Status::Failed => 2,
        Status::GaveUp => 3,
        // What a shell reports after Ctrl-C.
        Status::Interrupted => 130,
    })
}

fn parse(args: &[OsString]) -> anyhow::Result<Command> {
    if let Some(word) = args.get(1).and_then(|word| word.to_str())
        && let Some(meant) = misspelt_command(word)
    {
        let unknown = Diagnostic::new(format_args!("there is no command {word}"));
        return Err(unknown.help(Some(format_args!("did you mean {meant}?"))).into());
    }
    let cli = Cli::try_parse_from(args).unwrap_or_else(|error| {
        // The message quotes the arguments, so it is made again from ones that cannot control a terminal.
        let harmless = args.iter().map(|arg| printable(&arg.to_string_lossy()));
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    });
    Ok(cli.command.unwrap_or(Command::Count(cli.count)))
}

/// The command that `word` is nearly. Letters alone are never moves.
fn misspelt_command(word: &str) -> Option<String> {
    if word.len() < 3 || !word.bytes().all(|byte| byte.is_ascii_alphabetic()) || word == "help" {
        return None;
    }
    let cli = Cli::command();
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_ascii_lowercase(), name);
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (nearest != word && likeness(nearest) > 0.82).then(|| nearest.to_owned())
}
