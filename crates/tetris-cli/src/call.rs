//! One call of the API: the files that it reads, and the printing of its answer.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use anyhow::{Result, ensure};
use clap::ArgMatches;
use tetris_api::{Answer, Budget, Error, ErrorKind, Format, Host, Input, Key, Status};

use crate::exit::Exit;
use crate::output::Output;
use crate::progress::Progress;
use crate::report;
use crate::source::Stream;

/// The commands that do not search, or that print as they go.
const WITHOUT_PROGRESS: [&str; 10] =
    ["count", "show", "shapes", "cases", "verify", "queues", "forms", "judge", "referee", "duel"];

pub(crate) struct Call {
    output: Output,
    progress: Progress,
    inputs: Vec<Input>,
    /// Every file that the run may read or start, so that none is also its output.
    read: Vec<Stream>,
    /// Each stream keeps a copy until it has been read.
    token: Arc<()>,
}

impl Call {
    /// Opens the output that the flags of `command` ask for.
    pub(crate) fn new(command: &str, flags: &ArgMatches) -> Result<Self> {
        let is_search = !WITHOUT_PROGRESS.contains(&command);
        Ok(Self {
            output: Output::for_flags(command, flags)?,
            progress: if is_search { Progress::in_terminal() } else { Progress::hidden() },
            inputs: Vec::new(),
            read: Vec::new(),
            token: Arc::default(),
        })
    }

    /// A stream as the text of `key`, to [lend](Call::lend).
    pub(crate) fn input(&mut self, key: Key, stream: Stream) -> Input {
        self.read.push(stream.clone());
        stream.into_input(key, Arc::clone(&self.token))
    }

    pub(crate) fn lend(&mut self, input: Input) {
        self.inputs.push(input);
    }

    /// Notes a file that another program reads, or is.
    pub(crate) fn protect(&mut self, path: impl Into<PathBuf>) {
        self.read.push(Stream::File(path.into()));
    }

    /// Opens a second output, which may be neither the first nor any input so far.
    pub(crate) fn open_beside(&mut self, path: &Path) -> Result<Output> {
        let output = Output::open(Some(path), Format::Text)?;
        output.keep_apart_from(&self.read)?;
        ensure!(!output.is_for_the_same_file(&self.output), "the two outputs need a file each");
        self.protect(path);
        Ok(output)
    }

    /// Something that is alive for as long as any stream is unread.
    pub(crate) fn while_reading(&self) -> Weak<()> {
        Arc::downgrade(&self.token)
    }

    /// Runs the request, and prints its answer.
    pub(crate) fn print(self, run: &dyn Fn(Host<'_>) -> Result<Answer, Error>) -> Result<Exit> {
        let Self { mut output, progress, inputs, read, token } = self;
        drop(token);
        output.keep_apart_from(&read)?;
        let on_note = |note| {
            progress.clear();
            report::api_note(&note, &advice);
        };
        let tick = |steps| {
            progress.add(steps);
            true
        };
        let show_share = |share| progress.set_share_done(share);
        let show_best = |rate| progress.set_best_rate(rate);
        let mut out = progress.cleared_by(&mut output.sink, output.is_terminal);
        let host = Host::new()
            .within(
                Budget::new()
                    .memory(usize::MAX)
                    .watch(&tick)
                    .on_share_done(&show_share)
                    .on_best_rate(&show_best),
            )
            .writing_to(&mut out)
            .preferring(output.format)
            .in_colour(output.has_colour)
            .on_note(&on_note);
        let result = run(inputs.into_iter().fold(host, Host::reading));
        drop(out);
        progress.clear();
        if let Err(error) = &result {
            return Ok(report::api_failure(error, advice(error)));
        }
        let status = Status::of(&result);
        output.finish(status)?;
        Ok(status.into())
    }
}

/// What an argument that made no sense may have been meant as: a file, or a command.
fn advice(error: &Error) -> Option<String> {
    let (key, text) = error.argument()?;
    let flag = match key {
        Key::Board => "--board-file",
        Key::Setup => "--setup-file",
        Key::Shape => "--shape-file",
        Key::Keep => return None,
        _ => "-f",
    };
    if let Some(path) = [text, text.split(' ').next()?].iter().find(|it| Path::new(it).is_file()) {
        return Some(format!("{path} is a file: read it with {flag} {path}"));
    }
    let starts_with_word = text.bytes().take_while(u8::is_ascii_lowercase).count() >= 3;
    (key == Key::Moves && error.kind() == ErrorKind::Syntax && starts_with_word)
        .then(|| "a command comes before any flags; tetris --help lists the commands".to_owned())
}
