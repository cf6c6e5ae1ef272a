//! A GIF of a game. Each frame holds only the cells that changed.

use std::io::{self, Write};
use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use tetris_engine::{Board, Landing};
use tetris_geometry::{Cell, Grid};

use crate::borders::ends_at;
use crate::clip::top_of;
use crate::panel::{Panels, Subject, put_piece};
use crate::raster::{CELL_WITH_TEXT, Canvas, Look, PanelBox, cell_size, colour_table};
use crate::remains::Remains;
use crate::{Clip, RenderError, Sheet, Style};

/// The most rows in view when none are chosen. Above that the view follows the play.
const FOLLOWED_ROWS: u32 = 40;
const MAX_ROWS: u32 = 256;
/// The most moves times cells in view.
const MAX_WORK: usize = 4_000_000;
const FALLING_FRAMES: u32 = 3;

// Delays, in hundredths of a second.
const FALL: u16 = 5;
const REST: u16 = 15;
const FLASH: u16 = 12;
const PAGE: u16 = 100;
const END: u16 = 200;

pub(crate) fn write(clip: &Clip, style: &Style, out: &mut dyn Write) -> Result<(), RenderError> {
    let top = (clip.peak() + 3).max(8);
    let rows = match &style.rows {
        Some(chosen) => {
            let first = chosen.start.min(top);
            first..chosen.end.min(top).max(first + 1)
        }
        None => 0..top.min(FOLLOWED_ROWS),
    };
    if rows.len() > MAX_ROWS as usize {
        return Err(RenderError::TooManyRows(MAX_ROWS));
    }
    let columns = clip.end().width().columns();
    let max_moves = (MAX_WORK / (columns * rows.len())).min(10_000);
    if clip.landings().len() > max_moves {
        return Err(RenderError::TooManyMoves(max_moves));
    }

    let cell = cell_size(20, 640, rows.len()).min(cell_size(20, 1600, columns));
    let canvas = Canvas::new((columns + 1) * cell, (rows.len() + 1) * cell, cell);
    let encoder = looping_gif(canvas.width as u16, canvas.height as u16, style, out)?;
    let shown = vec![None; columns * rows.len()];
    let remains = style.outlines_pieces.then(Remains::default);
    let follows = style.rows.is_none();
    let mut film = Film { encoder, canvas, cell, shown, rows, follows, remains };
    if clip.landings().is_empty() {
        film.look_at(clip.end().height().saturating_sub(1)..clip.end().height());
    }
    clip.each_move(|_, board, landing| film.show_move(board, landing))?;
    film.show(&clip.end().rows_to_grid(film.rows.clone()), None, END)?;
    film.encoder.into_inner().map_err(to_io)?;
    Ok(())
}

/// A frame for each diagram.
pub(crate) fn write_sheet(
    sheet: &Sheet,
    style: &Style,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let panels = Panels::new(Subject::Sheet(sheet), style, 4, MAX_WORK as u64 / 16)?;
    if panels.rows.len() > MAX_ROWS as usize {
        return Err(RenderError::TooManyRows(MAX_ROWS));
    }
    let frame = PanelBox::of(&panels);
    let cell = cell_size(CELL_WITH_TEXT, 1600, frame.rows.max(frame.columns));
    let width = (frame.columns * cell) as u16;
    let height = (frame.rows * cell) as u16;
    let mut encoder = looping_gif(width, height, style, out)?;
    panels.each_panel(|_, panel| {
        let mut canvas = Canvas::new(width.into(), height.into(), cell);
        canvas.draw_panel(&panel, frame, 0, 0);
        let page =
            Frame { delay: PAGE, width, height, buffer: canvas.pixels.into(), ..Frame::default() };
        Ok(encoder.write_frame(&page).map_err(to_io)?)
    })?;
    encoder.into_inner().map_err(to_io)?;
    Ok(())
}

fn looping_gif<'a>(
    width: u16,
    height: u16,
    style: &Style,
    out: &'a mut dyn Write,
) -> io::Result<Encoder<&'a mut dyn Write>> {
    let colours = colour_table(&style.theme);
    let mut encoder = Encoder::new(out, width, height, &colours).map_err(to_io)?;
    encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
    Ok(encoder)
}

/// A rectangle of pixels.
struct Patch {
    across: Range<usize>,
    down: Range<usize>,
}

impl Patch {
    /// The least rectangle that holds both.
    fn around(self, other: &Self) -> Self {
        let hull = |a: Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { across: hull(self.across, &other.across), down: hull(self.down, &other.down) }
    }
}

