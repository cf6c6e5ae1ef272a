//! Stills as PNG.

use std::io::{self, Write};

use png::{ColorType, Encoder, EncodingError};

use crate::panel::{Panels, Subject};
use crate::raster::{
    CELL_WITH_TEXT, Canvas, PanelBox, cell_size, characters_in, colour_table, rows_for,
};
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
    let title = panels.title(characters_in(columns - 1));
    let above = rows_for(title.len()) + usize::from(!title.is_empty());
    let rows = above + down * frame.rows;
    if rows > LONGEST_SIDE / 2 {
        return Err(RenderError::TooManyRows(LONGEST_SIDE as u32 / 2 - 1));
    }
    let by_sides = cell_size(CELL_WITH_TEXT, LONGEST_SIDE, rows.max(columns));
    // A sheet may be larger, so that more of them have room for their captions.
    let side = if title.is_empty() { 4096 } else { 6600 };
    let cell = by_sides.min(cell_size(CELL_WITH_TEXT, side, (columns * rows).isqrt()));
    let mut canvas = Canvas::new(columns * cell, rows * cell, cell);
    canvas.draw_lines(cell / 2, cell / 2, &title);
    panels.each_panel(|index, panel| {
        canvas.draw_panel(
            &panel,
            frame,
            index % across * frame.columns,
            above + index / across * frame.rows,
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
