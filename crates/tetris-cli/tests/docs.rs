//! Runs the commands in the README, the docs and the help.
#![cfg(all(unix, feature = "images", feature = "page"))]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_tetris");

/// The exit status, and all that was printed.
fn run(variables: &str, line: &str, folder: &Path) -> (Option<i32>, String) {
    if line.starts_with("tetris page") {
        let mut server = Command::new(BINARY)
            .args(line.split(' ').skip(1))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        server.kill().and_then(|()| server.wait()).unwrap();
        assert!(url.starts_with("http://127.0.0.1:"));
        return (Some(0), String::new());
    }
    let line = line.replace("cargo run -p tetris-cli --no-default-features --", "tetris");
    let binaries = Path::new(BINARY).parent().unwrap();
    let script = format!("PATH='{}':$PATH\n{variables}{{ {line}\n}} 2>&1", binaries.display());
    let output = Command::new("sh").args(["-c", &script]).current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

/// The exit status that goes with what a page shows.
fn status_shown(shown: &str) -> i32 {
    let mut results = shown.lines().filter(|line| !line.starts_with("note: "));
    match results.next().unwrap_or_default().split(':').next() {
        Some("no" | "invalid") => 1,
        Some("error") => 2,
        Some("unknown" | "no-within-height") => 3,
        _ => 0,
    }
}

#[test]
fn console_blocks_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in docs.chain([root.join("README.md")]).filter(|path| path.is_file()) {
        let text = fs::read_to_string(&page).unwrap();
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root.join("docs"), folder.path().join("docs")).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        // Each line has its own shell, so a variable that a page sets is set again before each.
        let mut variables = String::new();
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            if line.split(' ').next().is_some_and(|word| word.contains("='")) {
                variables += &format!("{line}\n");
            }
            let (status, printed) = run(&variables, line, folder.path());
            assert_eq!(printed.trim_end(), shown.trim_end(), "{line} in {}", page.display());
            assert_eq!(status, Some(status_shown(shown)), "{line}");
            commands += 1;
        }
    }
    assert!(commands > 0);
}

#[test]
fn every_command_has_an_example_that_works() {
    let cli = tetris_cli::command();
    let folder = tempfile::tempdir().unwrap();
    // The referee's example names the reader's bot. This one ends at once, and so forfeits.
    std::os::unix::fs::symlink("/usr/bin/true", folder.path().join("my-bot")).unwrap();
    for command in
        cli.get_subcommands().flat_map(|it| it.get_subcommands().chain([it])).chain([&cli])
    {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples = Vec::from_iter(help.lines().filter(|line| line.starts_with("  tetris ")));
        assert!(!examples.is_empty(), "{} has no example", command.get_name());
        for example in examples {
            let (status, printed) = run("", example.trim(), folder.path());
            let forfeits = command.get_name() == "referee";
            assert_eq!(status, Some(forfeits.into()), "{example}: {printed}");
        }
    }
}
