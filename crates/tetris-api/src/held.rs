//! Output that is held in memory, within a budget.

use std::io::{self, Write};

use tetris_search::{Budget, GaveUp, Meter};

use crate::error::{Error, Result};

/// The most bytes of an answer that is held whole.
const LONGEST_REPLY: usize = 256 << 20;

/// Drawing and listing know no budget, but stop when a write fails.
pub(crate) struct Held<'a> {
    pub(crate) bytes: Vec<u8>,
    meter: Meter<'a>,
    gave_up: Option<GaveUp>,
}

impl<'a> Held<'a> {
    pub(crate) fn new(budget: &Budget<'a>) -> Self {
        let bytes = budget.meter().bytes_left().min(LONGEST_REPLY);
        Self { bytes: Vec::new(), meter: budget.clone().memory(bytes).meter(), gave_up: None }
    }

    /// `result`, unless it is only the failed write that a limit caused.
    pub(crate) fn explain<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.gave_up.map_or(error, Error::from))
    }
}

impl Write for Held<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let allowed = self.meter.step(bytes.len()).and_then(|()| self.meter.take(bytes.len()));
        self.gave_up = self.gave_up.or(allowed.err());
        self.gave_up.map_or(Ok(()), |why| Err(io::Error::other(why)))?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
