//! Still pictures of a board, as every format draws them.

use std::ops::Range;

use tetris_engine::{Board, Landing};
use tetris_geometry::{Block, Cell, Grid, Move};

use crate::borders::{Side, borders};
use crate::clip::top_of;
use crate::remains::Remains;
use crate::{Clip, Diagram, RenderError, Sheet, Style};

/// The most lines that an image gives to a diagram's comment.
const COMMENT_LINES: usize = 8;
/// The same for its caption.
const CAPTION_LINES: usize = 4;
const TITLE_LINES: usize = 10;
/// A picture with more rows is cut into strips, if that brings it nearer to the shape of a slide.
const MOST_ROWS_UNCUT: usize = 40;
const SLIDE_WIDTH_BY_HEIGHT: f64 = 16.0 / 9.0;

pub(crate) struct Panel<'a> {
    /// The board's rows that are shown. Row 0 of `grid` is the first of them.
    pub(crate) rows: Range<u32>,
    pub(crate) grid: Grid,
    /// Whether blocks lie outside `rows`.
    pub(crate) is_partial: bool,
    /// The move that has just landed, before its rows clear.
    pub(crate) landing: Option<Landing>,
    /// The piece to set apart from the others.
    pub(crate) outlined: Option<[Cell; 4]>,
    /// The pieces to draw a line around.
    pieces: &'a [[Cell; 4]],
    labels: &'a [(Cell, String)],
    pub(crate) caption: String,
    pub(crate) comment: &'a str,
    pub(crate) comment_label: &'static str,
    /// Only text shows these.
    pub(crate) moves: &'a str,
}

impl Panel<'_> {
    fn of_board(self, board: &Board) -> Self {
        Self { grid: board.rows_to_grid(self.rows.clone()), ..self }
    }

    fn with_landing(mut self, landing: &Landing) -> Self {
        put_piece(&mut self.grid, &self.rows, landing, landing.row());
        Self { landing: Some(*landing), outlined: Some(landing.cells()), ..self }
    }

    pub(crate) fn borders(&self) -> Vec<Side> {
        borders(self.pieces, &self.rows, self.grid.width().get())
    }

    /// The words in sight, each with the column of its middle and its row from the top.
    pub(crate) fn labels(&self) -> impl Iterator<Item = (usize, usize, &str)> {
        let shown = self.labels.iter().filter(|(cell, _)| self.rows.contains(&cell.row));
        shown.map(|(cell, words)| {
            (cell.column.into(), (self.rows.end - 1 - cell.row) as usize, &words[..])
        })
    }

    pub(crate) fn is_outlined(&self, column: u16, row: u32) -> bool {
        self.outlined.is_some_and(|cells| cells.contains(&Cell::new(column, row)))
    }

    pub(crate) fn is_clearing(&self, row: u32) -> bool {
        self.landing.is_some_and(|landing| landing.cleared().any(|cleared| cleared == row))
    }

    pub(crate) fn block(&self, column: u16, row: u32) -> Option<Block> {
        self.grid.get(Cell::new(column, row - self.rows.start))
    }
}

/// `text` in at most `lines` lines of `width` characters, with `…` where it is cut short.
pub(crate) fn wrap(text: &str, width: usize, lines: usize) -> Vec<String> {
    let mut wrapped = Vec::new();
    let mut rest = text;
    while !rest.is_empty() && wrapped.len() < lines {
        let mut end = rest.char_indices().nth(width).map_or(rest.len(), |(at, _)| at);
        let is_last = wrapped.len() + 1 == lines;
        if end < rest.len() && !is_last {
            end = rest[..end].rfind([' ', ',']).map_or(end, |at| at + 1);
        }
        let cut = if end < rest.len() && is_last { "…" } else { "" };
        wrapped.push(format!("{}{cut}", &rest[..end]));
        rest = &rest[end..];
    }
    wrapped
}

/// What a still shows.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    /// Each move if steps are wanted, and then the final board.
    Game(&'a Clip),
    Sheet(&'a Sheet),
}

/// The panels of a still.
pub(crate) struct Panels<'a> {
    pub(crate) subject: Subject<'a>,
    steps: bool,
    outlines_pieces: bool,
    spelling: Option<fn(Move) -> String>,
    /// The rows of the tallest panel, or of its first strip.
    pub(crate) rows: Range<u32>,
    /// The panels that each picture is cut into, from its floor up.
    strips: usize,
    /// The columns of the widest.
    pub(crate) columns: usize,
}

