//! Cells as pixels, in one table of colours.

use tetris_geometry::{Block, Piece};

use crate::Palette;
use crate::palette::{EMPTY, FLASH, GROUND};

/// How one cell looks: an index into the table of colours, where its darker edge comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look(u8);

impl Look {
    pub(crate) const FLASH: Self = Self(3);

    pub(crate) fn of(block: Option<Block>) -> Self {
        match block {
            None => Self(1),
            Some(Block::Grey) => Self(5),
            Some(Block::Piece(piece)) => Self(7 + 2 * piece.index() as u8),
        }
    }
}

/// Red, green and blue for each index. Index 0 is the ground.
pub(crate) fn colour_table(palette: Palette) -> Vec<u8> {
    let blocks = [Block::Grey].into_iter().chain(Piece::ALL.map(Block::Piece));
    let shaded = blocks.map(|block| palette.colour(block)).flat_map(|it| [it, it.darker()]);
    [GROUND, EMPTY, EMPTY, FLASH, FLASH].into_iter().chain(shaded).flat_map(|it| it.0).collect()
}

/// The side of a cell in pixels: `largest`, or less so that `cells` fit in `room`.
pub(crate) fn cell_size(largest: usize, room: usize, cells: usize) -> usize {
    (room / cells).clamp(2, largest)
}

pub(crate) struct Canvas {
    pub(crate) pixels: Vec<u8>,
    pub(crate) width: usize,
    pub(crate) height: usize,
    cell: usize,
}

impl Canvas {
    pub(crate) fn new(width: usize, height: usize, cell: usize) -> Self {
        Self { pixels: vec![0; width * height], width, height, cell }
    }

    /// Draws the cell whose top left pixel is (`x`, `y`).
    pub(crate) fn draw(&mut self, x: usize, y: usize, look: Look) {
        let (gap, edge) = (self.cell.div_ceil(16) * usize::from(self.cell > 3), self.cell / 8);
        let side = self.cell - gap;
        for line in 0..side {
            let colour = look.0 + u8::from(line >= side - edge);
            self.pixels[(y + gap / 2 + line) * self.width + x + gap / 2..][..side].fill(colour);
        }
    }
}

#[cfg(feature = "png")]
pub(crate) fn write_png(
    clip: &crate::Clip,
    style: &crate::Style,
    out: &mut dyn std::io::Write,
) -> Result<(), crate::RenderError> {
    const MAX_CELLS: u64 = 250_000;
    /// Viewers refuse images that are much longer.
    const LONGEST_SIDE: usize = 32_000;

    let sheet = crate::panel::Sheet::new(clip, style, 4, MAX_CELLS)?;
    let (across, down) = sheet.layout();
    let step = (clip.end().width().columns() + 1, sheet.rows.len() + 1);
    let (columns, rows) = (across * step.0, down * step.1);
    if rows > LONGEST_SIDE / 2 {
        return Err(crate::RenderError::TooManyRows(LONGEST_SIDE as u32 / 2 - 1));
    }
    let cell = cell_size(32, LONGEST_SIDE, rows).min(cell_size(32, 4096, (columns * rows).isqrt()));
    let mut canvas = Canvas::new(columns * cell, rows * cell, cell);
    sheet.each_panel(|index, panel| {
        let (left, top) = (index % across * step.0, index / across * step.1);
        for (line, row) in panel.rows.clone().rev().enumerate() {
            for column in 0..panel.grid.width().get() {
                let flashes = panel.is_clearing(row) && !panel.is_landed(column, row);
                let look = if flashes { Look::FLASH } else { Look::of(panel.block(column, row)) };
                let [x, y] =
                    [left + usize::from(column), top + line].map(|at| at * cell + cell / 2);
                canvas.draw(x, y, look);
            }
        }
        Ok(())
    })?;

    let mut encoder = png::Encoder::new(out, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colour_table(style.palette));
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&canvas.pixels)?;
        writer.finish()
    });
    Ok(written.map_err(|error| match error {
        png::EncodingError::IoError(error) => error,
        other => std::io::Error::other(other),
    })?)
}
