//! Pictures as SVG.

use std::io::{self, Write};

use crate::borders::Side;
use crate::panel::{Panel, Panels, Subject, wrap};
use crate::{RenderError, Rgb, Style, Theme};

pub(crate) const CELL: usize = 24;
const MARGIN: usize = 12;
const TEXT_LINE: usize = 16;
/// A generous width for one character of the 11-pixel font.
const CHARACTER: usize = 7;
const MAX_CELLS: u64 = 250_000;
/// The stroke lies behind the letters, so that they can be read on any piece.
const LABEL_STYLE: &str = r#"stroke-width="5" stroke-linejoin="round" paint-order="stroke" font-size="14" font-weight="bold" text-anchor="middle" dominant-baseline="central""#;

pub(crate) fn write(
    subject: Subject<'_>,
    style: &Style,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let panels = Panels::new(subject, style, 4, MAX_CELLS)?.in_strips(style);
    let (across, down) = panels.layout();
    let inner_width = panels.columns.max(10) * CELL;
    let characters = inner_width / CHARACTER;
    let comment_lines = panels.comment_lines(characters);
    // A caption is mostly digits, which are narrower than the widest letters.
    let caption_characters = inner_width / (CHARACTER - 1);
    let caption_lines = panels.caption_lines(caption_characters);
    let step_x = inner_width + MARGIN;
    let step_y =
        panels.rows.len() * CELL + (1 + caption_lines + comment_lines) * TEXT_LINE + MARGIN;
    let title = match subject {
        Subject::Game(_) => "A Tetris board",
        Subject::Sheet(sheet) => &sheet.title,
    };
    let heading = panels.title((across * step_x - MARGIN) / CHARACTER);
    let above = heading.len() * TEXT_LINE + if heading.is_empty() { 0 } else { MARGIN };
    open(
        across * step_x + MARGIN,
        above + down * step_y + MARGIN,
        &escape(title),
        &style.theme,
        out,
    )?;
    for (line, number) in heading.iter().zip(1..) {
        let y = MARGIN / 2 + number * TEXT_LINE;
        writeln!(out, r#"<text x="{MARGIN}" y="{y}" font-size="13">{}</text>"#, escape(line))?;
    }
    panels.each_panel(|index, panel| {
        let x = MARGIN + index % across * step_x;
        let y = above + MARGIN + index / across * step_y;
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        write_cells(&panel, &style.theme, out)?;
        let mut words = match subject {
            Subject::Game(_) => vec![panel.caption.clone()],
            Subject::Sheet(_) => wrap(&panel.caption, caption_characters, caption_lines),
        };
        words.extend(wrap(panel.comment, characters, comment_lines));
        write_words(&panel, &words, out)?;
        Ok(writeln!(out, "</g>")?)
    })?;
    Ok(writeln!(out, "</svg>")?)
}

pub(crate) fn open(
    width: usize,
    height: usize,
    title: &str,
    theme: &Theme,
    out: &mut dyn Write,
) -> io::Result<()> {
    let pattern = empty_cell_pattern(theme);
    let [ink, ground] = [theme.ink(), theme.ground()];
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" font-size="11" fill="{ink}">
<title>{title}</title>
{pattern}
<rect width="{width}" height="{height}" rx="8" fill="{ground}"/>"#
    )
}

/// The definition that [`empty_cells`] uses.
pub(crate) fn empty_cell_pattern(theme: &Theme) -> String {
    let empty = theme.empty();
    format!(
        r#"<defs><pattern id="empty" width="{CELL}" height="{CELL}" patternUnits="userSpaceOnUse"><rect x="1" y="1" width="22" height="22" rx="3" fill="{empty}"/></pattern></defs>"#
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
    let x = column * CELL + 2;
    let y = down * CELL + 2;
    let look = format_args!(r#"rx="2" fill="{fill}" stroke="{edge}" stroke-width="2""#);
    writeln!(out, r#"<rect x="{x}" y="{y}" width="20" height="20" {look}/>"#)
}

pub(crate) fn write_cells(panel: &Panel<'_>, theme: &Theme, out: &mut dyn Write) -> io::Result<()> {
    let columns = panel.grid.width().columns();
    let [highlight, ground] = [theme.highlight(), theme.ground()];
    empty_cells(columns, panel.rows.len(), out)?;
    let down = |row: u32| (panel.rows.end - 1 - row) as usize;
    for (cell, kind) in panel.grid.blocks() {
        let row = panel.rows.start + cell.row;
        let fill = theme.colour(kind);
        let edge = if panel.is_outlined(cell.column, row) { highlight } else { fill.darker() };
        block(cell.column.into(), down(row), fill, edge, out)?;
    }
    write_borders(&panel.borders(), highlight, out)?;
    for (column, down, words) in panel.labels() {
        let x = column * CELL + CELL / 2;
        let y = down * CELL + CELL / 2;
        let look = format_args!(r#"fill="{highlight}" stroke="{ground}" {LABEL_STYLE}"#);
        writeln!(out, r#"<text x="{x}" y="{y}" {look}>{}</text>"#, escape(words))?;
    }
    for row in panel.rows.clone().filter(|&row| panel.is_clearing(row)) {
        let y = down(row) * CELL;
        let width = columns * CELL;
        writeln!(
            out,
            r#"<rect y="{y}" width="{width}" height="{CELL}" fill="{highlight}" opacity=".45"/>"#
        )?;
    }
    Ok(())
}

fn write_borders(sides: &[Side], highlight: Rgb, out: &mut dyn Write) -> io::Result<()> {
    if sides.is_empty() {
        return Ok(());
    }
    write!(out, r#"<path stroke="{highlight}" stroke-width="2" stroke-linecap="round" d=""#)?;
    for &Side { right, down, is_upright } in sides {
        write!(
            out,
            "M{} {}{}{CELL}",
            right * CELL,
            down * CELL,
            if is_upright { 'v' } else { 'h' }
        )?;
    }
    writeln!(out, r#""/>"#)
}

/// The numbers of the columns, and the lines of the caption and the comment.
fn write_words(panel: &Panel<'_>, lines: &[String], out: &mut dyn Write) -> io::Result<()> {
    let bottom = panel.rows.len() * CELL;
    writeln!(out, r#"<g text-anchor="middle" font-size="9" opacity=".7">"#)?;
    for column in 0..panel.grid.width().columns() {
        write!(
            out,
            r#"<text x="{}" y="{}">{column}</text>"#,
            column * CELL + CELL / 2,
            bottom + 11
        )?;
    }
    writeln!(out, "</g>")?;
    for (line, number) in lines.iter().zip(2..) {
        writeln!(out, r#"<text y="{}">{}</text>"#, bottom + number * TEXT_LINE - 2, escape(line))?;
    }
    Ok(())
}

pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
