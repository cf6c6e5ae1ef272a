//! Runs the commands in the README, the docs and the help.
#![cfg(all(unix, feature = "images", feature = "page"))]

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tetris_oracle::{cargo, example_bot, target_dir};

use crate::common::BINARY;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The exit status, and all that was printed.
fn run(variables: &str, line: &str, folder: &Path) -> (Option<i32>, String) {
    if line.starts_with("tetris page") {
        let mut server = Command::new(&*BINARY)
            .args(line.split(' ').skip(1))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        server.kill().and_then(|()| server.wait()).unwrap();
        assert!(url.starts_with("http://127.0.0.1:"));
        return (Some(0), String::new());
    }
    // The tests' build differs only in what is optimised, and is there already.
    let line = line.replace("cargo run ", "cargo run --profile test ");
    let binaries = Path::new(&*BINARY).parent().unwrap();
    let script = format!("PATH='{}':$PATH\n{variables}{{ {line}\n}} 2>&1", binaries.display());
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(folder);
    if line.starts_with("cargo ") {
        // The pages leave out what cargo says of the build.
        shell.env("CARGO_TERM_QUIET", "true");
        shell.env("CARGO_TARGET_DIR", target_dir()).current_dir(root());
    }
    let output = shell.output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

/// The exit status that goes with what a page shows.
fn status_shown(shown: &str) -> i32 {
    let mut results =
        shown.lines().filter(|line| !line.starts_with("note: ") && !line.starts_with("rules: "));
    match results.next().unwrap_or_default().split(':').next() {
        Some("no" | "invalid") => 1,
        Some("error" | r#"{"error""#) => 2,
        Some("unknown" | "no-within-height") => 3,
        _ => 0,
    }
}

#[test]
fn console_blocks_print_what_they_show() {
    let root = root();
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in docs.chain([root.join("README.md")]).filter(|path| path.is_file()) {
        let text = fs::read_to_string(&page).unwrap();
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root.join("docs"), folder.path().join("docs")).unwrap();
        std::os::unix::fs::symlink(target_dir(), folder.path().join("target")).unwrap();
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
    let mut cli = tetris_cli::command().disable_help_subcommand(true);
    cli.build();
    let folder = tempfile::tempdir().unwrap();
    // The referee's example names the reader's bot.
    std::os::unix::fs::symlink(example_bot(), folder.path().join("my-bot")).unwrap();
    for command in
        cli.get_subcommands().flat_map(|it| it.get_subcommands().chain([it])).chain([&cli])
    {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples = Vec::from_iter(help.lines().filter(|line| line.starts_with("  ")));
        assert!(!examples.is_empty(), "{} has no example", command.get_name());
        for example in examples {
            let (status, printed) = run("", example.trim(), folder.path());
            assert_eq!(status, Some(0), "{example}: {printed}");
        }
    }
}

/// A doc comment on a struct of flags would replace it.
#[test]
fn a_command_keeps_its_summary_once_its_flags_are_defined() {
    for command in tetris_cli::command().get_subcommands() {
        let mut defined = command.clone();
        defined.build();
        assert_eq!(defined.get_about(), command.get_about());
    }
}

/// If not, a command of the README compiles everything again, here and for whoever has run the tests.
#[rstest::rstest]
fn each_command_and_the_tests_share_one_build(#[values("tetris-cli", "xtask")] package: &str) {
    let packages_with_features = |selection: &[&str]| {
        let mut tree = cargo();
        tree.args(["tree", "--offline", "--prefix=none", "--format={p} {f}"]).args(selection);
        let output = tree.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let lines = String::from_utf8(output.stdout).unwrap();
        BTreeSet::from_iter(lines.lines().map(|line| line.trim_end_matches(" (*)").to_owned()))
    };
    let of_the_command = packages_with_features(&["--package", package, "--edges=no-dev"]);
    let of_the_tests = packages_with_features(&["--workspace"]);
    let apart = Vec::from_iter(of_the_command.difference(&of_the_tests));
    assert!(
        apart.is_empty(),
        "give these the tests' features in the Cargo.toml of {package}: {apart:?}"
    );
}

#[test]
fn the_help_lists_every_command_once() {
    let mut cli = tetris_cli::command().disable_help_subcommand(true);
    let help = cli.render_help().to_string();
    for command in cli.get_subcommands() {
        let listed = format!("\n  {:12} {}\n", command.get_name(), command.get_about().unwrap());
        assert_eq!(help.matches(&listed).count(), 1, "{listed}");
    }
}

#[test]
fn the_flags_of_every_command_are_well_defined() {
    tetris_cli::command().debug_assert();
}
