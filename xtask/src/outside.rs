//! Uses the workspace as a stranger would, in a temporary folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{cargo, root};

const HEAVY: [&str; 7] = ["clap", "serde", "axum", "png", "gif", "tokio", "rayon"];

/// A crate, and an expression that uses it alone to print `T24`.
const USES: [(&str, &str); 3] = [
    ("tetris-geometry", "{ use tetris_geometry::*; Move::new(Piece::T, Turns::Two, 4) }"),
    ("tetris-notation", r#"tetris_notation::parse_moves("t24").unwrap()[0]"#),
    (
        "tetris-engine",
        "{ use tetris_engine::{Board, geometry::*}; \
         Board::default().play(Move::new(Piece::T, Turns::Two, 4).at_row(0)).unwrap().mv() }",
    ),
];

pub(crate) fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let repository = scratch.join("repository");
    commit_tracked_files(&repository)?;
    let url = format!("file://{}", repository.display());

    let mut install = cargo();
    // The release build adds minutes, and `cargo xtask bench` checks its answers.
    install
        .args(["install", "--debug", "--locked", "--git", &url, "tetris-cli", "--root"])
        .arg(scratch);
    crate::run(install.current_dir(scratch))?;
    check_main_job(&scratch.join("bin/tetris"))?;

    // Packaging builds each crate from its own archive, against the archives of the others.
    let mut package = cargo();
    package.args(["package", "--workspace", "--target-dir"]).arg(scratch.join("packaged"));
    package.args(
        ["xtask", "tetris-bench", "tetris-oracle", "tetris-site"]
            .map(|name| format!("--exclude={name}")),
    );
    crate::run(package.current_dir(&repository))?;
    check_main_job(&scratch.join("packaged/debug/tetris"))?;

    USES.into_iter()
        .try_for_each(|(name, code)| check_use(&scratch.join(name), &url, name, code))?;
    println!("installed, packaged and reused outside the checkout");
    Ok(())
}

/// Makes a new repository, since the checkout may be shallow or hold changes that are not committed.
fn commit_tracked_files(repository: &Path) -> Result<()> {
    let git =
        |folder: &Path, args: &[&str]| printed(Command::new("git").args(args).current_dir(folder));
    for name in git(root(), &["ls-files", "-z"])?.split_terminator('\0') {
        let copy = repository.join(name);
        fs::create_dir_all(copy.parent().unwrap_or(repository))?;
        fs::copy(root().join(name), copy)?;
    }
    git(repository, &["init", "--quiet"])?;
    git(repository, &["add", "--all"])?;
    let settings = ["-c", "user.name=xtask", "-c", "user.email=", "-c", "commit.gpgsign=false"];
    git(repository, &[&settings[..], &["commit", "--message=Copy"]].concat()).map(drop)
}

fn check_main_job(binary: &Path) -> Result<()> {
    let lines = printed(Command::new(binary).arg("O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19"))?;
    ensure!(lines == "4\n", "{} printed {lines:?}", binary.display());
    Ok(())
}

fn check_use(project: &Path, url: &str, name: &str, code: &str) -> Result<()> {
    fs::create_dir_all(project.join("src"))?;
    let package = "[package]\nname = 'outsider'\nedition = '2024'\n[workspace]";
    fs::write(
        project.join("Cargo.toml"),
        format!("{package}\n[dependencies]\n{name}.git = '{url}'"),
    )?;
    fs::write(project.join("src/main.rs"), format!("fn main() {{ print!(\"{{}}\", {code}); }}"))?;
    let text = printed(cargo().args(["run", "--quiet"]).current_dir(project))?;
    ensure!(text == "T24", "the project that uses {name} printed {text:?}");
    let lock = fs::read_to_string(project.join("Cargo.lock"))?;
    for heavy in HEAVY {
        ensure!(!lock.contains(&format!("name = \"{heavy}\"")), "{name} pulls in {heavy}");
    }
    Ok(())
}

fn printed(command: &mut Command) -> Result<String> {
    let output = command.stderr(std::process::Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
