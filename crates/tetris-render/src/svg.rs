use std::io::{self, Write};

use crate::palette::{EMPTY, FLASH, GROUND, INK};
use crate::panel::{Panel, Sheet};
use crate::{Clip, Palette, RenderError, Rgb, Style};

pub(crate) const CELL: usize = 24;
const MARGIN: usize = 12;
const TEXT_LINE: usize = 16;
/// A generous width for one character of the 11-pixel font.
const CHARACTER: usize = 7;
const MAX_CELLS: u64 = 250_000;

pub(crate) fn write(clip: &Clip, style: &Style, out: &mut dyn Write) -> Result<(), RenderError> {
    let sheet = Sheet::new(clip, style, 4, MAX_CELLS)?;
    let (across, down) = sheet.layout();
    let text_lines = if clip.comments().is_empty() { 2 } else { 3 };
    let inner_width = (clip.end().width().columns() * CELL).max(10 * CELL);
    let step = (inner_width + MARGIN, sheet.rows.len() * CELL + text_lines * TEXT_LINE + MARGIN);
    open(across * step.0 + MARGIN, down * step.1 + MARGIN, "A Tetris board", out)?;
    sheet.each_panel(|index, panel| {
        let (x, y) = (MARGIN + index % across * step.0, MARGIN + index / across * step.1);
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        write_panel(&panel, style.palette, inner_width, out)?;
        Ok(writeln!(out, "</g>")?)
    })?;
    Ok(writeln!(out, "</svg>")?)
}

pub(crate) fn open(
    width: usize,
    height: usize,
    title: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" font-size="11" fill="{INK}">
<title>{title}</title>
<defs><pattern id="empty" width="{CELL}" height="{CELL}" patternUnits="userSpaceOnUse"><rect x="1" y="1" width="22" height="22" rx="3" fill="{EMPTY}"/></pattern></defs>
<rect width="{width}" height="{height}" rx="8" fill="{GROUND}"/>"#
    )
}

pub(crate) fn empty_cells(columns: usize, rows: usize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        r#"<rect width="{}" height="{}" fill="url(#empty)"/>"#,
        columns * CELL,
        rows * CELL
    )
}

/// `down` counts rows from the top.
pub(crate) fn block(
    column: usize,
    down: usize,
    fill: Rgb,
    edge: Rgb,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (x, y) = (column * CELL + 2, down * CELL + 2);
    let look = format_args!(r#"rx="2" fill="{fill}" stroke="{edge}" stroke-width="2""#);
    writeln!(out, r#"<rect x="{x}" y="{y}" width="20" height="20" {look}/>"#)
}

fn write_panel(
    panel: &Panel<'_>,
    palette: Palette,
    room: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (columns, bottom) = (panel.grid.width().columns(), panel.rows.len() * CELL);
    empty_cells(columns, panel.rows.len(), out)?;
    let down = |row: u32| (panel.rows.end - 1 - row) as usize;
    for (cell, kind) in panel.grid.blocks() {
        let (row, fill) = (panel.rows.start + cell.row, palette.colour(kind));
        let edge = if panel.is_landed(cell.column, row) { FLASH } else { fill.darker() };
        block(cell.column.into(), down(row), fill, edge, out)?;
    }
    for row in panel.rows.clone().filter(|&row| panel.is_clearing(row)) {
        let (y, width) = (down(row) * CELL, columns * CELL);
        writeln!(
            out,
            r#"<rect y="{y}" width="{width}" height="{CELL}" fill="{FLASH}" opacity=".45"/>"#
        )?;
    }
    writeln!(out, r#"<g text-anchor="middle" font-size="9" opacity=".7">"#)?;
    for column in 0..columns {
        write!(
            out,
            r#"<text x="{}" y="{}">{column}</text>"#,
            column * CELL + CELL / 2,
            bottom + 11
        )?;
    }
    writeln!(out, "</g>\n<text y=\"{}\">{}</text>", bottom + 2 * TEXT_LINE - 2, panel.caption)?;
    if !panel.comment.is_empty() {
        let (y, fits) = (bottom + 3 * TEXT_LINE - 2, room / CHARACTER);
        let mut shown = String::from_iter(panel.comment.chars().take(fits));
        shown.extend((shown.len() < panel.comment.len()).then_some('…'));
        writeln!(out, r#"<text y="{y}">{}</text>"#, escape(&shown))?;
    }
    Ok(())
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
