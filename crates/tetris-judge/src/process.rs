//! Someone else's program, running: started with no shell, heard within limits, and never left behind.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use tetris_search::Cancel;
use thiserror::Error;

/// The most bytes in one line that a program prints.
const LONGEST_LINE: usize = 1 << 20;
/// So many of the last bytes of its standard error are kept.
const ERROR_BYTES: usize = 600;
/// How often a wait looks whether the program has ended or the work is cancelled.
const POLL: Duration = Duration::from_millis(20);

/// A program to run, and its limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The program, and then its arguments.
    pub command: Vec<OsString>,
    /// The longest that it may take for one run, or as a bot for one answer.
    pub time_limit: Duration,
    /// Stops it, and whatever it has started.
    pub cancel: Cancel,
    /// Hears each line to and from it, while it is a bot.
    pub listener: Option<Arc<dyn Listener>>,
}

/// The way that a line takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipe {
    /// To the bot.
    Input,
    /// From the bot.
    Output,
    /// From the bot's standard error.
    Errors,
}

/// Follows the talk with bots. Games may run side by side, so `bot` says whose line it is.
pub trait Listener: fmt::Debug + Send + Sync {
    /// The line has no line end, and is as the bot wrote it: it may have control characters.
    fn hear(&self, bot: &str, pipe: Pipe, line: &str);
}

/// A listener, with the name of one bot.
#[derive(Clone, Default)]
struct Tap(Option<(Arc<dyn Listener>, String)>);

impl Tap {
    fn pass(&self, pipe: Pipe, line: &str) {
        if let Some((listener, bot)) = &self.0 {
            listener.hear(bot, pipe, line.trim_end_matches(['\r', '\n']));
        }
    }
}

/// Why a program could not be tried at all.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum RunError {
    /// The system would not start it.
    #[error("cannot start {0:?}: {1}")]
    Start(OsString, io::Error),
    /// The work was cancelled.
    #[error("was cancelled")]
    Cancelled,
}

/// What came of waiting for a line.
pub(crate) enum Heard {
    Line(String),
    End,
    TimeUp,
    LongLine,
}

impl Program {
    /// The program with a time limit of 10 seconds.
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let command = command.into_iter().map(Into::into).collect();
        Self { command, time_limit: Duration::from_secs(10), cancel: Cancel::new(), listener: None }
    }

    pub(crate) fn deadline(&self) -> Instant {
        deadline_in(self.time_limit)
    }

    /// Starts it, with `blank` in place of each argument `{}`.
    pub(crate) fn start(&self, blank: Option<&str>) -> Result<Running, RunError> {
        self.spawn(blank, Tap::default())
    }

    /// Starts it as the bot that its listener knows by this name.
    pub(crate) fn start_as(&self, bot: String) -> Result<Running, RunError> {
        self.spawn(None, Tap(self.listener.clone().map(|listener| (listener, bot))))
    }

    fn spawn(&self, blank: Option<&str>, tap: Tap) -> Result<Running, RunError> {
        let name = self.command.first().cloned().unwrap_or_default();
        let mut command = Command::new(&name);
        for argument in self.command.iter().skip(1) {
            command.arg(
                blank.filter(|_| argument == "{}").map_or(argument.as_os_str(), AsRef::as_ref),
            );
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, whatever it starts can be stopped with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn().map_err(|error| RunError::Start(name, error))?;
        Ok(Running::new(child, self.cancel.clone(), tap))
    }
}

pub(crate) fn deadline_in(time: Duration) -> Instant {
    // A limit of more than a year is as good as none, and cannot overflow.
    Instant::now() + time.min(Duration::from_secs(1 << 25))
}

/// A thread serves each pipe, so that none can fill up and block the program or the judge.
pub(crate) struct Running {
    child: Child,
    cancel: Cancel,
    tap: Tap,
    input: Option<Sender<String>>,
    output: Receiver<Heard>,
    errors: Arc<Mutex<Vec<u8>>>,
    /// Hears of the end of standard error.
    errors_end: Receiver<Heard>,
}

