//! The chores that need the whole product. `cargo xtask` runs them, and so stays quick to build itself.
#![allow(clippy::print_stdout)]

mod pictures;
mod python;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let args = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(args.iter().map(String::as_str))[..] {
        ["generate"] => pictures::write().and_then(|()| python::write()),
        ["generate", "--check"] => pictures::check().and_then(|()| python::check()),
        ["man", folder] => {
            std::fs::create_dir_all(folder)?;
            clap_mangen::generate_to(tetris_cli::command(), folder)?;
            println!("wrote the man pages to {folder}");
            Ok(())
        }
        _ => bail!("run this as `cargo xtask generate` or `cargo xtask man`"),
    }
}
