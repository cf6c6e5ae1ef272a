#![doc = include_str!("../README.md")]

mod canvas;
mod controls;
mod drill;
mod edit;
mod error;
mod export;
mod fault;
mod game;
mod hand;
mod paint;
mod position;
mod progress;
mod replay;
mod rest;
mod task;
mod verdict;
mod written;

use serde::Deserialize;
use tetris_api::{Budget, Error, Format, for_editor};
pub use tetris_render::{PLAYER_CSS, PLAYER_JS};

pub use self::progress::{Progress, with_progress};
pub use self::task::MAX_REQUEST_BYTES;
use self::task::Task;

/// The memory that the work on one request of the page should be given.
pub const MEMORY: usize = 512 << 20;

/// Whether this JSON is for the editor, and not a [`Request`](tetris_api::Request).
pub fn is_task(json: &str) -> bool {
    #[derive(Deserialize)]
    struct Named {
        command: String,
    }
    serde_json::from_str(json).is_ok_and(|Named { command }| command == "editor")
}

/// Answers a task, in the form of [`tetris_api::ask::wrapped`].
pub fn wrapped(task: &str, budget: &Budget<'_>) -> String {
    for_editor::wrapped(Task::from_json(task).map_err(Error::from).and_then(|it| it.reply(budget)))
}

/// Answers a task with a file to save: an export, or else the result as JSON.
///
/// # Errors
/// If the task is malformed or refused.
pub fn file(task: &str, budget: &Budget<'_>) -> Result<(Format, Vec<u8>), Error> {
    Task::from_json(task)?.file(budget)
}
