use std::process::Command;

use insta_cmd::SpawnExt;

pub(crate) fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetris"));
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
