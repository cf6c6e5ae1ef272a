//! The workspace's chores, run as `cargo xtask COMMAND`.
#![allow(clippy::print_stdout, clippy::print_stderr)]

mod generate;
mod outside;
mod site;
mod verify;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use tetris_geometry::Width;
use tetris_theory::construct::prove_width;

#[derive(Parser)]
#[command(name = "cargo xtask", about = "The workspace's chores")]
enum Task {
    /// Run fixture files
    Verify {
        /// Files or folders [default: fixtures/]
        paths: Vec<PathBuf>,
    },
    /// Check every case that makes `construct` complete for widths 2 to 11
    Prove,
    /// Time the release binary against its targets
    Bench {
        /// The groups to run: replay, spellings, pictures, steering, solver, theory, packing [default: all]
        groups: Vec<String>,
    },
    /// Write the pictures in docs/
    Generate {
        /// Fail if one is stale, and write nothing
        #[arg(long)]
        check: bool,
    },
    /// Write the man pages
    Man {
        /// Where to put them
        #[arg(default_value = "target/man")]
        folder: PathBuf,
    },
    /// Build the page for a static host (needs the target wasm32-unknown-unknown)
    Site {
        /// Where to put it
        #[arg(default_value = "target/www")]
        folder: PathBuf,
    },
    /// Test the served page and the static one in Chromium (needs Node.js, chromium and that target)
    Browser,
    /// Install, package and reuse the tracked files outside the checkout
    Outside,
}

fn main() -> ExitCode {
    let result = perform(Task::parse());
    result
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn perform(task: Task) -> Result<()> {
    match task {
        Task::Verify { paths } => verify::run(paths),
        Task::Prove => prove(),
        Task::Bench { groups } => {
            run(cargo().args(["build", "--release", "-p", "tetris-cli"]))?;
            run(cargo().args(["run", "--release", "-p", "tetris-bench", "--"]).args(groups))
        }
        Task::Generate { check } => generate::run(check),
        Task::Man { folder } => {
            std::fs::create_dir_all(&folder)?;
            clap_mangen::generate_to(tetris_cli::command(), &folder)?;
            println!("wrote the man pages to {}", folder.display());
            Ok(())
        }
        Task::Site { folder } => site::build(&folder),
        Task::Browser => site::test_in_browser(),
        Task::Outside => outside::run(),
    }
}

fn prove() -> Result<()> {
    let cases = |width| Ok(prove_width(Width::new(width)?)?);
    std::thread::scope(|scope| {
        let proofs =
            Vec::from_iter((2..=11).map(|width| (width, scope.spawn(move || cases(width)))));
        for (width, proof) in proofs {
            let cases: Result<u64> =
                proof.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            println!("width {width}: {} cases", cases?);
        }
        Ok(())
    })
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
