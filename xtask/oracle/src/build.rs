//! Cargo, for the tests that run it or need the example bot.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The path of the bot, which is built first if need be.
pub fn example_bot() -> &'static Path {
    static BOT: LazyLock<PathBuf> = LazyLock::new(|| {
        // With `--workspace` this is the build that `cargo test --workspace` has already made.
        let mut build = cargo();
        build.args(["build", "--quiet", "--profile", "test", "--workspace", "--example", "greedy"]);
        assert!(build.status().unwrap().success());
        target_dir().join("debug/examples/greedy")
    });
    &BOT
}

/// Cargo, in the workspace, with the build folder of the running test.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).env("CARGO_TARGET_DIR", target_dir());
    cargo
}

/// The build folder. A test is `debug/deps/NAME` in it.
pub fn target_dir() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(3).unwrap().to_owned()
}
