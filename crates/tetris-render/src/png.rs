//! Stills as PNG.

use std::io::{self, Write};

use png::{ColorType, Encoder, EncodingError};

use crate::panel::{Panels, Subject};
use crate::raster::{CELL_WITH_TEXT, Canvas, PanelBox, cell_size, colour_table};
use crate::{RenderError, Style};

const MAX_CELLS: u64 = 250_000;
/// Viewers refuse images that are much longer.
const LONGEST_SIDE: usize = 32_000;

pub(crate) fn write(
    subject: Subject<'_>,
    style: &Style,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let panels = Panels::new(subject, style, 4, MAX_CELLS)?.in_strips(style);
    let (across, down) = panels.layout();
    let frame = PanelBox::of(&panels);
    let columns = across * frame.columns;
    let rows = down * frame.rows;
    if rows > LONGEST_SIDE / 2 {
        return Err(RenderError::TooManyRows(LONGEST_SIDE as u32 / 2 - 1));
    }
    let largest = if matches!(subject, Subject::Sheet(_)) { CELL_WITH_TEXT } else { 32 };
    let by_sides = cell_size(largest, LONGEST_SIDE, rows.max(columns));
    let cell = by_sides.min(cell_size(largest, 4096, (columns * rows).isqrt()));
    let mut canvas = Canvas::new(columns * cell, rows * cell, cell);
    panels.each_panel(|index, panel| {
        canvas.draw_panel(
            &panel,
            frame,
            index % across * frame.columns,
            index / across * frame.rows,
        );
        Ok(())
    })?;

    let mut encoder = Encoder::new(out, canvas.width as u32, canvas.height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(colour_table(&style.theme));
    Ok(encode(encoder, &canvas.pixels)?)
}

pub(crate) fn encode(encoder: Encoder<'_, &mut dyn Write>, pixels: &[u8]) -> io::Result<()> {
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(pixels)?;
        writer.finish()
    });
    // A closed pipe must stay one, since it is no failure.
    written.map_err(|error| match error {
        EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    })
}