impl Running {
    fn new(mut child: Child, cancel: Cancel, tap: Tap) -> Self {
        let (input, to_write) = channel::<String>();
        if let Some(mut stdin) = child.stdin.take() {
            // A program need not read its input, so a failed write only ends the writing.
            thread::spawn(move || {
                to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))
            });
        }
        let (heard, output) = sync_channel(16);
        if let Some(stdout) = child.stdout.take() {
            let mut stdout = BufReader::new(stdout);
            thread::spawn(move || {
                while read_line(&mut stdout).is_some_and(|line| heard.send(line).is_ok()) {}
            });
        }
        let errors = Arc::new(Mutex::new(Vec::new()));
        let (ended, errors_end) = sync_channel(1);
        if let Some(stderr) = child.stderr.take() {
            let errors = Arc::clone(&errors);
            let tap = tap.clone();
            thread::spawn(move || {
                keep_last_bytes(BufReader::new(stderr), &errors, &tap);
                ended.send(Heard::End)
            });
        }
        Self { child, cancel, tap, input: Some(input), output, errors, errors_end }
    }

    pub(crate) fn send(&self, text: String) {
        self.tap.pass(Pipe::Input, &text);
        // If it no longer reads, that shows in what it fails to say.
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    pub(crate) fn hear(&mut self, deadline: Instant) -> Result<Heard, RunError> {
        while let Some(wait) = self.next_wait(deadline)? {
            match self.output.recv_timeout(wait) {
                Ok(heard) => {
                    if let Heard::Line(line) = &heard {
                        self.tap.pass(Pipe::Output, line);
                    }
                    return Ok(heard);
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(Heard::End),
                // What it started may hold its output open.
                Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(Some(_))) => {
                    self.stop()
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Ok(Heard::TimeUp)
    }

    /// How it ended, unless it is still running at the deadline.
    pub(crate) fn wait(&mut self, deadline: Instant) -> Result<Option<ExitStatus>, RunError> {
        let mut pause = Duration::from_micros(50);
        while let Some(wait) = self.next_wait(deadline)? {
            if let Ok(Some(status)) = self.child.try_wait() {
                return Ok(Some(status));
            }
            thread::sleep(pause.min(wait));
            pause = POLL.min(2 * pause);
        }
        Ok(None)
    }

    /// Lets it run for a while.
    pub(crate) fn let_run(&self, until: Instant) -> Result<(), RunError> {
        while let Some(wait) = self.next_wait(until)? {
            thread::sleep(wait);
        }
        Ok(())
    }

    /// Stops it, and returns the end of what it wrote to standard error.
    pub(crate) fn last_errors(&mut self) -> String {
        self.stop();
        let _ = self.errors_end.recv_timeout(10 * POLL);
        self.errors
            .lock()
            .map_or_else(|_| String::new(), |it| String::from_utf8_lossy(&it).trim().to_owned())
    }

    fn next_wait(&self, deadline: Instant) -> Result<Option<Duration>, RunError> {
        if self.cancel.is_cancelled() {
            return Err(RunError::Cancelled);
        }
        Ok(deadline.checked_duration_since(Instant::now()).map(|left| left.min(POLL)))
    }

    /// It may have ended already, so a failure here means nothing.
    fn stop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop();
        let _ = self.child.wait();
    }
}

fn read_line(output: &mut impl BufRead) -> Option<Heard> {
    let mut line = Vec::new();
    match output.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line).ok()? {
        0 => None,
        1..=LONGEST_LINE => Some(Heard::Line(String::from_utf8_lossy(&line).into_owned())),
        _ => Some(Heard::LongLine),
    }
}

fn keep_last_bytes(mut errors: impl BufRead, kept: &Mutex<Vec<u8>>, tap: &Tap) {
    let mut line = Vec::new();
    while let Ok(1..) = (&mut errors).take(LONGEST_LINE as u64).read_until(b'\n', &mut line) {
        tap.pass(Pipe::Errors, &String::from_utf8_lossy(&line));
        let Ok(mut kept) = kept.lock() else { return };
        kept.append(&mut line);
        let surplus = kept.len().saturating_sub(ERROR_BYTES);
        kept.drain(..surplus);
    }
}

/// The start of a program's text, safe to print on one line.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let start = tetris_notation::printable(&String::from_iter(text.trim().chars().take(SHOWN)));
    format!("\"{start}{}\"", if text.trim().chars().count() > SHOWN { "..." } else { "" })
}

/// The end of a program's standard error, indented and safe to print.
pub(crate) fn last_words(errors: &str) -> String {
    let lines = errors.lines().map(tetris_notation::printable);
    lines.map(|line| format!("\n  {line}")).collect()
}
