//! Builds what the benchmarks time, and starts them.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cargo, printed, root, target_dir};

const BUILD: [&str; 4] = ["build", "--release", "-p", "tetris-cli"];

pub(crate) fn run(args: &[OsString]) -> Result<()> {
    let mut groups = args.to_vec();
    let mut bench = cargo();
    bench.args(["run", "--release", "-p", "tetris-bench", "--"]);
    if let Some(flag) = args.iter().position(|arg| arg == "--against") {
        let commit = args.get(flag + 1).context("--against needs a commit")?;
        bench.arg("--against").arg(build_commit(commit)?);
        groups.drain(flag..=flag + 1);
    }
    // No earlier build of the package is at hand to compare with.
    if args.is_empty() || groups.iter().any(|group| group == "python") {
        bench.env("TETRIS_PYTHON", crate::python::install()?);
    }
    crate::run(cargo().args(BUILD))?;
    crate::run(bench.args(groups))
}

/// The release binary of a commit. It is kept, so that the next comparison need not build it.
fn build_commit(commit: &OsStr) -> Result<PathBuf> {
    let git = || Command::new("git");
    let name = format!("{}^{{commit}}", commit.display());
    let mut look_up = git();
    look_up.args(["rev-parse", "--verify", "--end-of-options", &name]).current_dir(root());
    let hash = printed(&mut look_up)?.trim().to_owned();
    let folder = target_dir()?.join("against");
    let binary = folder.join(&hash);
    if !binary.exists() {
        // Inside this workspace, cargo would take our settings for the commit's own.
        let checkout = tempfile::tempdir()?;
        let checkout = checkout.path();
        crate::run(git().args(["clone", "--quiet", "--no-checkout"]).arg(root()).arg(checkout))?;
        crate::run(git().args(["checkout", "--quiet", &hash]).current_dir(checkout))?;
        crate::run(cargo().args(BUILD).args(["--target-dir", "target"]).current_dir(checkout))?;
        fs::create_dir_all(folder)?;
        fs::copy(checkout.join("target/release/tetris"), &binary)?;
    }
    Ok(binary)
}
