//! The flags that give a board.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use tetris_api::board::{BoardError, BoardRequest, PageChoice, ToClear};
use tetris_engine::Board;
use tetris_geometry::{Grid, Width};

use crate::input::Source;
use crate::report;

#[derive(Clone, clap::Args)]
#[group(skip)]
pub(crate) struct BoardArgs {
    /// The board: rows from the top joined by /, or a fumen
    #[arg(long, value_name = "ROWS|FUMEN", group = "any-board")]
    board: Option<String>,
    /// Read the board from FILE
    #[arg(long, value_name = "FILE", group = "any-board")]
    board_file: Option<PathBuf>,
    /// The field before the piece of page N of a fumen, or the board after its last piece
    #[arg(long, value_name = "N|end", requires = "any-board", value_parser = parse_page)]
    page: Option<PageChoice>,
    /// Columns in the field, 1 to 1024 [default: the board's, or 10]
    #[arg(long, value_name = "N")]
    width: Option<Width>,
}

fn parse_page(text: &str) -> Result<PageChoice> {
    text.parse().ok().context("write a whole number, 1 or more, or end")
}

impl BoardArgs {
    pub(crate) fn source(&self) -> Option<Source> {
        let file = self.board_file.as_deref().map(Source::file);
        self.board.clone().map(Source::Argument).or(file)
    }

    /// These flags, with `rows` as the board.
    pub(crate) fn with_rows(&self, rows: String) -> Self {
        Self { board: Some(rows), ..self.clone() }
    }

    /// The board as it was given, with any full rows.
    pub(crate) fn grid(&self) -> Result<Grid> {
        self.read(|request| request.grid(&report::context()))
    }

    /// The board to start play on.
    pub(crate) fn board(&self) -> Result<Board> {
        self.read(|request| request.start(&report::context()))
    }

    /// The board to clear, and the number of lines that it takes, if that is settled.
    pub(crate) fn to_clear(&self, wanted: ToClear) -> Result<(Board, Option<u32>)> {
        self.read(|request| request.to_clear(wanted, &report::context()))
    }

    fn read<T>(&self, ask: impl FnOnce(BoardRequest<'_>) -> Result<T, BoardError>) -> Result<T> {
        let source = self.source();
        let text = source.as_ref().map(Source::read_text).transpose()?;
        let mut request = BoardRequest::default();
        request.text = text.as_deref();
        request.page = self.page;
        request.width = self.width;
        ask(request).map_err(|error| match (error, source.zip(request.text)) {
            (BoardError::Rows(error), Some((source, text))) => {
                source.diagnose(text, &error, "--board-file").into()
            }
            (BoardError::PageWithoutFumen, _) => {
                anyhow!("--page needs a fumen, and this board is not one")
            }
            (BoardError::Width { asked, found }, _) => {
                anyhow!("--width is {asked}, but the board is {found} wide")
            }
            (error, _) => error.into(),
        })
    }
}
