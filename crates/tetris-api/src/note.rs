//! What a request says beside its results.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use crate::error::Error;

/// Something to tell the user that is no result. The command prints these to standard error.
///
/// It displays as its text, and then its hint. As JSON it also has the keys of any [`Error`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// What kind of thing it says.
    pub level: Level,
    /// What happened.
    pub text: String,
    /// An option that would change it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<&'static str>,
    /// For [`Level::Error`], the place of the fault and what would be right.
    #[serde(flatten)]
    pub error: Option<Error>,
}

/// What kind of thing a [`Note`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Something that is good to know.
    #[serde(rename = "note")]
    Info,
    /// The rules by which the results that follow were found. In JSON they have them as `rules` instead.
    Rules,
    /// The input may have been read in another way than was meant.
    Warning,
    /// A bad game was passed over.
    Error,
    /// Several lines that are safe to print, such as a board.
    Block,
}

impl Note {
    pub(crate) fn new(level: Level, text: impl Display) -> Self {
        Self { level, text: text.to_string(), hint: None, error: None }
    }

    pub(crate) fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.hint.map_or(Ok(()), |hint| write!(f, "; {hint}"))
    }
}

pub(crate) type Listener<'a> = &'a (dyn Fn(Note) + Sync);

/// Where one request's notes go: to a listener as they arise, or else into its answer.
#[derive(Default)]
pub(crate) struct Notes<'a> {
    listener: Option<Listener<'a>>,
    kept: Mutex<Vec<Note>>,
    has_errors: AtomicBool,
    /// The texts that are not to be repeated.
    said_once: Mutex<Vec<String>>,
}

impl<'a> Notes<'a> {
    pub(crate) fn new(listener: Option<Listener<'a>>) -> Self {
        Self { listener, ..Self::default() }
    }

    pub(crate) fn add(&self, note: Note) {
        match self.listener {
            Some(listener) => listener(note),
            None => self.kept.lock().unwrap_or_else(PoisonError::into_inner).push(note),
        }
    }

    /// For a note that may come up both before a search and after it.
    pub(crate) fn add_once(&self, note: Note) {
        let mut said = self.said_once.lock().unwrap_or_else(PoisonError::into_inner);
        if !said.contains(&note.text) {
            said.push(note.text.clone());
            self.add(note);
        }
    }

    pub(crate) fn info(&self, text: impl Display) {
        self.add(Note::new(Level::Info, text));
    }

    pub(crate) fn warning(&self, text: impl Display) {
        self.add(Note::new(Level::Warning, text));
    }

    pub(crate) fn error(&self, error: Error) {
        self.has_errors.store(true, Ordering::Relaxed);
        let note = Note::new(Level::Error, &error);
        self.add(Note { error: Some(error), ..note });
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.has_errors.load(Ordering::Relaxed)
    }

    pub(crate) fn take_kept(&self) -> Vec<Note> {
        std::mem::take(&mut self.kept.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
