//! The progress line of a long search.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Quicker work shows no line, which would only flicker.
const QUIET_START: Duration = Duration::from_millis(500);
const TEMPLATE: &str = "{spinner} searching: {human_pos} positions in {elapsed}{msg}";

/// It is `None` if nothing is ever shown.
pub(crate) struct Progress(Option<Mutex<Line>>);

struct Line {
    started: Instant,
    /// When anything else was last printed.
    cleared: Instant,
    positions: u64,
    share_done: Option<f64>,
    best_rate: Option<f64>,
    bar: Option<ProgressBar>,
}

impl Line {
    fn show(&self) {
        let Some(bar) = &self.bar else { return };
        let done = self.share_done.map(|share| format!(", {:.0}% done", 100.0 * share));
        let best = self.best_rate.map(|rate| format!(", best so far {:.2}%", 100.0 * rate));
        bar.set_message(String::from_iter([done, best].into_iter().flatten()));
        bar.set_position(self.positions);
    }
}

impl Progress {
    pub(crate) fn hidden() -> Self {
        Self(None)
    }

    /// Starts the clock of a line that is shown if standard error is a terminal.
    pub(crate) fn in_terminal() -> Self {
        let started = Instant::now();
        let line = Line {
            started,
            cleared: started,
            positions: 0,
            share_done: None,
            best_rate: None,
            bar: None,
        };
        Self(io::stderr().is_terminal().then(|| Mutex::new(line)))
    }

    fn with_line(&self, change: impl FnOnce(&mut Line)) {
        if let Some(Ok(mut line)) = self.0.as_ref().map(Mutex::lock) {
            change(&mut line);
        }
    }

    pub(crate) fn add(&self, positions: u64) {
        self.with_line(|line| {
            line.positions += positions;
            if line.bar.is_none() && line.cleared.elapsed() > QUIET_START {
                line.bar = new_bar(line.started.elapsed());
            }
            line.show();
        });
    }

    pub(crate) fn set_share_done(&self, share: f64) {
        self.with_line(|line| line.share_done = Some(share));
    }

    pub(crate) fn set_best_rate(&self, rate: f64) {
        self.with_line(|line| line.best_rate = Some(rate));
    }

    /// Takes the line out of the way of other text. It comes back if the search goes on in silence.
    pub(crate) fn clear(&self) {
        self.with_line(|line| {
            line.cleared = Instant::now();
            line.bar.take().iter().for_each(ProgressBar::finish_and_clear);
        });
    }

    /// `out`, which clears the line before each write if they share a terminal.
    pub(crate) fn cleared_by<'a>(
        &'a self,
        out: &'a mut dyn Write,
        is_terminal: bool,
    ) -> impl Write {
        Clearing { progress: is_terminal.then_some(self), out }
    }
}

fn new_bar(elapsed: Duration) -> Option<ProgressBar> {
    let style = ProgressStyle::with_template(TEMPLATE).ok()?;
    Some(ProgressBar::new_spinner().with_style(style).with_elapsed(elapsed))
}

struct Clearing<'a> {
    progress: Option<&'a Progress>,
    out: &'a mut dyn Write,
}

impl Write for Clearing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.progress.inspect(|progress| progress.clear());
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
