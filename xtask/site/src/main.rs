//! `tetris-site PAGE TOOLKIT FOLDER` writes the site, given the two builds of `tetris-wasm`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

/// The page's files and folders, under `crates/`. The last replaces the `call.js` that asks a server.
const ASSETS: [&str; 4] = [
    "tetris-page/assets",
    "tetris-render/assets/player.css",
    "tetris-render/assets/player.js",
    "tetris-wasm/assets",
];
/// What a visitor of the page downloads.
const MAX_MODULE_BYTES: u64 = 2_300_000;

fn main() -> Result<()> {
    let paths = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [page, toolkit, folder] = &paths[..] else { bail!("run this as `cargo xtask site`") };
    for module in [page, toolkit] {
        let mut bindings = Bindgen::new();
        bindings.input_path(module).web(true)?.typescript(false).remove_name_section(true);
        bindings.generate(folder)?;
    }
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates");
    for assets in ASSETS {
        copy_into(folder, &crates.join(assets))?;
    }
    let bytes = fs::metadata(folder.join("tetris_wasm_bg.wasm"))?.len();
    ensure!(bytes <= MAX_MODULE_BYTES, "the page's module has grown to {bytes} bytes");
    Ok(())
}

fn copy_into(folder: &Path, source: &Path) -> Result<()> {
    if source.is_dir() {
        return fs::read_dir(source)?.try_for_each(|entry| copy_into(folder, &entry?.path()));
    }
    fs::copy(source, folder.join(source.file_name().context("an asset has a name")?))?;
    Ok(())
}
