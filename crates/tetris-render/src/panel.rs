//! Still pictures of a board, as every format draws them.

use std::ops::Range;

use tetris_engine::{Board, Landing};
use tetris_geometry::{Block, Cell, Grid};

use crate::clip::top_of;
use crate::{Clip, RenderError, Style};

pub(crate) struct Panel<'a> {
    /// The board's rows that are shown. Row 0 of `grid` is the first of them.
    pub(crate) rows: Range<u32>,
    pub(crate) grid: Grid,
    /// Whether blocks lie outside `rows`.
    pub(crate) is_partial: bool,
    /// The move that has just landed, before its rows clear.
    pub(crate) landing: Option<Landing>,
    pub(crate) caption: String,
    pub(crate) comment: &'a str,
}

impl Panel<'_> {
    pub(crate) fn is_landed(&self, column: u16, row: u32) -> bool {
        self.landing.is_some_and(|landing| landing.cells().contains(&Cell::new(column, row)))
    }

    pub(crate) fn is_clearing(&self, row: u32) -> bool {
        self.landing.is_some_and(|landing| landing.cleared().any(|cleared| cleared == row))
    }

    pub(crate) fn block(&self, column: u16, row: u32) -> Option<Block> {
        self.grid.get(Cell::new(column, row - self.rows.start))
    }
}

/// The panels of a still: one for each move if steps are wanted, and then the final board.
pub(crate) struct Sheet<'a> {
    clip: &'a Clip,
    steps: bool,
    /// The rows of the tallest panel.
    pub(crate) rows: Range<u32>,
}

impl<'a> Sheet<'a> {
    /// Panels are at least `least_rows` tall, unless the style picks rows.
    pub(crate) fn new(
        clip: &'a Clip,
        style: &Style,
        least_rows: u32,
        max_cells: u64,
    ) -> Result<Self, RenderError> {
        let top = if style.steps { clip.peak() } else { clip.end().height() }.max(least_rows);
        let wanted = style.rows.clone().unwrap_or(0..top);
        let first = wanted.start.min(u32::MAX - 1);
        let sheet =
            Self { clip, steps: style.steps, rows: first..wanted.end.min(top).max(first + 1) };
        let cells = sheet.rows.len() as u64 * u64::from(clip.end().width().get());
        if cells * sheet.len() as u64 > max_cells {
            return Err(RenderError::TooManyCells(max_cells));
        }
        Ok(sheet)
    }

    pub(crate) fn len(&self) -> usize {
        1 + if self.steps { self.clip.landings().len() } else { 0 }
    }

    /// How many panels an image has across and down.
    pub(crate) fn layout(&self) -> (usize, usize) {
        let across = (60 / self.clip.end().width().columns()).clamp(1, self.len());
        (across, self.len().div_ceil(across))
    }

    pub(crate) fn each_panel(
        &self,
        mut draw: impl FnMut(usize, Panel<'_>) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        if self.steps {
            self.clip.each_move(|index, board, landing| {
                let number = self.clip.moves_before() + index as u64 + 1;
                draw(index, self.panel(board, Some(*landing), step_caption(number, landing), index))
            })?;
        }
        let (end, lines) = (self.clip.end(), self.clip.lines());
        let caption = format!("{lines} line{}, height {}", plural(lines), end.height());
        draw(self.len() - 1, self.panel(end, None, caption, self.clip.landings().len()))
    }

    fn panel(
        &self,
        board: &Board,
        landing: Option<Landing>,
        caption: String,
        index: usize,
    ) -> Panel<'a> {
        let mut grid = board.rows_to_grid(self.rows.clone());
        landing.iter().for_each(|it| put_piece(&mut grid, &self.rows, it, it.row()));
        let top = landing.as_ref().map_or(0, top_of).max(board.height());
        let is_partial = self.rows.start > 0 || self.rows.end < top;
        let caption = match &self.rows {
            rows if is_partial => format!("{caption} (rows {} to {})", rows.start, rows.end - 1),
            _ => caption,
        };
        let comment = self.clip.comment_at(index);
        Panel { rows: self.rows.clone(), grid, is_partial, landing, caption, comment }
    }
}

/// Adds the landing's piece, with its bottom on `row`, to a picture of `rows`.
pub(crate) fn put_piece(grid: &mut Grid, rows: &Range<u32>, landing: &Landing, row: u32) {
    for cell in landing.mv().cells(row).into_iter().filter(|cell| rows.contains(&cell.row)) {
        let block = Block::Piece(landing.mv().piece);
        grid.set(Cell::new(cell.column, cell.row - rows.start), Some(block));
    }
}

fn step_caption(number: u64, landing: &Landing) -> String {
    let landed = format!("{number}. {} on row {}", landing.mv(), landing.row());
    let cleared = Vec::from_iter(landing.cleared().map(|row| row.to_string()));
    if cleared.is_empty() { landed } else { format!("{landed}, clears {}", cleared.join(", ")) }
}

fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}
