#![doc = include_str!("../README.md")]

use std::time::Duration;

use tetris_api::{Budget, Context, Host, Request, ask, page};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Defined by `tetris.js`.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share_done: f64);

    /// The milliseconds since the script started.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// The JSON of [`ask::wrapped`].
#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    ask::wrapped(request, host())
}

/// The bytes of [`ask::file`].
///
/// # Errors
/// The message of a refusal, which JavaScript gets as an exception.
#[wasm_bindgen]
pub fn file(request: &str) -> Result<Vec<u8>, String> {
    let file = Request::from_json(request).and_then(|request| ask::file(&request, host()));
    file.map(|(_, bytes)| bytes).map_err(|error| error.to_string())
}

#[allow(deprecated)]
pub use routes::answer;

// The bindings that are generated for a function call it.
#[allow(deprecated)]
mod routes {
    use super::{Context, budget, page, wasm_bindgen};

    /// The bytes of [`page::answer`].
    ///
    /// # Errors
    /// The message of a refusal, which JavaScript gets as an exception.
    #[deprecated(note = "use `ask` or `file`")]
    #[wasm_bindgen]
    pub fn answer(route: &str, request: &str) -> Result<Vec<u8>, String> {
        match page::answer(route, request, &Context::new(budget())) {
            Ok(reply) => Ok(reply.bytes),
            Err(error) => Err(error.to_string()),
        }
    }
}

/// It has no time limit: the page stops work by ending its worker.
fn budget() -> Budget<'static> {
    Budget::new().memory(page::MEMORY).on_share_done(&|share| {
        if cfg!(target_family = "wasm") {
            report_progress(share);
        }
    })
}

fn host() -> Host<'static> {
    let host = Host::new().within(budget());
    if cfg!(target_family = "wasm") {
        host.timed_by(&|| Duration::from_secs_f64(now() / 1000.0))
    } else {
        host
    }
}
