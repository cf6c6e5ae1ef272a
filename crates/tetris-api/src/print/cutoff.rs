//! The time limit, as it bears on writing.
//!
//! Once time is up there is still something to write: that the search gave up, or the best set so
//! far. So a long list ends early and says so, and any other output fails only after a last share.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use serde::{Serialize, Serializer};
use tetris_search::{GaveUp, Meter};

/// The bytes that may follow the time limit. Even as a picture they take only some milliseconds.
const LAST_SHARE: usize = 1 << 20;

/// Tells a list that is made while it is written when to end. Its clones are the same.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cutoff(Arc<State>);

#[derive(Debug, Default)]
struct State {
    why: OnceLock<GaveUp>,
    has_cut: AtomicBool,
}

impl Cutoff {
    /// Whether a list may have one more item. If not, it counts as cut.
    pub(crate) fn allows_more(&self) -> bool {
        let is_late = self.0.why.get().is_some();
        if is_late {
            self.0.has_cut.store(true, Ordering::Relaxed);
        }
        !is_late
    }

    /// Why a list was cut, if one was.
    pub(crate) fn reason(&self) -> Option<GaveUp> {
        self.0.why.get().copied().filter(|_| self.0.has_cut.load(Ordering::Relaxed))
    }
}

/// The key `cut`, if a list was. It is to be flattened, after that list.
impl Serialize for Cutoff {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.reason().map(|why| ("cut", why.to_string())))
    }
}

/// A writer that looks at the budget with each write, so a buffer should stand before it.
pub(crate) struct Watched<'w> {
    out: &'w mut dyn Write,
    meter: Meter<'w>,
    pub(super) cutoff: Cutoff,
    late_bytes: usize,
}

impl<'w> Watched<'w> {
    pub(super) fn new(out: &'w mut dyn Write, meter: Meter<'w>) -> Self {
        Self { out, meter, cutoff: Cutoff::default(), late_bytes: 0 }
    }

    /// Counts work towards the output that is worth about so many bytes of it.
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), GaveUp> {
        match self.cutoff.0.why.get() {
            Some(&why) if self.late_bytes > LAST_SHARE => return Err(why),
            Some(_) => self.late_bytes += bytes,
            None => {
                if let Err(why) = self.meter.step(bytes) {
                    self.cutoff.0.why.get_or_init(|| why);
                }
            }
        }
        Ok(())
    }

    /// Why a write has failed, if the limit was the cause.
    pub(super) fn failure(&self) -> Option<GaveUp> {
        self.cutoff.0.why.get().copied().filter(|_| self.late_bytes > LAST_SHARE)
    }
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.spend(bytes.len()).map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