impl<'a> Panels<'a> {
    /// Panels are at least `least_rows` tall, unless the style picks rows.
    pub(crate) fn new(
        subject: Subject<'a>,
        style: &Style,
        least_rows: u32,
        max_cells: u64,
    ) -> Result<Self, RenderError> {
        let (columns, top) = match subject {
            Subject::Game(clip) if style.steps => (clip.end().width().columns(), clip.peak()),
            Subject::Game(clip) => (clip.end().width().columns(), clip.end().height()),
            Subject::Sheet(sheet) => {
                let grids = || sheet.diagrams.iter().map(|diagram| &diagram.grid);
                let columns = grids().map(|grid| grid.width().columns()).fold(1, usize::max);
                (columns, grids().map(Grid::height).fold(0, u32::max))
            }
        };
        let top = top.max(least_rows);
        let wanted = style.rows.clone().unwrap_or(0..top);
        let first = wanted.start.min(u32::MAX - 1);
        let rows = first..wanted.end.min(top).max(first + 1);
        let Style { steps, outlines_pieces, spelling, .. } = *style;
        let panels = Self { subject, steps, outlines_pieces, spelling, rows, strips: 1, columns };
        if panels.rows.len() as u64 * columns as u64 * panels.len() as u64 > max_cells {
            return Err(RenderError::TooManyCells(max_cells));
        }
        Ok(panels)
    }

    /// Cuts tall pictures into strips that stand side by side, unless the style picks rows or steps.
    pub(crate) fn in_strips(self, style: &Style) -> Self {
        let height = self.rows.len();
        if style.rows.is_some() || self.steps || height <= MOST_ROWS_UNCUT {
            return self;
        }
        // Twice the strips make it twice as wide and half as high.
        let width = self.len().max(1) * (self.columns.max(10) + 1);
        let strips = (SLIDE_WIDTH_BY_HEIGHT * height as f64 / width as f64).sqrt().round().max(1.0);
        let rows = height.div_ceil(strips as usize);
        Self { rows: 0..rows as u32, strips: height.div_ceil(rows), ..self }
    }

    pub(crate) fn len(&self) -> usize {
        match self.subject {
            Subject::Game(clip) if self.steps => clip.landings().len() + 1,
            Subject::Game(_) => self.strips,
            Subject::Sheet(sheet) => sheet.diagrams.len() * self.strips,
        }
    }

    /// How many panels an image has across and down.
    pub(crate) fn layout(&self) -> (usize, usize) {
        let count = self.len().max(1);
        let across = if self.strips > 1 { count } else { (60 / self.columns).clamp(1, count) };
        (across, count.div_ceil(across))
    }

    /// The lines above a sheet, where one holds `width` characters.
    pub(crate) fn title(&self, width: usize) -> Vec<String> {
        let Subject::Sheet(sheet) = self.subject else { return Vec::new() };
        wrap(&sheet.title, width, TITLE_LINES)
    }

    /// The rows of each strip.
    fn strips(&self) -> impl Iterator<Item = Range<u32>> {
        let offsets = (0..self.strips).map(|strip| (strip * self.rows.len()) as u32);
        offsets.map(|offset| self.rows.start + offset..self.rows.end + offset)
    }

    /// The lines that each panel keeps for its comment, where one holds `width` characters.
    pub(crate) fn comment_lines(&self, width: usize) -> usize {
        match self.subject {
            Subject::Game(clip) => usize::from(!clip.comments().is_empty()),
            Subject::Sheet(sheet) => {
                let lines = |diagram: &Diagram| wrap(&diagram.comment, width, COMMENT_LINES).len();
                sheet.diagrams.iter().map(lines).fold(0, usize::max)
            }
        }
    }

    /// The lines that each panel of a sheet keeps for its caption, where one holds `width` characters.
    pub(crate) fn caption_lines(&self, width: usize) -> usize {
        let Subject::Sheet(sheet) = self.subject else { return 1 };
        let lines = |diagram: &Diagram| {
            let caption = caption(&diagram.caption, &self.rows, diagram.grid.height());
            wrap(&caption, width, CAPTION_LINES).len()
        };
        sheet.diagrams.iter().map(lines).fold(1, usize::max)
    }

