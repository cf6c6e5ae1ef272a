//! The flags that bound a search.

use std::num::NonZeroUsize;

use tetris_api::request::{Limits, Seconds, Spelt};

use super::values::parse_positive;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct TimeArgs {
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Spelt<Seconds>>,
    /// The most threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    threads: Option<NonZeroUsize>,
}

impl TimeArgs {
    pub(crate) fn options(&self) -> Limits {
        let mut limits = Limits::default();
        limits.timeout = self.timeout.clone();
        limits.threads = self.threads;
        limits
    }
}

// For a search whose memory can grow without end.
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct LimitArgs {
    #[command(flatten)]
    time: TimeArgs,
    /// Give up past this much memory, with exit status 3
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().memory, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl LimitArgs {
    pub(crate) fn options(&self) -> Limits {
        let mut limits = self.time.options();
        limits.memory = self.memory;
        limits
    }
}

/// For a command whose search has one thread. It still accepts the flag, but does not offer it.
pub(crate) fn hidden(flag: clap::Arg) -> clap::Arg {
    flag.hide(true)
}
