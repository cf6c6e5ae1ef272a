//! What a request says beside its results.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use crate::error::Error;
use crate::notice::Notice;

/// Something to tell the user that is no result. The command prints these to standard error.
///
/// As JSON it has `level`, and the keys of its [`Remark`] or [`Error`].
#[derive(Debug, Serialize)]
#[serde(tag = "level", rename_all = "lowercase")]
pub enum Note {
    /// Something that is good to know.
    #[serde(rename = "note")]
    Info(Remark),
    /// The rules by which the results that follow were found. In JSON they have them as `rules` instead.
    Rules(Remark),
    /// The input may have been read in another way than was meant.
    Warning(Remark),
    /// A bad game that was passed over. The answer [has errors](crate::Answer::has_errors).
    Error(Error),
    /// Several lines that are safe to print, such as a board.
    Block(Remark),
}

/// The words of a note. It displays as its text, and then its hint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Remark {
    /// What happened.
    pub text: String,
    /// An option that would change it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<&'static str>,
}

impl Remark {
    pub(crate) fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), hint: None }
    }

    pub(crate) fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

impl Display for Remark {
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
    has_told_of_flip: AtomicBool,
}

impl<'a> Notes<'a> {
    pub(crate) fn new(listener: Option<Listener<'a>>) -> Self {
        Self { listener, ..Self::default() }
    }

    pub(crate) fn add(&self, note: Note) {
        self.has_errors.fetch_or(matches!(note, Note::Error(_)), Ordering::Relaxed);
        match self.listener {
            Some(listener) => listener(note),
            None => self.kept.lock().unwrap_or_else(PoisonError::into_inner).push(note),
        }
    }

    pub(crate) fn info(&self, text: impl Display) {
        self.add(Note::Info(Remark::new(text)));
    }

    pub(crate) fn warning(&self, text: impl Display) {
        self.add(Note::Warning(Remark::new(text)));
    }

    /// Passes on a notice, with the option that would change it.
    pub(crate) fn notice(&self, notice: Notice) {
        // This one may come up both before a search and after it.
        let is_of_flip =
            matches!(notice, Notice::PiecesDoNotTurnOver | Notice::SomeDoNotTurnOver(_));
        if is_of_flip && self.has_told_of_flip.swap(true, Ordering::Relaxed) {
            return;
        }
        let remark = Remark { text: notice.to_string(), hint: hint_for(&notice) };
        self.add(if notice.is_warning() { Note::Warning(remark) } else { Note::Info(remark) });
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.has_errors.load(Ordering::Relaxed)
    }

    pub(crate) fn take_kept(&self) -> Vec<Note> {
        std::mem::take(&mut self.kept.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn hint_for(notice: &Notice) -> Option<&'static str> {
    Some(match notice {
        Notice::FullRowsNotInLines(_) => "--height counts them, where --lines does not",
        Notice::PatternsOverlap(_) => "--distinct counts each once",
        Notice::PiecesDoNotTurnOver | Notice::SomeDoNotTurnOver(_) => "--flip lets them",
        Notice::ComparedWithNamedSets => "for other pieces, give --pieces",
        _ => return None,
    })
}
