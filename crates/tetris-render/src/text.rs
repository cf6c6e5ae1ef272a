//! Pictures as letters in a frame.

use std::io::{self, Write};

use tetris_geometry::Block;

use crate::panel::{Panel, Panels, Subject};
use crate::{Clip, Palette, RenderError, Rgb, Style};

pub(crate) fn write(
    subject: Subject<'_>,
    style: &Style,
    palette: Option<Palette>,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    Panels::new(subject, style, 1, Clip::MAX_CELLS)?.each_panel(|index, panel| {
        if index > 0 {
            writeln!(out)?;
        }
        Ok(write_panel(&panel, palette, out)?)
    })
}

fn write_panel(panel: &Panel<'_>, palette: Option<Palette>, out: &mut dyn Write) -> io::Result<()> {
    let width = panel.grid.width().get();
    for row in (panel.rows.start..panel.rows.start + panel.grid.height().max(1)).rev() {
        let mut line = String::new();
        for column in 0..width {
            let block = panel.block(column, row);
            let mut symbol = Block::symbol(block);
            if panel.landing.is_some() && panel.is_outlined(column, row) {
                symbol.make_ascii_lowercase();
            }
            push_cell(&mut line, symbol, palette.zip(block).map(|(it, block)| it.colour(block)));
        }
        writeln!(out, "|{line}|{}", if panel.is_clearing(row) { " <" } else { "" })?;
    }
    // The wavy edge stops a part of a board from being read back as the whole.
    writeln!(out, "+{}+", if panel.is_partial { "~" } else { "-" }.repeat(width.into()))?;
    for place in (0..=(width - 1).max(1).ilog10()).rev().map(|power| 10_u16.pow(power)) {
        let digit = |column: u16| match column / place {
            0 if place > 1 => ' ',
            value => char::from(b'0' + (value % 10) as u8),
        };
        writeln!(out, " {}", String::from_iter((0..width).map(digit)))?;
    }
    writeln!(out, "{}", panel.caption)?;
    if !panel.comment.is_empty() {
        writeln!(out, "{}: {}", panel.comment_label, panel.comment)?;
    }
    Ok(())
}

/// Colours come from the 6x6x6 cube, which more terminals know than 24-bit codes.
pub(crate) fn push_cell(line: &mut String, symbol: char, colour: Option<Rgb>) {
    let Some(Rgb(channels)) = colour else { return line.push(symbol) };
    let level = |channel: u8| if channel < 75 { 0 } else { (channel - 35) / 40 };
    let code = 16 + channels.into_iter().fold(0, |code, channel| code * 6 + level(channel));
    *line += &format!("\x1b[38;5;16;48;5;{code}m{symbol}\x1b[0m");
}
