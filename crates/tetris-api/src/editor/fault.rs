//! A mistake in one of the page's text boxes.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use tetris_notation::Excerpt;

use super::error::PageError;
use crate::Context;
use crate::work::board::{BoardError, BoardRequest};

/// A text box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Field {
    Moves,
    Board,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Fault {
    pub(super) field: Field,
    message: String,
    help: Option<String>,
    /// The line, column and length of the text to mark, in characters.
    mark: Option<[u64; 3]>,
}

impl Fault {
    pub(super) fn new(field: Field, message: impl Display) -> Self {
        Self { field, message: message.to_string(), help: None, mark: None }
    }

    pub(super) fn at(self, place: &Excerpt) -> Self {
        let length = place.text[place.marked.clone()].chars().count() as u64;
        Self { mark: Some([place.line, place.column, length]), ..self }
    }

    pub(super) fn with_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    pub(super) fn in_board(text: &str, error: &BoardError) -> Self {
        let fault = Self::new(Field::Board, error);
        match error {
            BoardError::Rows(malformed) => fault.at(&malformed.excerpt(text)),
            _ => fault,
        }
    }
}

impl From<Fault> for PageError {
    fn from(fault: Fault) -> Self {
        Self::Text(fault.message)
    }
}

/// The result of reading, and each thing that the command would have said beside it.
pub(super) fn with_notes<T>(read: impl FnOnce(&Context<'_>) -> T) -> (T, Vec<String>) {
    let notes = Mutex::new(Vec::new());
    let keep = |notice| {
        notes.lock().unwrap_or_else(PoisonError::into_inner).push(format!("Note: {notice}."))
    };
    let result = read(&Context::default().on_notice(&keep));
    (result, notes.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// The board in a text box. A blank box is the empty field.
pub(super) fn board_in(text: &str) -> BoardRequest<'_> {
    if text.trim().is_empty() { BoardRequest::default() } else { BoardRequest::new(text) }
}
