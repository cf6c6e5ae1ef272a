//! Pictures as letters in a frame.

use std::io::{self, Write};

use anstyle::Ansi256Color;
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
            let colour = palette.zip(block).map(|(palette, block)| palette.colour(block));
            push_cell(&mut line, symbol, colour);
        }
        writeln!(out, "|{line}|{}", if panel.is_clearing(row) { " <" } else { "" })?;
    }
    // The wavy edge stops a part of a board from being read back as the whole.
    writeln!(out, "+{}+", if panel.is_partial { "~" } else { "-" }.repeat(width.into()))?;
    write_column_numbers(width, out)?;
    writeln!(out, "{}", panel.caption)?;
    for (label, words) in [(panel.comment_label, panel.comment), ("moves", panel.moves)] {
        if !words.is_empty() {
            writeln!(out, "{label}: {words}")?;
        }
    }
    Ok(())
}

/// Each number reads downwards, so there is a line for each digit of the last.
fn write_column_numbers(width: u16, out: &mut dyn Write) -> io::Result<()> {
    let highest_power = (width - 1).max(1).ilog10();
    for power in (0..=highest_power).rev() {
        let digit = |column: u16| match column / 10_u16.pow(power) {
            0 if power > 0 => ' ',
            value => char::from(b'0' + (value % 10) as u8),
        };
        writeln!(out, " {}", String::from_iter((0..width).map(digit)))?;
    }
    Ok(())
}

/// Colours come from the 6x6x6 cube, which more terminals know than 24-bit codes.
pub(crate) fn push_cell(line: &mut String, symbol: char, colour: Option<Rgb>) {
    let Some(colour) = colour else { return line.push(symbol) };
    let black_on_colour = nearest_in_cube(Rgb([0; 3])).on(nearest_in_cube(colour));
    *line += &format!("{black_on_colour}{symbol}{black_on_colour:#}");
}

fn nearest_in_cube(Rgb(channels): Rgb) -> Ansi256Color {
    const FIRST_OF_CUBE: u8 = 16;
    // The six levels are 0, 95, 135, 175, 215 and 255.
    let level = |channel: u8| if channel < 75 { 0 } else { (channel - 35) / 40 };
    let [red, green, blue] = channels.map(level);
    Ansi256Color(FIRST_OF_CUBE + 36 * red + 6 * green + blue)
}
