//! The page as a static site, and the browser tests of both ways to serve it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cargo, root, run, target_dir};

const TARGET: &str = "wasm32-unknown-unknown";

pub(crate) fn build(folder: &Path) -> Result<()> {
    let modules = [compile("tetris_wasm", "")?, compile("tetris_toolkit", "every-command")?];
    let mut write = cargo();
    write.args(["run", "--quiet", "-p", "tetris-site", "--features", "bindings", "--"]);
    run(write.args(modules).arg(std::path::absolute(folder)?))?;
    println!("wrote the site to {}", folder.display());
    Ok(())
}

/// Builds `tetris-wasm` with some features, and returns the path of a copy with this name.
fn compile(name: &str, features: &str) -> Result<PathBuf> {
    let target_dir = target_dir()?;
    let mut compile = cargo_for_wasm();
    compile.args(["build", "-p", "tetris-wasm", "--profile", "site", "--target", TARGET]);
    compile.args(["--features", features]);
    run(compile.arg("--target-dir").arg(&target_dir)).with_context(|| {
        format!("if the target is missing, run `rustup target add {TARGET}` or set WASM_TOOLCHAIN")
    })?;
    let copy = target_dir.join(TARGET).join(format!("{name}.wasm"));
    fs::copy(target_dir.join(TARGET).join("site/tetris_wasm.wasm"), &copy)?;
    Ok(copy)
}

pub(crate) fn test_in_browser() -> Result<()> {
    let site = target_dir()?.join("site-tested");
    build(&site)?;
    run(cargo().args(["build", "--profile", "test", "-p", "tetris-cli"]))?;
    let tests = root().join("xtask/browser");
    run(Command::new("npm").args(["install", "--no-package-lock"]).current_dir(&tests))?;
    let tool = |name: &str| Command::new(tests.join("node_modules/.bin").join(name));
    let scripts = ["crates/tetris-page/assets", "xtask/browser"];
    run(tool("eslint")
        .arg("-c")
        .arg(tests.join("eslint.config.js"))
        .args(scripts)
        .current_dir(root()))?;
    run(tool("tsc").current_dir(&tests))?;
    let binary = std::env::current_exe()?.with_file_name("tetris");
    let mut node = Command::new("node");
    node.args(["--test", "--test-concurrency=1"]).env("TETRIS", binary).env("SITE", site);
    run(node.current_dir(&tests))
}

/// `WASM_TOOLCHAIN` names another Rust, with `bin/cargo` in it, for where ours cannot get the target.
fn cargo_for_wasm() -> Command {
    let Some(toolchain) = std::env::var_os("WASM_TOOLCHAIN").map(PathBuf::from) else {
        return cargo();
    };
    let mut command = Command::new(toolchain.join("bin/cargo"));
    command.env("RUSTC", toolchain.join("bin/rustc")).current_dir(root());
    command
}
