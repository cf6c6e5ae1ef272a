//! What JavaScript lends the module.

use std::time::Duration;

use tetris_editor::Progress;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Defined by `engine.js`.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share_done: f64, best_rate: Option<f64>);

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

pub(crate) fn tell(progress: Progress) {
    report_progress(progress.done, progress.best);
}

/// The time since the script started.
pub(crate) fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}
