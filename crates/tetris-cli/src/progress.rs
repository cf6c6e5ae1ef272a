//! The time limit, threads and progress line of a long search.

use std::hint::black_box;
use std::io::{self, IsTerminal};
use std::iter::successors;
use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tetris_api::{Budget, Context};

use crate::input::parse_positive;
use crate::{limits, report};

/// The time limit of a search that need never end.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);
const QUIET_START: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct WatchArgs {
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The most threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    threads: Option<NonZeroUsize>,
}

/// For a command whose search has one thread. It still accepts the flag, but does not offer it.
pub(crate) fn hidden(flag: clap::Arg) -> clap::Arg {
    flag.hide(true)
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.context("write a number of seconds, such as 30 or 0.5")
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct MemoryArgs {
    /// Give up past this much memory, with exit status 3
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl MemoryArgs {
    /// The cap, lowered to what the system will grant, since a small allocation that fails aborts.
    fn bytes(&self) -> usize {
        let asked = (self.memory as usize).saturating_mul(1 << 20);
        // Untouched memory costs nothing. The extra half is for threads and the allocator.
        let is_granted = |&bytes: &usize| {
            let mut probe = Vec::<u8>::new();
            let result = probe.try_reserve_exact(bytes.saturating_add(bytes / 2));
            black_box(probe);
            result.is_ok()
        };
        successors(Some(asked), |bytes| Some(bytes / 4 * 3)).find(is_granted).unwrap_or(0)
    }
}

impl WatchArgs {
    /// Starts the clock, for reading too.
    pub(crate) fn start(&self) -> Watch {
        if let Some(timeout) = self.timeout {
            limits::set_timeout(timeout);
        }
        let budget = Budget::new().threads(self.threads);
        Watch { started: Instant::now(), limit: self.timeout, budget, bar: OnceLock::new() }
    }
}

/// A running clock.
pub(crate) struct Watch {
    started: Instant,
    limit: Option<Duration>,
    budget: Budget<'static>,
    bar: OnceLock<Option<ProgressBar>>,
}

impl Watch {
    pub(crate) fn with_memory(self, memory: &MemoryArgs) -> Self {
        let bytes = memory.bytes();
        limits::set_memory(bytes);
        Self { budget: self.budget.memory(bytes), ..self }
    }

    pub(crate) fn memory(&self) -> usize {
        self.budget.meter().bytes_left()
    }

    /// Sets the time limit, unless a flag has.
    pub(crate) fn or_timeout(self, usual: Option<Duration>) -> Self {
        Self { limit: self.limit.or(usual), ..self }
    }

    /// Runs `request` within the limits, and then takes the progress line away.
    pub(crate) fn run<T>(&self, request: impl FnOnce(&Context<'_>) -> T) -> T {
        let tick = |steps| self.tick(steps);
        let tell = |notice| self.aside(|| report::notice(notice));
        let show_share = |share: f64| {
            if let Some(Some(bar)) = self.bar.get() {
                bar.set_message(format!(", {:.0}% done", 100.0 * share));
            }
        };
        let budget = self.budget.clone().watch(&tick).on_share_done(&show_share);
        let result = request(&Context::new(budget).on_notice(&tell));
        if let Some(Some(bar)) = self.bar.get() {
            bar.finish_and_clear();
        }
        result
    }

    /// Notes `steps` more positions, and says whether the search may go on.
    fn tick(&self, steps: u64) -> bool {
        let elapsed = self.started.elapsed();
        if elapsed > QUIET_START
            && let Some(bar) = self.bar.get_or_init(|| new_bar(elapsed))
        {
            bar.inc(steps);
        }
        self.limit.is_none_or(|limit| elapsed < limit)
    }

    /// Runs `print` with the progress line out of the way.
    pub(crate) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(Some(bar)) => bar.suspend(print),
            _ => print(),
        }
    }
}

fn new_bar(elapsed: Duration) -> Option<ProgressBar> {
    let style = ProgressStyle::with_template(
        "{spinner} searching: {human_pos} positions in {elapsed}{msg}",
    )
    .ok()?;
    let bar = || {
        ProgressBar::new_spinner()
            .with_style(style)
            .with_elapsed(elapsed)
            .with_finish(ProgressFinish::AndClear)
    };
    io::stderr().is_terminal().then(bar)
}
