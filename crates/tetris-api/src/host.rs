//! What the caller lends to a request.

use std::fmt;
use std::io::Write;
use std::time::Duration;

use tetris_search::Budget;

use crate::input::Input;
use crate::note::{Listener, Note};
use crate::print::Format;

pub(crate) type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// What the caller lends to one request: a budget, and streams for what is too long to hold.
///
/// By default a request has its own limits, all its text is in it, and its results and notes come
/// back in the [`Answer`](crate::Answer). Here both ends stream, so a game of any length takes a few MiB:
///
/// ```
/// use tetris_api::{Host, Input, Key, request, run};
///
/// let games = Input::new(Key::Moves, "my games", &b"I00,I04,O08\nO00\n"[..]);
/// let mut printed = Vec::new();
/// run(&request::Count::default().into(), Host::new().reading(games).writing_to(&mut printed))?;
/// assert_eq!(printed, b"1\n0\n");
/// # Ok::<(), tetris_api::Error>(())
/// ```
pub struct Host<'a> {
    pub(crate) budget: Budget<'a>,
    pub(crate) inputs: Vec<Input>,
    pub(crate) output: Option<&'a mut dyn Write>,
    pub(crate) usual_format: Format,
    pub(crate) has_colour: bool,
    pub(crate) listener: Option<Listener<'a>>,
    pub(crate) clock: Option<Clock<'a>>,
}

impl<'a> Host<'a> {
    /// A host that sets no limit and has no streams.
    pub fn new() -> Self {
        Self {
            budget: Budget::new().memory(usize::MAX),
            inputs: Vec::new(),
            output: None,
            usual_format: Format::Text,
            has_colour: false,
            listener: None,
            clock: None,
        }
    }

    /// Holds the work to `budget`. A request's `timeout` and `memory` can only tighten it.
    pub fn within(self, budget: Budget<'a>) -> Self {
        Self { budget, ..self }
    }

    /// Reads `input` after any text that the request has for the same key.
    pub fn reading(mut self, input: Input) -> Self {
        self.inputs.push(input);
        self
    }

    /// Writes each result as it comes, in the request's format, and keeps none in the answer.
    /// The writes are buffered, and flushed before any wait for input.
    pub fn writing_to(self, output: &'a mut dyn Write) -> Self {
        Self { output: Some(output), ..self }
    }

    /// Sets the format of a request which names none. By default it is text.
    pub fn preferring(self, usual_format: Format) -> Self {
        Self { usual_format, ..self }
    }

    /// Says whether boards that are written as text get a terminal's colour codes.
    pub fn in_colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// Calls `listener` with each note as it arises, and keeps none in the answer.
    pub fn on_note(self, listener: &'a (dyn Fn(Note) + Sync)) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// Times a `timeout` by `now`, the time since any fixed moment. In a browser, which gives
    /// WebAssembly no clock, a request with a time limit needs this.
    pub fn timed_by(self, now: &'a (dyn Fn() -> Duration + Sync)) -> Self {
        Self { clock: Some(now), ..self }
    }

    /// This host, ready to borrow things that do not live as long as those it has.
    pub(crate) fn shortened<'b>(self) -> Host<'b>
    where
        'a: 'b,
    {
        let Self { budget, inputs, output, usual_format, has_colour, listener, clock } = self;
        let output = output.map(|it| it as _);
        Host { budget, inputs, output, usual_format, has_colour, listener, clock }
    }
}

impl Default for Host<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Host<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host")
            .field("budget", &self.budget)
            .field("inputs", &self.inputs)
            .finish_non_exhaustive()
    }
}
