//! The options that bound a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::job::Allowance;
use crate::request::values::{Seconds, Spelt};

/// The time limit of a search that need never end.
const PATIENCE: Duration = Duration::from_secs(60);

const USUAL_MIB: u32 = 1024;

/// When to give up. Time and memory count the reading of the input too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// Give up after this long, with exit status 3
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    pub timeout: Option<Spelt<Seconds>>,
    /// The most threads to use [default: one a core]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = crate::flags::positive::<NonZeroUsize>))]
    pub threads: Option<NonZeroUsize>,
    /// Give up past this much memory, with exit status 3
    #[cfg_attr(feature = "clap", arg(long, value_name = "MIB", default_value_t = USUAL_MIB))]
    pub memory: u32,
}

/// The [`Limits`] of a search that has one thread.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct SerialLimits {
    /// Give up after this long, with exit status 3
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    pub timeout: Option<Spelt<Seconds>>,
    /// Give up past this much memory, with exit status 3
    #[cfg_attr(feature = "clap", arg(long, value_name = "MIB", default_value_t = USUAL_MIB))]
    pub memory: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { timeout: None, threads: None, memory: USUAL_MIB }
    }
}

impl Default for SerialLimits {
    fn default() -> Self {
        Self { timeout: None, memory: USUAL_MIB }
    }
}

impl Limits {
    pub(crate) fn allowance(&self) -> Allowance {
        Allowance { threads: self.threads, ..allowance(&self.timeout, self.memory) }
    }
}

impl SerialLimits {
    pub(crate) fn allowance(&self) -> Allowance {
        allowance(&self.timeout, self.memory)
    }

    /// For a search that need never end.
    pub(crate) fn patient_allowance(&self) -> Allowance {
        let given = self.allowance();
        Allowance { time_to_search: given.time_to_search.or(Some(PATIENCE)), ..given }
    }
}

fn allowance(timeout: &Option<Spelt<Seconds>>, mib: u32) -> Allowance {
    let timeout = timeout.as_ref().map(|seconds| seconds.value().0);
    let bytes = Some((mib as usize).saturating_mul(1 << 20));
    Allowance { bytes, threads: None, time_to_search: timeout, time_to_read: timeout }
}
