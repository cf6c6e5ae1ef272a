//! Uses the workspace as a stranger would, in a temporary folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{cargo, printed, root};

const HEAVY: [&str; 7] = ["clap", "serde", "axum", "png", "gif", "tokio", "rayon-core"];

/// A project that depends on one crate alone.
struct Use {
    name: &'static str,
    code: &'static str,
    prints: &'static str,
    /// Whether it must pull in none of [`HEAVY`].
    is_light: bool,
}

const USES: [Use; 9] = [
    Use {
        name: "tetris-geometry",
        code: "use tetris_geometry::*; Move::new(Piece::T, Turns::Two, 4)",
        prints: "T24",
        is_light: true,
    },
    Use {
        name: "tetris-notation",
        code: r#"tetris_notation::parse_moves("t24")?[0]"#,
        prints: "T24",
        is_light: true,
    },
    Use {
        name: "tetris-engine",
        code: r#"tetris_engine::Board::default().play("T24@0".parse()?)?.mv()"#,
        prints: "T24",
        is_light: true,
    },
    // An unoptimised build of the move generator must leave a thread most of its stack.
    Use {
        name: "tetris-engine",
        code: "use tetris_engine::{BitBoard, Steering, geometry::Piece::*};
            let count = || BitBoard::EMPTY.count_plays(&[I, O, L], &Steering::SRS);
            std::thread::Builder::new().stack_size(1 << 19).spawn(count)?.join().unwrap()",
        prints: "5266",
        is_light: true,
    },
    Use {
        name: "tetris-search",
        code: "tetris_search::Budget::new().memory(1).meter().take(2).unwrap_err()",
        prints: "gave up at the memory limit",
        is_light: true,
    },
    Use {
        name: "tetris-player",
        code: "use tetris_player::*; Player::BCTS.choose(&Field::new(10, 20)?, geometry::Piece::O).unwrap()",
        prints: "O00",
        is_light: false,
    },
    Use {
        name: "tetris-judge",
        code: "tetris_judge::Exercise::default().cases(0).take(3).count()",
        prints: "3",
        is_light: false,
    },
    Use {
        name: "tetris-study",
        code: r#"use tetris_study::{Budget, Study, engine::Board, notation::parse_board};
            let board = Board::from_grid(&parse_board("XXXXXX....")?)?;
            Study::new("*".parse()?, board).rate(&Budget::new())?"#,
        prints: "1/7 (14.29%)",
        is_light: false,
    },
    Use {
        name: "tetris-api",
        code: r#"use tetris_api::{Format, Host, request::Chance, run};
            let mut chance = Chance::default();
            chance.patterns.pattern = vec!["*".into()];
            chance.board.board = Some("XXXXXX....".into());
            run(&chance.into(), Host::new())?.to_text(Format::Text)?"#,
        prints: "1/7 (14.29%)\n",
        is_light: false,
    },
];

pub(crate) fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let repository = scratch.join("repository");
    commit_tracked_files(&repository)?;
    let url = format!("file://{}", repository.display());

    // Optimising adds minutes, and `cargo xtask bench` checks the answers of the release build.
    let mut install = cargo_in(scratch);
    install
        .args(["install", "--debug", "--locked", "--git", &url, "tetris-cli", "--root"])
        .arg(scratch);
    crate::run(install.current_dir(scratch))?;
    check_main_job(&scratch.join("bin/tetris"))?;
    // Otherwise this copy could pass for the packaged one.
    let built = scratch.join("target/debug/tetris");
    if built.exists() {
        fs::remove_file(&built)?;
    }

    // Packaging builds each crate from its own archive, against the archives of the others.
    let mut package = cargo_in(scratch);
    package.args(["package", "--workspace"]);
    package.args(
        [
            "xtask",
            "tetris-bench",
            "tetris-docs",
            "tetris-oracle",
            "tetris-prove",
            "tetris-python",
            "tetris-site",
        ]
        .map(|name| format!("--exclude={name}")),
    );
    crate::run(package.current_dir(&repository))?;
    check_main_job(&built)?;

    for one_use in &USES {
        check_use(scratch, &url, one_use)?;
    }
    println!("installed, packaged and reused outside the checkout");
    Ok(())
}

/// All the builds share a folder and a profile, so that each dependency is compiled about once.
fn cargo_in(scratch: &Path) -> Command {
    let mut command = cargo();
    command.env("CARGO_TARGET_DIR", scratch.join("target"));
    command.env("CARGO_PROFILE_DEV_DEBUG", "false");
    command.env("CARGO_PROFILE_DEV_INCREMENTAL", "false");
    command.env("CARGO_PROFILE_DEV_CODEGEN_UNITS", "1");
    command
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

fn check_use(scratch: &Path, url: &str, one_use: &Use) -> Result<()> {
    let Use { name, code, prints, is_light } = *one_use;
    let project = scratch.join(name);
    fs::create_dir_all(project.join("src"))?;
    let package = "[package]\nname = 'outsider'\nedition = '2024'\n[workspace]";
    let manifest = format!("{package}\n[dependencies]\n{name}.git = '{url}'");
    fs::write(project.join("Cargo.toml"), manifest)?;
    let signature = "fn main() -> Result<(), Box<dyn std::error::Error>>";
    let program = format!(r#"{signature} {{ print!("{{}}", {{ {code} }}); Ok(()) }}"#);
    fs::write(project.join("src/main.rs"), program)?;

    let text = printed(cargo_in(scratch).args(["run", "--quiet"]).current_dir(&project))?;
    ensure!(text == prints, "the project that uses {name} printed {text:?}");
    let lock = fs::read_to_string(project.join("Cargo.lock"))?;
    for heavy in HEAVY {
        let has_it = lock.contains(&format!("name = \"{heavy}\""));
        ensure!(!(is_light && has_it), "{name} pulls in {heavy}");
    }
    Ok(())
}
