//! Cutting a text into its patterns.

use super::expand::{Draws, Expander, Watcher};
use super::grammar::{self, is_gap};
use super::places::Place;
use super::{Error, PatternProblem};
use crate::ParseError;
use crate::board::shows_board;
use crate::lines::{Line, lines};
use crate::queue::{is_summary, quiz, quiz_text};

/// The text of one pattern.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Draws(&'a str),
    Quiz(&'a str),
    /// A row of a board, which must not pass as a comment.
    Board(&'a str),
}

/// What ends a comment. solution-finder cuts an argument at each `;` first, and a file only into lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternForm {
    /// A `;` ends a comment.
    Argument,
    /// Only its line does, unless it stands alone after a `;`.
    File,
}

impl PatternForm {
    /// A whole text of several lines is the content of a file.
    pub fn of(text: &str) -> Self {
        if lines(text.trim()).nth(1).is_some() { Self::File } else { Self::Argument }
    }
}

pub(super) fn parts(text: &str, form: PatternForm) -> impl Iterator<Item = Part<'_>> {
    lines(text)
        .filter(|line| !is_summary(line.content()))
        .flat_map(move |line| parts_of(line, form))
}

fn parts_of(line: Line<'_>, form: PatternForm) -> Vec<Part<'_>> {
    if shows_board(line.text) {
        return vec![Part::Board(line.trimmed())];
    }
    let mut parts = Vec::new();
    for (index, text) in line.text.split(';').enumerate() {
        let (draws, comment) = text.split_at(text.find('#').unwrap_or(text.len()));
        let is_blank = draws.chars().all(is_gap);
        // After a quiz may come the words that an editor shows once its pieces run out.
        let is_after_quiz = matches!(parts.last(), Some(Part::Quiz(_)));
        let is_prose = || grammar::sequence(draws).is_err();
        if quiz_text(text).is_some() {
            parts.push(Part::Quiz(text.trim()));
        } else if is_after_quiz && is_prose() {
            break;
        } else if !is_blank {
            parts.push(Part::Draws(draws));
        }
        // A comment that stands alone after a `;` is one of several patterns in a file too.
        if form == PatternForm::File && !comment.is_empty() && (index == 0 || !is_blank) {
            break;
        }
    }
    parts
}

impl<'a> Part<'a> {
    pub(super) fn text(self) -> &'a str {
        let (Self::Draws(text) | Self::Quiz(text) | Self::Board(text)) = self;
        text
    }

    /// The pattern, cut just past the limit on pieces, and whether its first piece is held.
    pub(super) fn read(
        self,
        whole: &str,
        watcher: &mut Watcher<'_>,
    ) -> Result<(Draws, bool), Error> {
        let read = match self {
            Self::Board(row) => Err((row, PatternProblem::Board)),
            Self::Quiz(text) => {
                quiz_text(text).and_then(quiz).ok_or((text, PatternProblem::BadQuiz)).map(|queue| {
                    let places = queue.pieces.into_iter().map(Place::only).collect();
                    (Draws { places, tables: Vec::new() }, queue.is_first_held)
                })
            }
            Self::Draws(text) => grammar::sequence(text)
                .and_then(|items| Ok((Expander { watcher }.pattern(&items)?, false))),
        };
        read.map_err(|(at, problem)| ParseError::at(whole, at, problem))
    }
}
