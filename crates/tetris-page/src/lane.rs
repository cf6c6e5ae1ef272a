//! Work on a thread of its own, within the page's limits, which ends when its client leaves.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tetris_api::{Budget, Cancel};
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

const TIME_LIMIT: Duration = Duration::from_secs(120);
/// Bounds the memory of the requests that run at the same time.
const JOBS_A_LANE: usize = 2;

/// Room for some jobs at once.
#[derive(Clone)]
pub(crate) struct Lane(Arc<Semaphore>);

/// Ends a job when it is dropped, which happens when its client leaves.
pub(crate) struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// What a job gives: a media type and a body, or why there is none.
pub(crate) type Reply = Result<(&'static str, Vec<u8>), String>;
pub(crate) type Work = Box<dyn FnOnce(Budget<'_>) -> Reply + Send>;

pub(crate) struct Started {
    pub(crate) reply: JoinHandle<Reply>,
    pub(crate) guard: CancelOnDrop,
}

impl Lane {
    pub(crate) fn new() -> Self {
        Self(Arc::new(Semaphore::new(JOBS_A_LANE)))
    }

    /// Waits for room, and starts the work.
    pub(crate) async fn start(self, work: Work) -> Started {
        let room = self.0.acquire_owned().await;
        let cancel = Cancel::new();
        let guard = CancelOnDrop(cancel.clone());
        let reply = tokio::task::spawn_blocking(move || {
            let _room = room;
            let started = Instant::now();
            let has_time = |_| started.elapsed() < TIME_LIMIT;
            let budget = Budget::new().memory(tetris_editor::MEMORY).cancelled_by(cancel);
            work(budget.watch(&has_time))
        });
        Started { reply, guard }
    }
}
