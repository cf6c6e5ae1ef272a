//! How far a search has come, as the page shows it.

use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use tetris_api::Budget;

/// The state of a search that is still running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Progress {
    /// The share of the work that is done, in whole percents from 0 to 1.
    #[serde(rename = "progress")]
    pub done: f64,
    /// The best rate so far, from 0 to 1, if the search seeks one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<f64>,
}

/// Runs `work` within `budget`, and tells `listener` whenever its progress would read differently.
pub fn with_progress<T>(
    budget: Budget<'_>,
    listener: &(dyn Fn(Progress) + Sync),
    work: impl FnOnce(Budget<'_>) -> T,
) -> T {
    let told = Mutex::new(Progress::default());
    let update = |change: &dyn Fn(Progress) -> Progress| {
        let mut told = told.lock().unwrap_or_else(PoisonError::into_inner);
        let now = change(*told);
        if now != *told {
            *told = now;
            listener(now);
        }
    };
    let on_share_done = |share| update(&|it| Progress { done: in_steps(share, 100.0), ..it });
    let on_best_rate = |rate| update(&|it| Progress { best: Some(in_steps(rate, 10_000.0)), ..it });
    work(budget.on_share_done(&on_share_done).on_best_rate(&on_best_rate))
}

/// Rounds down, so that the page never shows more than was reached.
fn in_steps(share: f64, steps: f64) -> f64 {
    (share * steps).floor() / steps
}
