//! The `tetris` command: flags in, one library call, output.
//!
//! This library exists so that the man pages can be generated. Use the other crates in programs.

mod board;
mod clearing;
mod commands;
mod games;
mod input;
mod output;
mod picture;
mod report;
mod steering;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::commands::{Command, count};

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
    let cli = Cli::parse();
    let result = cli.command.unwrap_or(Command::Count(cli.count)).run();
    ExitCode::from(match result.unwrap_or_else(|error| report::failure(&error)) {
        Status::Done => 0,
        Status::No => 1,
        Status::Failed => 2,
        Status::GaveUp => 3,
    })
}
