use std::fs;
use std::path::Path;
use std::process::{self, Command};
use std::sync::LazyLock;

use insta_cmd::SpawnExt;

/// The binary under test, by a name of its own: the README's `cargo run` may replace the one that cargo gives it.
pub(crate) static BINARY: LazyLock<String> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let draft = folder.join(process::id().to_string());
    let own = folder.join(format!("tetris{}", std::env::consts::EXE_SUFFIX));
    // Another test process may be running the earlier link.
    fs::hard_link(env!("CARGO_BIN_EXE_tetris"), &draft)
        .and_then(|()| fs::rename(&draft, &own))
        .unwrap();
    // A rename onto another name of the same file does nothing.
    let _ = fs::remove_file(draft);
    own.display().to_string()
});

pub(crate) fn command(args: &[&str]) -> Command {
    let mut command = Command::new(&*BINARY);
    command.args(args).env_remove("CLICOLOR_FORCE");
    command
}

/// The exit status, standard output and standard error.
pub(crate) fn tetris(args: &[&str], stdin: &str) -> (i32, String, String) {
    use insta_cmd::Spawn;
    let (_, output) = command(args).pass_stdin(stdin).spawn_with_info(None);
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
