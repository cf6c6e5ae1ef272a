//! Timing this build and an earlier one in turns.

use std::cell::Cell;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

/// More than this many times the earlier build's time is marked.
const TOLERANCE: f64 = 1.1;
const LEAST_TURNS: usize = 3;
const MOST_TURNS: usize = 101;
/// After the least turns, no more are started once they have taken this many seconds.
const PATIENCE: f64 = 6.0;
/// A busy host can slow every run of one build for that long. So a row that looks slower gets this
/// many rounds of turns more, all of them, and is judged by all its runs.
const ROUNDS_TO_CONFIRM: usize = 5;

pub(crate) struct Earlier {
    binary: PathBuf,
    slower_rows: Cell<usize>,
}

impl Earlier {
    pub(crate) fn new(binary: PathBuf) -> Self {
        Self { binary, slower_rows: Cell::new(0) }
    }

    /// Prints how `ours` compares with the same command of the earlier build. `time` runs one.
    ///
    /// Each build's quickest run counts, since other work on the machine only ever adds time.
    pub(crate) fn compare(
        &self,
        ours: &mut Command,
        time: impl Fn(&mut Command) -> Result<f64>,
    ) -> Result<()> {
        let mut theirs = Command::new(&self.binary);
        theirs.args(ours.get_args());
        let words = Vec::from_iter(ours.get_args().map(|word| word.to_string_lossy()));
        let short =
            |word: &str| format!("{:.24}", word.rsplit("bench-data/").next().unwrap_or(word));
        let name = Vec::from_iter(words.iter().map(|word| short(word))).join(" ");

        let mut before = f64::INFINITY;
        let mut now = f64::INFINITY;
        for round in 0..=ROUNDS_TO_CONFIRM {
            let began = Instant::now();
            for turn in 0..MOST_TURNS {
                if turn >= LEAST_TURNS && began.elapsed().as_secs_f64() > PATIENCE {
                    break;
                }
                let Ok(seconds) = time(&mut theirs) else {
                    println!("    the earlier build cannot do {name:.70}");
                    return Ok(());
                };
                before = before.min(seconds);
                now = now.min(time(ours)?);
            }
            if round == 0 && now <= TOLERANCE * before {
                break;
            }
        }
        let is_slower = now > TOLERANCE * before;
        self.slower_rows.set(self.slower_rows.get() + usize::from(is_slower));
        let mark = if is_slower { "  SLOWER" } else { "" };
        println!("    {:.2} of the earlier time for {name:.70}{mark}", now / before);
        Ok(())
    }

    pub(crate) fn conclude(&self) -> Result<()> {
        let rows = self.slower_rows.get();
        ensure!(rows == 0, "{rows} rows are over a tenth slower than in the earlier build");
        println!("\nno row is over a tenth slower than in the earlier build");
        Ok(())
    }
}
