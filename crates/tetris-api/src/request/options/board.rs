//! The options that give a board.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tetris_engine::Board;
use tetris_geometry::{Grid, Width};

use super::rules::needs;
use crate::board::{
    BoardError, BoardText, Given, Goal, PageChoice, Stated, ToClear, lines_under, without_full_rows,
};
use crate::error::{Error, Result, refused};
use crate::host::Host;
use crate::input::{Document, Source};
use crate::job::{Job, read_with};
use crate::key::Key;
use crate::note::Notes;
use crate::request::lenient;
use crate::request::values::Spelt;

/// For rows that stand among queues or patterns.
pub(crate) const BOARD_HINT: &str = "give the board once, with --board or --board-file";

/// The board to start on. The default is the empty field, 10 wide.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct BoardOptions {
    /// The board: rows from the top joined by /, or a fumen
    #[serde(deserialize_with = "lenient::text")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROWS|FUMEN"))]
    pub board: Option<String>,
    /// The field before the piece of page N of a fumen, or the board after its last piece. chance also rates all
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|end|all"))]
    pub page: Option<Spelt<PageChoice>>,
    /// Columns in the field, 1 to 1024 [default: the board's, or 10]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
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
        let read = |text: BoardText<'_>, notes: &Notes<'_>| {
            let Given { grid, options } = text.read()?;
            let lines = options.height.map(|height| lines_under(height, &grid));
            Ok((without_full_rows(&grid, notes)?, Preamble { lines, stated: options.stated }))
        };
        read_with(host, |job| self.read(job, read))
    }

    pub(crate) fn is_given(&self, job: &Job<'_>) -> bool {
        job.inputs.has(Key::Board, self.board.as_slice())
    }

    /// The board as it was given, with any full rows.
    pub(crate) fn grid(&self, job: &mut Job<'_>) -> Result<Grid> {
        self.read(job, |text, _| text.grid())
    }

    /// The board to start play on.
    pub(crate) fn start(&self, job: &mut Job<'_>) -> Result<Board> {
        self.read(job, |text, notes| text.start(notes))
    }

    /// The board to clear.
    pub(crate) fn goal(&self, wanted: ToClear, job: &mut Job<'_>) -> Result<Goal> {
        self.read(job, |text, notes| text.goal(wanted, notes))
    }

    /// The board to clear, or with `--page all` that of each page, with its number.
    pub(crate) fn goals(
        &self,
        wanted: ToClear,
        job: &mut Job<'_>,
    ) -> Result<Vec<(Option<usize>, Goal)>> {
        self.read(job, |text, notes| match text.page {
            Some(PageChoice::All) => {
                let goal = |(page, given): (_, Given)| Ok((Some(page), given.goal(wanted, notes)?));
                text.each_page()?.into_iter().map(goal).collect()
            }
            _ => Ok(vec![(None, text.goal(wanted, notes)?)]),
        })
    }

    /// The board in `document`, which stands above a text's games or queues. It must be the only one.
    pub(crate) fn read_lead<T>(
        &self,
        document: &Document,
        has_board: bool,
        job: &Job<'_>,
        ask: impl FnOnce(BoardText<'_>) -> Result<T, BoardError>,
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
    pub(crate) fn applied_to<'d>(&self, document: Option<&'d Document>) -> BoardText<'d> {
        BoardText {
            text: document.map(|document| &document.text[..]),
            page: self.page.as_ref().map(|page| *page.value()),
            width: self.width,
        }
    }

    fn read<T>(
        &self,
        job: &mut Job<'_>,
        ask: impl FnOnce(BoardText<'_>, &Notes<'_>) -> Result<T, BoardError>,
    ) -> Result<T> {
        needs(("--page", self.page.is_some()), ("--board", self.is_given(job)))?;
        let document = job
            .inputs
            .optional(Key::Board, self.board.as_slice())?
            .map(Source::read)
            .transpose()?;
        let text = self.applied_to(document.as_ref());
        ask(text, job.notes).map_err(|error| explain_board(error, document.as_ref()))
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
