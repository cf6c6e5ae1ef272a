//! What all results have in common.

use std::fmt::{self, Display};

use serde::Serialize;

/// How a request came out. Of several, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It is done, or the answer is yes.
    Done,
    /// The answer is a proved no.
    No,
    /// A limit stopped the work first.
    GaveUp,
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
pub(crate) struct Verdict {
    answer: &'static str,
    reason: String,
    #[serde(skip)]
    heading: &'static str,
    #[serde(skip)]
    status: Status,
}

impl Verdict {
    pub(crate) fn new(status: Status, reason: impl Display) -> Self {
        let answer = answer_for(status);
        Self { answer, reason: reason.to_string(), heading: answer, status }
    }

    pub(crate) fn no(reason: impl Display) -> Self {
        Self::new(Status::No, reason)
    }

    /// The verdict of work that a limit stopped.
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
        Status::GaveUp => "unknown",
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.heading, self.reason)
    }
}

impl std::error::Error for Verdict {}

impl Report for Verdict {
    fn status(&self) -> Status {
        self.status
    }
}

/// The thing that was asked for, or why there is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Outcome<T> {
    /// The thing.
    Found(T),
    /// There is none, or the search gave up.
    Verdict(Verdict),
}

impl<T> Outcome<T> {
    /// Changes the thing, if there is one.
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Found(found) => Outcome::Found(change(found)),
            Self::Verdict(verdict) => Outcome::Verdict(verdict),
        }
    }

    pub(crate) fn as_found(&self) -> Option<&T> {
        match self {
            Self::Found(found) => Some(found),
            Self::Verdict(_) => None,
        }
    }

    /// The outcome of a search whose only errors are limits.
    pub(crate) fn unless_gave_up(result: Result<T, impl Display>) -> Self {
        result.map_or_else(|why| Self::Verdict(Verdict::gave_up(why)), Self::Found)
    }
}

impl<T: Display> Display for Outcome<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Found(found) => found.fmt(f),
            Self::Verdict(verdict) => verdict.fmt(f),
        }
    }
}

impl<T: Report> Report for Outcome<T> {
    fn status(&self) -> Status {
        match self {
            Self::Found(found) => found.status(),
            Self::Verdict(verdict) => verdict.status(),
        }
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
