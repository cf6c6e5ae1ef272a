//! The flags that give a board.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tetris_engine::Board;
use tetris_geometry::{Grid, Width};
use tetris_notation::parse_board;

use crate::input::{Source, parse_positive};
use crate::report;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct BoardArgs {
    /// The board: rows from the top joined by /, or a fumen
    #[arg(long, value_name = "ROWS|FUMEN", group = "any-board")]
    board: Option<String>,
    /// Read the board from FILE
    #[arg(long, value_name = "FILE", group = "any-board")]
    board_file: Option<PathBuf>,
    /// The page of a fumen board, from 1
    #[arg(long, value_name = "N", requires = "any-board", value_parser = parse_positive)]
    page: Option<NonZeroUsize>,
    /// Columns in the field, 1 to 1024 [default: the board's, or 10]
    #[arg(long, value_name = "N")]
    width: Option<Width>,
}

impl BoardArgs {
    pub(crate) fn source(&self) -> Option<Source> {
        let file = self.board_file.as_deref().map(Source::file);
        self.board.clone().map(Source::Argument).or(file)
    }

    /// The board as it was given, with any full rows.
    pub(crate) fn grid(&self) -> Result<Grid> {
        let Some(source) = self.source() else {
            return Ok(Grid::new(self.width.unwrap_or_default()));
        };
        let text = source.read_text()?;
        let grid = if tetris_fumen::is_fumen(&text) {
            let pages = tetris_fumen::decode(&text)?;
            let (page, count) = (self.page.map_or(1, NonZeroUsize::get), pages.len());
            let missing = || format!("there is no page {page}: the fumen ends at page {count}");
            pages.into_iter().nth(page - 1).with_context(missing)?.field
        } else {
            ensure!(self.page.is_none(), "--page needs a fumen, and this board is not one");
            parse_board(&text).map_err(|error| source.diagnose(&text, &error, "--board-file"))?
        };
        let (asked, found) = (self.width.unwrap_or(grid.width()), grid.width());
        ensure!(asked == found, "--width is {asked}, but the board is {found} wide");
        Ok(grid)
    }

    /// The board to start play on.
    pub(crate) fn board(&self) -> Result<Board> {
        let grid = self.grid()?;
        warn_of_full_rows(grid.full_rows().count());
        Board::from_grid(&grid).context("cannot hold the board")
    }
}

pub(crate) fn warn_of_full_rows(count: usize) {
    if count > 0 {
        let rows = if count == 1 { "row" } else { "rows" };
        report::warning(format_args!(
            "removed {count} full {rows} from the starting board, not counted as lines"
        ));
    }
}
