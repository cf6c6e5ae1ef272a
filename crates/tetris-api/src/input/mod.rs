//! The texts that a request reads, whether they stand in it or stream from its host.

mod parts;
mod source;
mod stream;
mod timed;

use std::borrow::Cow;
use std::time::{Duration, Instant};

pub(crate) use parts::Parts;
pub(crate) use source::{Document, Source, cannot_read};
pub(crate) use stream::Habits;
pub use stream::Input;

use self::source::Reading;
use crate::error::{Error, Result};
use crate::key::Key;

/// Even a timeout of 0 waits this long for input, so that each question gets its own answer.
const LEAST_WAIT: Duration = Duration::from_millis(250);

/// The host's streams that are still unread.
pub(crate) struct Inputs {
    streams: Vec<Input>,
    reading: Reading,
}

impl Inputs {
    pub(crate) fn new(streams: Vec<Input>, timeout: Option<Duration>, memory: usize) -> Self {
        let timeout = timeout.filter(|_| !streams.is_empty());
        let deadline = timeout.and_then(|it| Instant::now().checked_add(it.max(LEAST_WAIT)));
        Self { streams, reading: Reading::new(deadline, memory) }
    }

    /// The request's own `texts` for a key, and then the host's streams for it.
    pub(crate) fn all<'r>(&mut self, key: Key, texts: &'r [String]) -> Vec<Source<'r>> {
        let reading = self.reading;
        let has_fallback = self.streams.iter().any(|it| it.key == key && it.habits.is_fallback);
        let own = match (texts, key.between_words()) {
            ([dash], _) if dash == "-" && has_fallback => Vec::new(),
            ([_, _, ..], Some(between)) => vec![Cow::Owned(texts.join(between))],
            _ => texts.iter().map(Cow::from).collect(),
        };
        let has_text = self.has(key, &[]) || !own.is_empty();
        let is_wanted = |it: &mut Input| it.key == key && !(it.habits.is_fallback && has_text);
        let streams = self.streams.extract_if(.., is_wanted).map(|it| Source::stream(it, reading));
        own.into_iter().map(|text| Source::argument(key, text, reading)).chain(streams).collect()
    }

    /// As [`Inputs::all`], where there must be some.
    pub(crate) fn some<'r>(&mut self, key: Key, texts: &'r [String]) -> Result<Vec<Source<'r>>> {
        let sources = self.all(key, texts);
        if sources.is_empty() { Err(missing(key)) } else { Ok(sources) }
    }

    /// The one text for a key, if there is any.
    pub(crate) fn optional<'r>(
        &mut self,
        key: Key,
        texts: &'r [String],
    ) -> Result<Option<Source<'r>>> {
        let mut sources = self.all(key, texts);
        match sources.len() {
            0 | 1 => Ok(sources.pop()),
            count => Err(Error::new(format_args!("there are {count} texts for {key}; give one"))),
        }
    }

    /// The one text for a key.
    pub(crate) fn one<'r>(&mut self, key: Key, texts: &'r [String]) -> Result<Source<'r>> {
        self.optional(key, texts)?.ok_or_else(|| missing(key))
    }

    /// A text that stands in for one that was not given.
    pub(crate) fn literal(&self, key: Key, text: &'static str) -> Source<'static> {
        Source::argument(key, text.into(), self.reading)
    }

    /// Whether the request or the host has any text for a key, other than a fallback.
    pub(crate) fn has(&self, key: Key, texts: &[String]) -> bool {
        !texts.is_empty() || self.streams.iter().any(|it| it.key == key && !it.habits.is_fallback)
    }

    /// A stream that the request had no use for must not pass in silence.
    pub(crate) fn finish(self) -> Result<()> {
        let unread = self.streams.iter().find(|stream| !stream.habits.is_fallback);
        let Some(Input { key, name, .. }) = unread else { return Ok(()) };
        Err(Error::new(format_args!("{name} was not read, since this request takes no {key}")))
    }
}

pub(crate) fn missing(key: Key) -> Error {
    Error::new(format_args!("this request needs the key {key}"))
}