struct Film<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    canvas: Canvas,
    cell: usize,
    /// What each cell of the canvas shows, in reading order, and the sides at which its piece ends.
    shown: Vec<Option<(Look, [bool; 4])>>,
    rows: Range<u32>,
    follows: bool,
    /// The pieces, if they are outlined.
    remains: Option<Remains>,
}

impl Film<'_> {
    /// Scrolls, by half a view or more, if `wanted` is not well in sight.
    fn look_at(&mut self, wanted: Range<u32>) {
        let len = self.rows.len() as u32;
        if self.follows && (wanted.start < self.rows.start || wanted.end + 3 > self.rows.end) {
            let first = wanted.start.saturating_sub(len / 2);
            self.rows = first..first + len;
        }
    }

    fn show_move(&mut self, board: &Board, landing: &Landing) -> Result<(), RenderError> {
        self.look_at(landing.row()..top_of(landing));
        let before = board.rows_to_grid(self.rows.clone());
        let rows = self.rows.clone();
        let with_piece = |row| {
            let mut grid = before.clone();
            put_piece(&mut grid, &rows, landing, row);
            grid
        };
        // A steered piece falls as far as it can, and then appears in its place.
        let fallen = board.drop_row(landing.mv())?;
        let distance = rows.end.saturating_sub(fallen + landing.mv().shape().height());
        for left in (1..=FALLING_FRAMES).rev() {
            self.show(&with_piece(fallen + distance * left / FALLING_FRAMES), None, FALL)?;
        }
        let landed = with_piece(landing.row());
        self.remains.iter_mut().for_each(|remains| remains.land(landing));
        self.show(&landed, None, REST)?;
        if landing.lines() > 0 {
            self.show(&landed, Some(landing), FLASH)?;
        }
        self.remains.iter_mut().for_each(|remains| remains.clear_rows(landing));
        Ok(())
    }

    fn show(&mut self, grid: &Grid, flashing: Option<&Landing>, delay: u16) -> io::Result<()> {
        let is_first = self.shown[0].is_none();
        let changed = self.paint(grid, flashing);
        let Patch { across, down } = if is_first {
            Patch { across: 0..self.canvas.width, down: 0..self.canvas.height }
        } else {
            // A frame cannot be empty, and one with no change still carries the delay.
            changed.unwrap_or(Patch { across: 0..1, down: 0..1 })
        };
        let mut pixels = Vec::with_capacity(across.len() * down.len());
        for line in self.canvas.pixels.chunks(self.canvas.width).take(down.end).skip(down.start) {
            pixels.extend_from_slice(&line[across.clone()]);
        }
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            left: across.start as u16,
            top: down.start as u16,
            width: across.len() as u16,
            height: down.len() as u16,
            buffer: pixels.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(to_io)
    }

    /// For each cell in reading order, the sides at which an outlined piece ends.
    fn ends(&self, columns: usize) -> Vec<[bool; 4]> {
        let mut ends = vec![[false; 4]; self.shown.len()];
        for piece in self.remains.iter().flat_map(Remains::pieces) {
            for &cell in piece.iter().filter(|cell| self.rows.contains(&cell.row)) {
                let line = (self.rows.end - 1 - cell.row) as usize;
                ends[line * columns + usize::from(cell.column)] = ends_at(piece, cell);
            }
        }
        ends
    }

    /// Redraws the cells that look different now, and returns where they lie.
    fn paint(&mut self, grid: &Grid, flashing: Option<&Landing>) -> Option<Patch> {
        let columns = grid.width().columns();
        let ends = self.ends(columns);
        let mut changed = None;
        for (line, row) in self.rows.clone().rev().enumerate() {
            let flashes = flashing.is_some_and(|landing| landing.cleared().any(|full| full == row));
            for column in 0..columns {
                let block = grid.get(Cell::new(column as u16, row - self.rows.start));
                let look = if flashes { Look::FLASH } else { Look::of(block) };
                let index = line * columns + column;
                if self.shown[index].replace((look, ends[index])) == Some((look, ends[index])) {
                    continue;
                }
                // The margin is half a cell.
                let [x, y] = [column, line].map(|at| at * self.cell + self.cell / 2);
                self.canvas.draw(x, y, look);
                self.canvas.draw_ends(x, y, ends[index]);
                let cell = Patch { across: x..x + self.cell, down: y..y + self.cell };
                changed = Some(changed.iter().fold(cell, Patch::around));
            }
        }
        changed
    }
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
