//! The `tetris` command: it turns flags into a request, runs that and prints the answer.
//!
//! This library exists so that the man pages can be generated. A program should use `tetris-api`.

mod call;
mod commands;
mod exit;
mod files;
mod flags;
mod help;
mod output;
mod overhearing;
mod programs;
mod progress;
mod report;
mod signals;
mod sink;
mod source;
mod tools;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::ArgMatches;
use tetris_api::printable;

pub use crate::commands::command;
use crate::exit::Exit;

/// Runs the process's command line.
#[doc(hidden)]
pub fn run() -> ExitCode {
    let args = Vec::from_iter(std::env::args_os());
    if let Some(word) = args.get(1).and_then(|word| word.to_str())
        && let Some(meant) = misspelt_command(word)
    {
        let help = format!("did you mean {meant}?");
        report::error(&format!("there is no command {word}"), None, &[&help]);
        return Exit::Failed.into();
    }
    commands::run(&parse(&args)).unwrap_or_else(|error| report::failure(&error)).into()
}

fn parse(args: &[OsString]) -> ArgMatches {
    command().try_get_matches_from(args).unwrap_or_else(|error| {
        // The message quotes the arguments, so it is made again from ones that cannot control a terminal.
        let harmless = args.iter().map(|arg| printable(&arg.to_string_lossy()).into());
        let harmless: Vec<OsString> = harmless.collect();
        command().try_get_matches_from(&harmless[..]).err().unwrap_or(error).exit()
    })
}

/// solution-finder's commands, and ours for each.
const OTHER_NAMES: [(&str, &str); 3] =
    [("percent", "chance"), ("path", "solutions"), ("fig", "show")];

/// The command that `word` is nearly, or stands for elsewhere. Letters alone are never moves.
fn misspelt_command(word: &str) -> Option<String> {
    if let Some((_, ours)) =
        OTHER_NAMES.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(word))
    {
        return Some((*ours).to_owned());
    }
    if word.len() < 3 || !word.bytes().all(|byte| byte.is_ascii_alphabetic()) || word == "help" {
        return None;
    }
    let cli = command();
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_ascii_lowercase(), name);
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (nearest != word && likeness(nearest) > 0.82).then(|| nearest.to_owned())
}
