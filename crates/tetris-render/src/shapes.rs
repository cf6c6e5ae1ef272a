//! The chart of all 28 orientations.

use std::io::{self, Write};

use tetris_geometry::{Block, Cell, Piece, Turns};

use crate::palette::{FLASH, GROUND};
use crate::svg::{self, CELL};
use crate::{Palette, text};

/// Writes each piece in its four turns, coloured for a terminal if a palette is given.
///
/// # Errors
/// If writing fails.
pub fn write_shapes_text(palette: Option<Palette>, out: &mut dyn Write) -> io::Result<()> {
    for piece in Piece::ALL {
        writeln!(out, "{}", Turns::ALL.map(|turns| format!("{piece}{turns}")).join("      "))?;
        let shapes = Turns::ALL.map(|turns| piece.shape(turns));
        for down in 0..shapes.iter().map(|shape| shape.height()).fold(0, u32::max) {
            let mut line = String::new();
            for (shape, column) in shapes.iter().flat_map(|shape| (0..8).map(move |at| (shape, at)))
            {
                let row = shape.height().checked_sub(down + 1).filter(|_| column < shape.width());
                let filled = row.is_some_and(|row| shape.cells().contains(&Cell::new(column, row)));
                let symbol = match (column + down as u16 == 0, filled) {
                    (true, true) => 'X',
                    (true, false) => 'x',
                    (false, true) => piece.letter(),
                    (false, false) => row.map_or(' ', |_| '.'),
                };
                let colour = palette.filter(|_| filled).map(|it| it.colour(Block::Piece(piece)));
                text::push_cell(&mut line, symbol, colour);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        writeln!(out)?;
    }
    writeln!(
        out,
        "A move's column is that of the anchor: X where it is filled, x where it is empty."
    )
}

/// Writes the same chart as an SVG image.
///
/// # Errors
/// If writing fails.
pub fn write_shapes_svg(palette: Palette, out: &mut dyn Write) -> io::Result<()> {
    let (step_x, step_y) = (9 * CELL / 2, 5 * CELL + 4);
    let title = "The 28 orientations, each with a cross on its anchor";
    svg::open(7 * step_x + CELL / 2, 4 * step_y + CELL / 2, title, out)?;
    for (piece, turns) in
        Piece::ALL.into_iter().flat_map(|piece| Turns::ALL.map(|turns| (piece, turns)))
    {
        let (x, y) = (CELL + piece.index() * step_x, 30 + turns.index() * step_y);
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        writeln!(out, r#"<text x="1" y="-6" font-size="13">{piece}{turns}</text>"#)?;
        let (shape, fill) = (piece.shape(turns), palette.colour(Block::Piece(piece)));
        svg::empty_cells(shape.width().into(), shape.rows().len(), out)?;
        for cell in shape.cells() {
            let down = (shape.height() - 1 - cell.row) as usize;
            svg::block(cell.column.into(), down, fill, fill.darker(), out)?;
        }
        let ink =
            if shape.cells().contains(&Cell::new(0, shape.height() - 1)) { GROUND } else { FLASH };
        writeln!(out, r#"<path d="M7 7l10 10m0-10L7 17" stroke="{ink}" stroke-width="2.5"/></g>"#)?;
    }
    writeln!(out, "</svg>")
}
