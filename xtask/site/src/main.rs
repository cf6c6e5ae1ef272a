//! `tetris-site MODULE FOLDER` writes the page, with the compiled `tetris-wasm`, for a static host.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

/// These come after the page's own files, and so replace its `call.js`.
const WORKER_ASSETS: &[(&str, &str)] = &[
    ("call.js", include_str!("../../../crates/tetris-wasm/assets/call.js")),
    ("package.json", include_str!("../../../crates/tetris-wasm/assets/package.json")),
    ("tetris.js", include_str!("../../../crates/tetris-wasm/assets/tetris.js")),
    ("worker.js", include_str!("../../../crates/tetris-wasm/assets/worker.js")),
];
const MAX_MODULE_BYTES: u64 = 1_200_000;

fn main() -> Result<()> {
    let paths = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let [module, folder] = &paths[..] else { bail!("run this as `cargo xtask site`") };
    let mut bindings = Bindgen::new();
    bindings.input_path(module).web(true)?.typescript(false).remove_name_section(true);
    bindings.generate(folder)?;
    for (name, text) in tetris_page::ASSETS.iter().chain(WORKER_ASSETS) {
        fs::write(folder.join(name), text)?;
    }
    let bytes = fs::metadata(folder.join("tetris_wasm_bg.wasm"))?.len();
    ensure!(bytes <= MAX_MODULE_BYTES, "the module has grown to {bytes} bytes");
    Ok(())
}
