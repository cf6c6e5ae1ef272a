//! One call of the API: the files that it reads, and the printing of its answer.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use anyhow::Result;
use tetris_api::{Answer, Budget, Ending, Error, ErrorKind, Host, Input, Key, Request, run};

use crate::output::Output;
use crate::progress::Progress;
use crate::report;
use crate::source::{Source, Stream};
use crate::status::Status;

#[derive(Default)]
pub(crate) struct Call {
    inputs: Vec<Input>,
    /// Every file that the run reads or starts, so that none is also its output.
    read: Vec<Stream>,
    /// The texts that stand in the request.
    arguments: Vec<(Key, String)>,
    /// Each stream keeps a copy until it has been read.
    token: Arc<()>,
}

impl Call {
    /// Lends the files among `sources` to the call, and returns the arguments for the request.
    pub(crate) fn texts(
        &mut self,
        key: Key,
        sources: impl IntoIterator<Item = Source>,
    ) -> Vec<String> {
        self.texts_with(key, sources.into_iter().collect(), &|input| input)
    }

    /// As [`Call::texts`], for a key that holds one text.
    pub(crate) fn text(
        &mut self,
        key: Key,
        sources: impl IntoIterator<Item = Source>,
    ) -> Option<String> {
        self.texts(key, sources).pop()
    }

    /// As [`Call::texts`], where `describe` says more about each stream.
    pub(crate) fn texts_with(
        &mut self,
        key: Key,
        sources: Vec<Source>,
        describe: &dyn Fn(Input) -> Input,
    ) -> Vec<String> {
        let mut texts = Vec::new();
        for source in sources {
            match source {
                Source::Argument(text) => {
                    self.arguments.push((key, text.clone()));
                    texts.push(text);
                }
                Source::Stream(stream) => {
                    self.read.push(stream.clone());
                    self.inputs.push(describe(stream.into_input(key, Arc::clone(&self.token))));
                }
            }
        }
        texts
    }

    /// Notes a file that another program reads, or is.
    pub(crate) fn protect(&mut self, path: impl Into<PathBuf>) {
        self.read.push(Stream::File(path.into()));
    }

    /// Something that is alive for as long as any stream is unread.
    pub(crate) fn while_reading(&self) -> Weak<()> {
        Arc::downgrade(&self.token)
    }

    /// Runs the request, and prints its answer.
    pub(crate) fn answer(self, request: impl Into<Request>, output: Output) -> Result<Status> {
        let request = request.into();
        self.print(&|host| run(&request, host), output, Progress::hidden())
    }

    /// As [`Call::answer`], with a progress line if it takes long.
    pub(crate) fn search(self, request: impl Into<Request>, output: Output) -> Result<Status> {
        let request = request.into();
        self.print(&|host| run(&request, host), output, Progress::in_terminal())
    }

    pub(crate) fn print(
        self,
        run: &dyn Fn(Host<'_>) -> Result<Answer, Error>,
        mut output: Output,
        progress: Progress,
    ) -> Result<Status> {
        let Self { inputs, read, arguments, token } = self;
        drop(token);
        output.keep_apart_from(&read)?;
        let advise = |error: &Error| advice(error, &arguments);
        let on_note = |note| {
            progress.clear();
            report::api_note(&note, &advise);
        };
        let tick = |steps| {
            progress.add(steps);
            true
        };
        let show_share = |share| progress.show_share(share);
        let mut out = progress.cleared_by(&mut output.sink, output.is_terminal);
        let host = Host::new()
            .within(Budget::new().memory(usize::MAX).watch(&tick).on_share_done(&show_share))
            .writing_to(&mut out)
            .in_colour(output.has_colour)
            .on_note(&on_note);
        let result = run(inputs.into_iter().fold(host, Host::reading));
        drop(out);
        progress.clear();
        if let Err(error) = &result {
            return Ok(report::api_failure(error, advise(error)));
        }
        let ending = Ending::of(&result);
        output.finish(ending)?;
        Ok(ending.into())
    }
}

/// What an argument that made no sense may have been meant as: a file, or a command.
fn advice(error: &Error, arguments: &[(Key, String)]) -> Option<String> {
    let (key, index) = error.argument()?;
    let (_, text) = arguments.iter().filter(|(own, _)| *own == key).nth(index)?;
    let flag = match key {
        Key::Board => "--board-file",
        Key::Setup => "--setup-file",
        Key::Shape => "--shape-file",
        _ => "-f",
    };
    if let Some(path) = [text, text.split(' ').next()?].iter().find(|it| Path::new(it).is_file()) {
        return Some(format!("{path} is a file: read it with {flag} {path}"));
    }
    let starts_with_word = text.bytes().take_while(u8::is_ascii_lowercase).count() >= 3;
    (key == Key::Moves && error.kind() == ErrorKind::Syntax && starts_with_word)
        .then(|| "a command comes before any flags; tetris --help lists the commands".to_owned())
}
