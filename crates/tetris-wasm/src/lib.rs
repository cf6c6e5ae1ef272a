#![doc = include_str!("../README.md")]

use tetris_api::{Budget, Context, page};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Defined by the worker's script.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share_done: f64);
}

/// The bytes of [`page::answer`]. There is no time limit: the page stops work by ending the worker.
///
/// # Errors
/// The message of a refusal, which JavaScript gets as an exception.
#[wasm_bindgen]
pub fn answer(route: &str, request: &str) -> Result<Vec<u8>, String> {
    let on_share_done = |share| {
        if cfg!(target_family = "wasm") {
            report_progress(share);
        }
    };
    let budget = Budget::new().memory(page::MEMORY).on_share_done(&on_share_done);
    match page::answer(route, request, &Context::new(budget)) {
        Ok(reply) => Ok(reply.bytes),
        Err(error) => Err(error.to_string()),
    }
}
