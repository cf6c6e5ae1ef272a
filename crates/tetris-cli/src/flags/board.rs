//! The flags that give a board.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tetris_api::Key;
use tetris_api::request::{BoardOptions, PageChoice, Spelt, Width};

use crate::call::Call;
use crate::source::Source;

#[derive(clap::Args)]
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
    page: Option<Spelt<PageChoice>>,
    /// Columns in the field, 1 to 1024 [default: the board's, or 10]
    #[arg(long, value_name = "N")]
    width: Option<Width>,
}

fn parse_page(text: &str) -> Result<Spelt<PageChoice>> {
    text.parse().ok().context("write a whole number, 1 or more, or end")
}

impl BoardArgs {
    pub(crate) fn source(&self) -> Option<Source> {
        let file = self.board_file.as_deref().map(Source::file);
        self.board.clone().map(Source::Argument).or(file)
    }

    pub(crate) fn options(&self, call: &mut Call) -> BoardOptions {
        let mut options = BoardOptions::default();
        options.board = call.text(Key::Board, self.source());
        options.page = self.page.clone();
        options.width = self.width;
        options
    }
}
