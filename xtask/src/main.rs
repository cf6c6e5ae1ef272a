//! The workspace's chores, run as `cargo xtask COMMAND`.
#![allow(clippy::print_stdout, clippy::print_stderr)]

mod bench;
mod outside;
mod python;
mod site;
mod verify;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};

// The few arguments are read by hand, since `cargo xtask verify` would otherwise wait for clap to build.
const USAGE: &str = "Usage: cargo xtask COMMAND

  verify [PATH...]    Run fixture files or folders [default: fixtures/]. A case is a line such as
                      1) \"O00,T24\" -> 0, label and quotes optional, or a row of a table like those
                      there. A name that ends in -fixed means that notation, with heights for answers
  prove               Check every case that makes `construct` complete for widths 2 to 11
  bench [GROUP...]    Time the release binary. The groups are replay, spellings, pictures, steering,
                      solver, studies, theory, packing and python [default: all]. With --against
                      COMMIT, it builds that commit too, and fails if a row is over a tenth slower.
                      PC_DATABASE names a table of setups to check too
  generate [--check]  Write the pictures in docs/ and the Python functions, or fail if one is stale
  man [FOLDER]        Write the man pages [default: target/man]
  site [FOLDER]       Build the page and the ES module for a static host; needs the target
                      wasm32-unknown-unknown [default: target/www]
  browser             Lint the typed scripts. Test the served page and the static one, the ES module
                      against `tetris ask`, and fumens against the npm package tetris-fumen; needs
                      Node.js, chromium and that target
  python              Build the wheel into target/python, and run ruff, mypy and pytest; needs
                      python3 with venv
  outside             Install, package and reuse the tracked files outside the checkout";

fn main() -> ExitCode {
    let args = Vec::from_iter(std::env::args_os().skip(1));
    let is_help = |arg: &OsString| arg == "--help" || arg == "-h";
    if args.iter().any(is_help) || args.first().is_some_and(|command| command == "help") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    match args.split_first().and_then(|(command, rest)| perform(command.to_str()?, rest)) {
        Some(Ok(())) => ExitCode::SUCCESS,
        Some(Err(error)) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        None => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}

/// `None` if there is no such command, or it takes no such arguments.
fn perform(command: &str, args: &[OsString]) -> Option<Result<()>> {
    let folder_or = |usual: &str| args.first().map_or(PathBuf::from(usual), PathBuf::from);
    Some(match (command, args) {
        ("verify", paths) => verify::run(paths.iter().map(PathBuf::from).collect()),
        ("prove", []) => run(&mut helper("tetris-prove")),
        ("bench", args) => bench::run(args),
        ("generate", []) => run(helper("tetris-docs").arg("generate")),
        ("generate", [flag]) if flag == "--check" => {
            run(helper("tetris-docs").args(["generate", "--check"]))
        }
        ("man", [] | [_]) => man(&folder_or("target/man")),
        ("site", [] | [_]) => site::build(&folder_or("target/www")),
        ("browser", []) => site::test_in_browser(),
        ("python", []) => python::check(),
        ("outside", []) => outside::run(),
        _ => return None,
    })
}

fn man(folder: &Path) -> Result<()> {
    run(helper("tetris-docs").arg("man").arg(std::path::absolute(folder)?))
}

/// A chore with a package of its own, so that `verify` need not wait for what that depends on.
fn helper(package: &str) -> Command {
    let mut command = cargo();
    command.args(["run", "--quiet", "--profile", "test", "-p", package, "--"]);
    command
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

fn cargo() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(root());
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

fn printed(command: &mut Command) -> Result<String> {
    let output = command.stderr(std::process::Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// This program is `debug/xtask` in it.
fn target_dir() -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    Ok(program.ancestors().nth(2).context("xtask is not in a target folder")?.to_owned())
}
