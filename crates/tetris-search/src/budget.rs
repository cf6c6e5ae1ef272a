//! What a caller allows a job to use.

use std::fmt;
use std::num::NonZeroUsize;

use crate::{Cancel, Meter, Pool};

/// The limits of a job, and who hears of its progress.
///
/// By default a job has 1 GiB of memory, one thread a core, and no limit on work or time.
///
/// ```
/// use std::time::{Duration, Instant};
/// use tetris_search::Budget;
///
/// let deadline = Instant::now() + Duration::from_secs(3600);
/// let has_time = |_steps| Instant::now() < deadline;
/// let budget = Budget::new().memory(64 << 20).watch(&has_time);
/// assert_eq!(budget.meter_among(2).bytes_left(), 32 << 20);
/// ```
#[derive(Clone)]
pub struct Budget<'a> {
    memory: usize,
    work: u64,
    threads: Option<NonZeroUsize>,
    cancel: Option<Cancel>,
    watcher: &'a (dyn Fn(u64) -> bool + Sync),
    on_share_done: &'a (dyn Fn(f64) + Sync),
    on_best_rate: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Budget<'a> {
    /// The default budget.
    pub fn new() -> Self {
        Self {
            memory: 1 << 30,
            work: u64::MAX,
            threads: None,
            cancel: None,
            watcher: &|_| true,
            on_share_done: &|_| {},
            on_best_rate: &|_| {},
        }
    }

    /// Caps the bytes that all the job's searches together may use.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Caps the steps of each of the job's searches. Unlike time, that is the same on every machine.
    pub fn work(self, steps: u64) -> Self {
        Self { work: steps, ..self }
    }

    /// Caps the threads. `None` is one a core.
    pub fn threads(self, threads: Option<NonZeroUsize>) -> Self {
        Self { threads, ..self }
    }

    /// Lets `cancel` stop the job.
    pub fn cancelled_by(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Calls `watcher` often with the steps since its last call. `false` means that time is up.
    pub fn watch(self, watcher: &'a (dyn Fn(u64) -> bool + Sync)) -> Self {
        Self { watcher, ..self }
    }

    /// The watcher, for a new one that adds a limit to it.
    pub fn watcher(&self) -> &'a (dyn Fn(u64) -> bool + Sync) {
        self.watcher
    }

    /// Calls `listener` with the share of the job that is done, from 0 to 1, if the job knows it.
    pub fn on_share_done(self, listener: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { on_share_done: listener, ..self }
    }

    /// Calls `listener` with the best rate so far, from 0 to 1, if the job seeks one.
    pub fn on_best_rate(self, listener: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { on_best_rate: listener, ..self }
    }

    /// A meter for one search, with all the memory.
    pub fn meter(&self) -> Meter<'a> {
        self.meter_among(1)
    }

    /// A meter for one of so many searches that run at once, with its part of the memory.
    pub fn meter_among(&self, searches: usize) -> Meter<'a> {
        Meter::new(self.watcher, self.memory / searches.max(1))
            .with_work(self.work)
            .with_cancel(self.cancel.clone())
    }

    /// Starts the threads that the job may use.
    pub fn pool(&self) -> Pool {
        Pool::new(self.threads)
    }

    /// Tells the listener that `done` parts of `total` are finished.
    pub fn report_done(&self, done: usize, total: usize) {
        self.report_share(done as f64 / total.max(1) as f64);
    }

    /// Tells the listener that this share of the job is finished, from 0 to 1.
    pub fn report_share(&self, share: f64) {
        (self.on_share_done)(share);
    }

    /// Tells the listener that the best result so far serves `count` of `total`.
    pub fn report_best_rate(&self, count: u64, total: u64) {
        (self.on_best_rate)(count as f64 / total.max(1) as f64);
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("memory", &self.memory)
            .field("work", &self.work)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
