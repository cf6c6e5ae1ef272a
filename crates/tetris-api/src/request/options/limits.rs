//! The options that bound a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::job::Allowance;
use crate::request::values::{Seconds, Spelt};

/// The time limit of a search that need never end.
const PATIENCE: Duration = Duration::from_secs(60);

/// When to give up. Time and memory count the reading of the input too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// The most seconds. There is no limit by default, but 60 for a search that need never end.
    pub timeout: Option<Spelt<Seconds>>,
    /// The most threads. The default is one a core.
    pub threads: Option<NonZeroUsize>,
    /// The most MiB. The default is 1024.
    pub memory: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { timeout: None, threads: None, memory: 1024 }
    }
}

impl Limits {
    pub(crate) fn allowance(&self) -> Allowance {
        let timeout = self.timeout.as_ref().map(|seconds| seconds.value().0);
        Allowance {
            bytes: Some((self.memory as usize).saturating_mul(1 << 20)),
            threads: self.threads,
            time_to_search: timeout,
            time_to_read: timeout,
        }
    }

    /// For a search that need never end.
    pub(crate) fn patient_allowance(&self) -> Allowance {
        let given = self.allowance();
        Allowance { time_to_search: given.time_to_search.or(Some(PATIENCE)), ..given }
    }
}
