//! What bots say beside their moves: their standard error, and the log of `--log`.

use std::fmt;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tetris_api::programs::{Listener, Pipe};
use tetris_api::{Status, printable};

use crate::output::Output;
use crate::report;

struct Log {
    output: Output,
    /// The first failure to write. It is `None` until there has been a line.
    written: Option<std::io::Result<()>>,
}

pub(crate) struct Overhearing(Mutex<Option<Log>>);

impl Overhearing {
    pub(crate) fn new(log: Option<Output>) -> Self {
        Self(Mutex::new(log.map(|output| Log { output, written: None })))
    }

    fn log(&self) -> MutexGuard<'_, Option<Log>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Puts the log in place, however the games went, unless no bot was ever started.
    pub(crate) fn finish(&self) -> Result<()> {
        let Some(Log { output, written: Some(written) }) = self.log().take() else { return Ok(()) };
        written.context("cannot write the log")?;
        output.finish(Status::Done)
    }
}

impl Listener for Overhearing {
    fn hear(&self, bot: &str, pipe: Pipe, line: &str) {
        let mark = match pipe {
            Pipe::Input => "<-",
            Pipe::Output => "->",
            Pipe::Errors => return report::from_bot(bot, line),
        };
        if let Some(Log { output, written: written @ (None | Some(Ok(()))) }) = &mut *self.log() {
            let entry = format!("{bot} {mark} {}\n", printable(line));
            *written = Some(output.sink.write_all(entry.as_bytes()));
        }
    }
}

impl fmt::Debug for Overhearing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Overhearing")
    }
}
