//! The options that give a board.

use std::cell::Cell;
use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tetris_engine::Board;
use tetris_geometry::{Grid, Width};

use super::rules::needs;
use crate::context::Context;
use crate::error::{Error, Result, refused};
use crate::host::Host;
use crate::input::{Document, Source};
use crate::job::{Command, Job, perform};
use crate::key::Key;
use crate::notice::Notice;
use crate::print::{Format, Look};
use crate::report::Status;
use crate::request::lenient;
use crate::request::values::Spelt;
use crate::work::board::{
    BoardError, BoardRequest, Given, Goal, PageChoice, ToClear, lines_under, without_full_rows,
};
use crate::work::stated::Stated;

/// For rows that stand among queues or patterns.
pub(crate) const BOARD_HINT: &str = "give the board once, with --board or --board-file";

/// The board to start on. The default is the empty field, 10 wide.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BoardOptions {
    /// Rows from the top, a solution-finder file or a fumen. JSON may give the rows as a list.
    #[serde(deserialize_with = "lenient::text")]
    pub board: Option<String>,
    /// Of a fumen, the field before the piece of this page, or with `end` the board after the last.
    pub page: Option<Spelt<PageChoice>>,
    /// The columns in the field.
    pub width: Option<Width>,
}

impl BoardOptions {
    /// Reads the keys of a request that give its board.
    ///
    /// # Errors
    /// As [`Request::from_json`](crate::Request::from_json).
    pub fn from_json(json: &str) -> Result<Self> {
        crate::request::reading::from_json(json)
    }

    /// The board that a request with these options starts on, for a caller who plays on it directly,
    /// and what its text says besides.
    ///
    /// # Errors
    /// As [`run`](crate::run).
    pub fn to_board(&self, host: Host<'_>) -> Result<(Board, Preamble)> {
        let reading = Reading { options: self, board: Cell::default() };
        perform(&reading, Format::Text, host)?;
        Ok(reading.board.into_inner())
    }

    pub(crate) fn is_given(&self, job: &Job<'_>) -> bool {
        job.inputs.has(Key::Board, &self.board)
    }

    /// The board as it was given, with any full rows.
    pub(crate) fn grid(&self, job: &mut Job<'_>) -> Result<Grid> {
        self.read(job, |request, _| request.grid())
    }

    /// The board to start play on.
    pub(crate) fn start(&self, job: &mut Job<'_>) -> Result<Board> {
        self.read(job, |request, context| request.start(context))
    }

    /// The board to clear.
    pub(crate) fn goal(&self, wanted: ToClear, job: &mut Job<'_>) -> Result<Goal> {
        self.read(job, |request, context| request.goal(wanted, context))
    }

    /// The board in `document`, which stands above a text's games or queues. It must be the only one.
    pub(crate) fn read_lead<T>(
        &self,
        document: &Document,
        has_board: bool,
        job: &Job<'_>,
        ask: impl FnOnce(BoardRequest<'_>) -> Result<T, BoardError>,
    ) -> Result<T> {
        if has_board {
            let refusal = Error::new("this starts with a board, and another was given");
            return Err(refusal.about(&document.origin).with_hint(Some(BOARD_HINT)));
        }
        // Such a row could have been meant as a comment.
        if document.text.trim_start().starts_with('#') {
            job.notes
                .info(format_args!("{}: read the rows at its start as the board", document.origin));
        }
        ask(self.applied_to(Some(document))).map_err(|error| explain_board(error, Some(document)))
    }

    /// The page and the width, for the picture in `document`.
    pub(crate) fn applied_to<'d>(&self, document: Option<&'d Document>) -> BoardRequest<'d> {
        BoardRequest {
            text: document.map(|document| &document.text[..]),
            page: self.page.as_ref().map(|page| *page.value()),
            width: self.width,
        }
    }

    fn read<T>(
        &self,
        job: &mut Job<'_>,
        ask: impl FnOnce(BoardRequest<'_>, &Context<'_>) -> Result<T, BoardError>,
    ) -> Result<T> {
        needs(("--page", self.page.is_some()), ("--board", self.is_given(job)))?;
        let document =
            job.inputs.optional(Key::Board, &self.board)?.map(Source::read).transpose()?;
        let request = self.applied_to(document.as_ref());
        ask(request, &job.context).map_err(|error| explain_board(error, document.as_ref()))
    }
}

/// What the text of a board says beside its cells: the lines to clear, and any rules.
///
/// It displays as the lines that say so above the board's rows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Preamble {
    lines: Option<u32>,
    stated: Stated,
}

impl Preamble {
    /// What it says once so many lines of the board have cleared.
    pub fn after(self, cleared: u32) -> Self {
        Self { lines: self.lines.map(|lines| lines.saturating_sub(cleared)), ..self }
    }
}

impl Display for Preamble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height_line = self.lines.filter(|&lines| lines > 0).map(|lines| lines.to_string());
        self.stated.line().into_iter().chain(height_line).try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// A request that only reads its board.
struct Reading<'a> {
    options: &'a BoardOptions,
    board: Cell<(Board, Preamble)>,
}

impl Command for Reading<'_> {
    fn look(&self, usual: Format) -> Result<Look> {
        Look::new(usual, Format::DATA)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        self.board.set(self.options.read(job, |request, context| {
            let Given { grid, options } = request.read()?;
            let lines = options.height.map(|height| lines_under(height, &grid));
            let board = without_full_rows(&grid, Notice::FullRowsRemoved, context)?;
            Ok((board, Preamble { lines, stated: options.stated }))
        })?);
        Ok(Status::Done)
    }
}

/// Says what is wrong with a board, and where in its text.
pub(crate) fn explain_board(error: BoardError, document: Option<&Document>) -> Error {
    match (error, document) {
        (BoardError::Rows(error), Some(document)) => document.diagnose(&error),
        (BoardError::PageWithoutFumen, _) => {
            Error::new("--page needs a fumen, and this board is not one")
        }
        (BoardError::Width { asked, found }, _) => {
            Error::new(format_args!("--width is {asked}, but the board is {found} wide"))
        }
        (error, Some(document)) => refused(error).in_text(&document.origin),
        (error, None) => refused(error),
    }
}
