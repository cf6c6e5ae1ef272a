//! A mistake in one of the page's text boxes.

use std::fmt::Display;

use serde::Serialize;
use tetris_notation::Excerpt;

use crate::error::PageError;
use tetris_api::for_editor::{BoardError, BoardText};

/// A text box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Field {
    Moves,
    Board,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Fault {
    pub(crate) field: Field,
    message: String,
    help: Option<String>,
    /// The line, column and length of the text to mark, in characters.
    mark: Option<[u64; 3]>,
}

impl Fault {
    pub(crate) fn new(field: Field, message: impl Display) -> Self {
        Self { field, message: message.to_string(), help: None, mark: None }
    }

    pub(crate) fn at(self, place: &Excerpt) -> Self {
        let length = place.text[place.marked.clone()].chars().count() as u64;
        Self { mark: Some([place.line, place.column, length]), ..self }
    }

    pub(crate) fn with_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    pub(crate) fn in_board(field: Field, text: &str, error: &BoardError) -> Self {
        let fault = Self::new(field, error);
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

/// The board in a text box. A blank box is the empty field.
pub(crate) fn board_in(text: &str) -> BoardText<'_> {
    if text.trim().is_empty() { BoardText::default() } else { BoardText::new(text) }
}
