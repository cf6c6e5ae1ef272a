//! What all results have in common.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_search::GaveUp;

/// How a request came out. Of several, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It is done, or the answer is yes.
    Done,
    /// The answer is a proved no.
    No,
    /// A limit stopped the work first.
    GaveUp,
    /// The request was refused, or some of its input was passed over as bad.
    Error,
}

/// A result. It displays as text with no line break at its end, and serialises as one JSON object.
pub(crate) trait Report: Serialize + Display {
    /// How the request came out.
    fn status(&self) -> Status {
        Status::Done
    }
}

/// An answer with its reason, in place of the thing that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Conclusion {
    answer: &'static str,
    reason: String,
    #[serde(skip)]
    heading: &'static str,
    #[serde(skip)]
    status: Status,
}

impl Conclusion {
    pub(crate) fn new(status: Status, reason: impl Display) -> Self {
        let answer = answer_for(status);
        Self { answer, reason: reason.to_string(), heading: answer, status }
    }

    pub(crate) fn no(reason: impl Display) -> Self {
        Self::new(Status::No, reason)
    }

    /// The conclusion of work that a limit stopped.
    pub(crate) fn gave_up(reason: impl Display) -> Self {
        Self::new(Status::GaveUp, reason)
    }

    /// Starts the text with another word than the answer.
    pub(crate) fn headed(self, heading: &'static str) -> Self {
        Self { heading, ..self }
    }

    pub(crate) fn reason(&self) -> &str {
        &self.reason
    }
}

pub(crate) fn answer_for(status: Status) -> &'static str {
    match status {
        Status::Done => "yes",
        Status::No => "no",
        Status::GaveUp | Status::Error => "unknown",
    }
}

impl Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.heading, self.reason)
    }
}

impl From<GaveUp> for Conclusion {
    fn from(why: GaveUp) -> Self {
        Self::gave_up(why)
    }
}

/// The status of a result that may be only the best so far.
pub(crate) fn status_unless(gave_up: Option<GaveUp>) -> Status {
    if gave_up.is_some() { Status::GaveUp } else { Status::Done }
}

impl Report for Conclusion {
    fn status(&self) -> Status {
        self.status
    }
}

/// How many there are of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Count {
    /// The number.
    pub count: u64,
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)
    }
}

impl Report for Count {}

/// A result, which in JSON has the rules that it was found by.
#[derive(Serialize)]
pub(crate) struct Ruled<T> {
    #[serde(flatten)]
    pub(crate) result: T,
    pub(crate) rules: String,
}

impl<T> Ruled<T> {
    pub(crate) fn new(result: T, rules: &str) -> Self {
        Self { result, rules: rules.to_owned() }
    }
}

impl<T: Display> Display for Ruled<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.result.fmt(f)
    }
}

impl<T: Report> Report for Ruled<T> {
    fn status(&self) -> Status {
        self.result.status()
    }
}

impl<T: Report> Report for &T {
    fn status(&self) -> Status {
        T::status(self)
    }
}
