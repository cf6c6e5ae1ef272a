#![doc = include_str!("../README.md")]

#[cfg(target_family = "wasm")]
mod browser;

use tetris_api::{Budget, Host, Request, ask, studies};
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

/// The JSON of [`ask::wrapped`]. Without the feature `every-command`, only for the page's commands.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub fn ask(request: &str) -> String {
    let answer = |budget: Budget<'_>| match cfg!(feature = "every-command") {
        _ if tetris_editor::is_task(request) => tetris_editor::wrapped(request, &budget),
        true => ask::wrapped(request, host(budget)),
        false => studies::wrapped(request, host(budget)),
    };
    #[cfg(target_family = "wasm")]
    let answer = |budget| tetris_editor::with_progress(budget, &browser::tell, answer);
    answer(budget())
}

/// The bytes of [`ask::file`].
///
/// # Errors
/// The message of a refusal, which JavaScript gets as an exception.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub fn file(request: &str) -> Result<Vec<u8>, String> {
    let file = match cfg!(feature = "every-command") {
        _ if tetris_editor::is_task(request) => tetris_editor::file(request, &budget()),
        true => Request::from_json(request).and_then(|request| ask::file(&request, host(budget()))),
        false => studies::file(request, host(budget())),
    };
    file.map(|(_, bytes)| bytes).map_err(|error| error.to_string())
}

/// It has no time limit: the page stops work by ending its worker.
fn budget() -> Budget<'static> {
    Budget::new().memory(tetris_editor::MEMORY)
}

fn host(budget: Budget<'_>) -> Host<'_> {
    let host = Host::new().within(budget);
    #[cfg(target_family = "wasm")]
    let host = host.timed_by(&browser::now);
    host
}
