//! The chart of all 28 orientations.

use std::io::{self, Write};

use tetris_geometry::{Block, Cell, Piece, Shape, Turns};

use crate::palette::SHADE;
use crate::svg::{self, CELL};
use crate::{Palette, Theme, text};

/// Writes each piece in its four turns, coloured for a terminal if a palette is given.
///
/// # Errors
/// If writing fails.
pub fn write_shapes_text(palette: Option<Palette>, out: &mut dyn Write) -> io::Result<()> {
    for piece in Piece::ALL {
        writeln!(out, "{}", Turns::ALL.map(|turns| format!("{piece}{turns}")).join("      "))?;
        let shapes = Turns::ALL.map(|turns| piece.shape(turns));
        let height = shapes.iter().map(|shape| shape.height()).fold(0, u32::max);
        for down in 0..height {
            let mut line = String::new();
            for shape in shapes {
                push_shape_row(&mut line, piece, shape, down, palette);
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

/// Adds the row that lies `down` from the top of a shape, padded to the width of its heading.
fn push_shape_row(
    line: &mut String,
    piece: Piece,
    shape: &Shape,
    down: u32,
    palette: Option<Palette>,
) {
    for column in 0..8 {
        if down >= shape.height() || column >= shape.width() {
            line.push(' ');
            continue;
        }
        let is_anchor = column == 0 && down == 0;
        let is_filled = shape.cells().contains(&Cell::new(column, shape.height() - 1 - down));
        let symbol = match (is_anchor, is_filled) {
            (true, true) => 'X',
            (true, false) => 'x',
            (false, true) => piece.letter(),
            (false, false) => '.',
        };
        let colour = palette.filter(|_| is_filled).map(|it| it.colour(Block::Piece(piece)));
        text::push_cell(line, symbol, colour);
    }
}

/// Writes the same chart as an SVG image.
///
/// # Errors
/// If writing fails.
pub fn write_shapes_svg(theme: &Theme, out: &mut dyn Write) -> io::Result<()> {
    let step_x = 9 * CELL / 2;
    let step_y = 5 * CELL + 4;
    let title = "The 28 orientations, each with a cross on its anchor";
    svg::open(7 * step_x + CELL / 2, 4 * step_y + CELL / 2, title, theme, out)?;
    for (piece, turns) in
        Piece::ALL.into_iter().flat_map(|piece| Turns::ALL.map(|turns| (piece, turns)))
    {
        let x = CELL + piece.index() * step_x;
        let y = 30 + turns.index() * step_y;
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        writeln!(out, r#"<text x="1" y="-6" font-size="13">{piece}{turns}</text>"#)?;
        let shape = piece.shape(turns);
        let fill = theme.colour(Block::Piece(piece));
        svg::empty_cells(shape.width().into(), shape.rows().len(), out)?;
        for cell in shape.cells() {
            let down = (shape.height() - 1 - cell.row) as usize;
            svg::block(cell.column.into(), down, fill, fill.darker(), out)?;
        }
        let fills_anchor = shape.cells().contains(&Cell::new(0, shape.height() - 1));
        let ink = if fills_anchor { SHADE } else { theme.highlight() };
        writeln!(out, r#"<path d="M7 7l10 10m0-10L7 17" stroke="{ink}" stroke-width="2.5"/></g>"#)?;
    }
    writeln!(out, "</svg>")
}
