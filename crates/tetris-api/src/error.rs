//! Why a request has no answer, where in its text, and what would be right.

use std::error::Error as StdError;
use std::fmt::{self, Display};
use std::io;

use serde::ser::{Serialize, SerializeMap, Serializer};
use tetris_judge::RunError;
use tetris_notation::Excerpt;
use tetris_render::RenderError;
use tetris_search::GaveUp;

use crate::key::Key;
use crate::report::Status;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

type Cause = Box<dyn StdError + Send + Sync>;

/// Why a request has no answer. Its messages write an option as its flag, such as `--one-game`.
///
/// As JSON it has `error`, and where they are known `key`, `line`, `column`, `length`, `help` and
/// `hint`.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    origin: Option<Origin>,
    excerpt: Option<Excerpt>,
    help: Option<String>,
    hint: Option<&'static str>,
}

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A text is not written as it must be.
    Syntax,
    /// The request asks for what cannot be done, or reading or writing failed.
    Refused,
    /// A limit stopped the work before there was a question to answer. It is no "no".
    GaveUp,
    /// Another program was stopped on request.
    Cancelled,
    /// Whoever read the output has left.
    ClosedPipe,
}

/// Which text of a request something is about.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) key: Key,
    /// What messages call it.
    pub(crate) name: String,
    /// Its start, if it stands in the request itself.
    pub(crate) argument: Option<String>,
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The name of the text at fault, and the place in it.
    pub fn place(&self) -> Option<(&str, &Excerpt)> {
        Some((&self.0.origin.as_ref()?.name, self.0.excerpt.as_ref()?))
    }

    /// If the text at fault stands in the request itself, its key and its first few thousand bytes.
    pub fn argument(&self) -> Option<(Key, &str)> {
        let origin = self.0.origin.as_ref()?;
        Some((origin.key, origin.argument.as_deref()?))
    }

    /// What the text would have to say.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// An option or another command that would get past it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint
    }

    pub(crate) fn status(&self) -> Status {
        if self.kind() == ErrorKind::GaveUp { Status::GaveUp } else { Status::Error }
    }

    pub(crate) fn new(message: impl Display) -> Self {
        Self::with_message(message.to_string())
    }

    fn with_message(message: String) -> Self {
        Self(Box::new(Details {
            kind: ErrorKind::Refused,
            message,
            origin: None,
            excerpt: None,
            help: None,
            hint: None,
        }))
    }

    /// The message is that of `cause`, and then of each cause behind it.
    pub(crate) fn caused_by(cause: Cause) -> Self {
        let first: &(dyn StdError + 'static) = &*cause;
        let chain = Vec::from_iter(std::iter::successors(Some(first), |&it| it.source()));
        let messages = Vec::from_iter(chain.iter().map(ToString::to_string));
        let mut error = Self::with_message(messages.join(": "));
        if chain.into_iter().any(is_closed_pipe) {
            error.0.kind = ErrorKind::ClosedPipe;
        }
        error
    }

    /// A limit has stopped work that is no search.
    pub(crate) fn gave_up_while(why: GaveUp, doing: &str) -> Self {
        let mut error = Self::from(why);
        error.0.message += &format!(", while {doing}");
        error
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Starts the message with what it is about.
    pub(crate) fn about(mut self, subject: impl Display) -> Self {
        self.0.message = format!("{subject}: {}", self.0.message);
        self
    }

    pub(crate) fn in_text(mut self, origin: &Origin) -> Self {
        self.0.origin = Some(origin.clone());
        self
    }

    pub(crate) fn at(mut self, origin: &Origin, excerpt: Excerpt) -> Self {
        self.0.excerpt = Some(excerpt);
        self.in_text(origin)
    }

    pub(crate) fn with_help(mut self, help: Option<String>) -> Self {
        self.0.help = help;
        self
    }

    pub(crate) fn with_hint(mut self, hint: Option<&'static str>) -> Self {
        self.0.hint = hint;
        self
    }
}

fn is_closed_pipe(cause: &(dyn StdError + 'static)) -> bool {
    let io = match cause.downcast_ref() {
        Some(RenderError::Io(error)) => Some(error),
        _ => cause.downcast_ref::<io::Error>(),
    };
    io.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Refuses the request with this message, unless `is_allowed`.
pub(crate) fn ensure(is_allowed: bool, message: &str) -> Result<()> {
    if is_allowed { Ok(()) } else { Err(Error::new(message)) }
}

/// Makes an [`Error`] of another crate's, as in `.map_err(refused)`.
pub fn refused(cause: impl Into<Box<dyn StdError + Send + Sync>>) -> Error {
    Error::caused_by(cause.into())
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        refused(error)
    }
}

impl From<GaveUp> for Error {
    fn from(why: GaveUp) -> Self {
        refused(why).of_kind(ErrorKind::GaveUp)
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Cancelled => refused(error).of_kind(ErrorKind::Cancelled),
            RunError::Start(_, ref cause) if cause.kind() == io::ErrorKind::ArgumentListTooLong => {
                refused(error).with_hint(Some(
                    "a game is too long for {}; without that, it comes on standard input",
                ))
            }
            _ => refused(error),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl StdError for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("error", &self.0.message)?;
        if let Some(origin) = &self.0.origin {
            object.serialize_entry("key", &origin.key.to_string())?;
        }
        if let Some(place) = &self.0.excerpt {
            let length = place.text[place.marked.clone()].chars().count() as u64;
            object.serialize_entry("line", &place.line)?;
            object.serialize_entry("column", &place.column)?;
            object.serialize_entry("length", &length)?;
        }
        for (key, advice) in [("help", self.help()), ("hint", self.hint())] {
            if let Some(advice) = advice {
                object.serialize_entry(key, advice)?;
            }
        }
        object.end()
    }
}
