//! Builds the Python package, and checks it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{root, run, target_dir};

const TOOLS: [&str; 7] =
    ["maturin", "ruff", "mypy", "pytest", "gymnasium", "matplotlib", "distributed"];

fn package() -> PathBuf {
    root().join("crates/tetris-python")
}

/// The Python of an environment in the build folder, with a new wheel of the package installed.
pub(crate) fn install() -> Result<PathBuf> {
    let folder = target_dir()?.join("python");
    let python = folder.join("bin/python");
    if !python.exists() {
        run(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
    }
    let pip = || {
        let mut pip = Command::new(&python);
        pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
        pip
    };
    run(pip().args(TOOLS))?;
    let wheels = folder.join("wheels");
    if wheels.exists() {
        fs::remove_dir_all(&wheels)?;
    }
    let mut build = Command::new(folder.join("bin/maturin"));
    run(build
        .args(["build", "--release", "--locked", "--out"])
        .arg(&wheels)
        .current_dir(package()))?;
    let wheel = fs::read_dir(&wheels)?.next().context("maturin built no wheel")??.path();
    run(pip().args(["--force-reinstall", "--no-deps"]).arg(wheel))?;
    Ok(python)
}

/// The tests import the installed wheel, not the source beside them.
pub(crate) fn check() -> Result<()> {
    let python = install()?;
    for check in
        [&["ruff", "check"][..], &["ruff", "format", "--check"], &["mypy"], &["pytest", "--quiet"]]
    {
        run(Command::new(&python).arg("-m").args(check).current_dir(package()))?;
    }
    Ok(())
}