    pub(crate) fn each_panel(
        &self,
        mut draw: impl FnMut(usize, Panel<'_>) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let clip = match self.subject {
            Subject::Game(clip) => clip,
            Subject::Sheet(sheet) => {
                let strips_of =
                    |diagram| self.strips().map(move |rows| self.of_diagram(diagram, rows));
                let mut panels = sheet.diagrams.iter().flat_map(strips_of).enumerate();
                return panels.try_for_each(|(index, panel)| draw(index, panel));
            }
        };
        let mut remains = Remains::default();
        if self.steps || self.outlines_pieces {
            clip.each_move(|index, board, landing| {
                if self.outlines_pieces {
                    remains.land(landing);
                }
                if self.steps {
                    let number = clip.moves_before() + index as u64 + 1;
                    let caption = step_caption(number, landing, self.spelling);
                    let plain = self.panel(
                        self.rows.clone(),
                        top_with(board, landing),
                        &caption,
                        clip.comment_at(index),
                    );
                    let panel = plain.of_board(board).with_landing(landing);
                    draw(index, Panel { pieces: remains.pieces(), ..panel })?;
                }
                remains.clear_rows(landing);
                Ok(())
            })?;
        }
        let lines = clip.lines();
        let caption = format!("{lines} line{}, height {}", plural(lines), clip.end().height());
        let comment = clip.comment_at(clip.landings().len());
        for (rows, index) in self.strips().zip(self.len() - self.strips..) {
            let panel =
                self.panel(rows, clip.end().height(), &caption, comment).of_board(clip.end());
            draw(index, Panel { pieces: remains.pieces(), ..panel })?;
        }
        Ok(())
    }

    fn of_diagram(&self, diagram: &'a Diagram, rows: Range<u32>) -> Panel<'a> {
        let mut grid = Grid::new(diagram.grid.width());
        for (cell, block) in diagram.grid.blocks().filter(|(cell, _)| rows.contains(&cell.row)) {
            grid.set(Cell::new(cell.column, cell.row - rows.start), Some(block));
        }
        let plain = self.panel(rows, diagram.grid.height(), &diagram.caption, &diagram.comment);
        let Diagram { outlined, comment_label, ref moves, ref pieces, ref labels, .. } = *diagram;
        Panel { grid, outlined, pieces, labels, comment_label, moves, ..plain }
    }

    /// An empty panel for these rows of a picture that has `top` rows in all.
    fn panel(&self, rows: Range<u32>, top: u32, words: &str, comment: &'a str) -> Panel<'a> {
        let is_first_strip = rows == self.rows;
        Panel {
            grid: Grid::default(),
            is_partial: is_partial(&rows, top),
            landing: None,
            outlined: None,
            pieces: &[],
            labels: &[],
            caption: caption(if is_first_strip { words } else { "" }, &rows, top),
            comment: if is_first_strip { comment } else { "" },
            comment_label: "comment",
            moves: "",
            rows,
        }
    }
}

/// Whether a picture of `top` rows has some outside `rows`.
fn is_partial(rows: &Range<u32>, top: u32) -> bool {
    rows.start > 0 || rows.end < top
}

fn caption(words: &str, rows: &Range<u32>, top: u32) -> String {
    match is_partial(rows, top) {
        true => {
            format!("{words} (rows {} to {})", rows.start, rows.end - 1).trim_start().to_owned()
        }
        false => words.to_owned(),
    }
}

/// The height of a board with a piece that has just landed.
fn top_with(board: &Board, landing: &Landing) -> u32 {
    top_of(landing).max(board.height())
}

/// Adds the landing's piece, with its bottom on `row`, to a picture of `rows`.
pub(crate) fn put_piece(grid: &mut Grid, rows: &Range<u32>, landing: &Landing, row: u32) {
    for cell in landing.mv().cells(row).into_iter().filter(|cell| rows.contains(&cell.row)) {
        let block = Block::Piece(landing.mv().piece);
        grid.set(Cell::new(cell.column, cell.row - rows.start), Some(block));
    }
}

fn step_caption(number: u64, landing: &Landing, spelling: Option<fn(Move) -> String>) -> String {
    let mv = spelling.map_or_else(|| landing.mv().to_string(), |spell| spell(landing.mv()));
    let landed = format!("{number}. {mv} on row {}", landing.row());
    let cleared = Vec::from_iter(landing.cleared().map(|row| row.to_string()));
    match cleared.len() as u64 {
        0 => landed,
        rows => format!("{landed}, clears row{} {}", plural(rows), cleared.join(", ")),
    }
}

fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}
