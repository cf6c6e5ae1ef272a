//! A diagram in colour: its layers, and for a box an exploded view under them.

use std::io::{self, Write};

use crate::polyform::extent;
use crate::{Diagram, Point};

const CELL: f64 = 28.0;
/// How far pieces move from the centre, as a multiple of their distance from it.
const EXPLOSION: f64 = 1.3;

fn colour(piece: usize, lightness: u8) -> String {
    // The golden angle keeps any number of hues apart.
    format!("hsl({},70%,{lightness}%)", (piece * 137 + 190) % 360)
}

/// Isometric, with the columns running down to the right and the rows down to the left.
fn project([x, y, z]: [f64; 3]) -> [f64; 2] {
    [(x - y) * 0.866 * CELL, ((x + y) * 0.5 - z) * CELL]
}

impl Diagram {
    /// Writes an SVG image.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let [columns, rows, layers] = extent(self.cells()).map(|side| side as f64);
        let cubes = if layers > 1.0 { self.exploded() } else { Vec::new() };
        let corners = || cubes.iter().map(|(_, corner)| project(*corner));
        let [low, high] = [f64::min, f64::max].map(|pick| {
            [0, 1].map(|axis| corners().map(|it| it[axis]).reduce(pick).unwrap_or(0.0))
        });
        let (plan_width, plan_height) =
            ((layers * (columns + 1.0) + 1.0) * CELL, (rows + 2.0) * CELL);
        let width = plan_width.max(high[0] - low[0] + 4.0 * CELL).ceil();
        let height = (plan_height
            + if cubes.is_empty() { 0.0 } else { high[1] - low[1] + 3.0 * CELL })
        .ceil();
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" font-size="12" text-anchor="middle" fill="#12151c">
<title>A packing</title>
<rect width="{width}" height="{height}" rx="8"/>
<g transform="translate({:.0} {CELL})">"##,
            CELL + (width - plan_width) / 2.0
        )?;
        self.write_layers(columns, out)?;
        let (x, y) = ((width - low[0] - high[0]) / 2.0, plan_height + CELL - low[1]);
        writeln!(
            out,
            r##"</g><g transform="translate({x:.0} {y:.0})" stroke="#12151c" stroke-width=".6">"##
        )?;
        for &(piece, [x, y, z]) in &cubes {
            let top = [[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]];
            let right = [[1, 0, 0], [1, 1, 0], [1, 1, 1], [1, 0, 1]];
            let front = [[0, 1, 0], [1, 1, 0], [1, 1, 1], [0, 1, 1]];
            for (face, lightness) in [(top, 68), (right, 45), (front, 56)] {
                let points = face
                    .map(|corner| corner.map(f64::from))
                    .map(|[dx, dy, dz]| project([x + dx, y + dy, z + dz]));
                let points = points.map(|[x, y]| format!("{x:.1},{y:.1}")).join(" ");
                writeln!(
                    out,
                    r#"<polygon points="{points}" fill="{}"/>"#,
                    colour(piece, lightness)
                )?;
            }
        }
        writeln!(out, "</g></svg>")
    }

    fn write_layers(&self, columns: f64, out: &mut dyn Write) -> io::Result<()> {
        for (piece, (symbol, cells)) in self.pieces().enumerate() {
            for &[column, row, layer] in cells {
                let (x, y) = (
                    (f64::from(layer) * (columns + 1.0) + f64::from(column)) * CELL,
                    f64::from(row) * CELL,
                );
                // A cell reaches across the gap to its own piece's next one.
                let reach = |right: i16, down: i16| {
                    let has = |right, down| cells.contains(&[column + right, row + down, layer]);
                    if has(right, 0) && has(0, down) && has(right, down) {
                        CELL + 1.0
                    } else {
                        CELL - 2.0
                    }
                };
                let fill = colour(piece, 62);
                for (width, height) in [(reach(1, 0), reach(1, 1)), (CELL - 2.0, reach(0, 1))] {
                    write!(
                        out,
                        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
                    )?;
                }
                writeln!(out, r#"<text x="{}" y="{}">{symbol}</text>"#, x + 13.0, y + 17.0)?;
            }
        }
        Ok(())
    }

    /// Each cube's piece and corner, from the back to the front.
    fn exploded(&self) -> Vec<(usize, [f64; 3])> {
        let mut cubes = Vec::new();
        for (piece, (_, cells)) in self.pieces().enumerate() {
            let centre = |axis: usize| {
                cells.iter().map(|cell| f64::from(cell[axis])).sum::<f64>() / cells.len() as f64
            };
            let moved = |cell: &Point| {
                [0, 1, 2].map(|axis| {
                    f64::from(cell[axis]) + EXPLOSION * [1.0, 1.0, 2.5][axis] * centre(axis)
                })
            };
            cubes.extend(cells.iter().map(|cell| (piece, moved(cell))));
        }
        cubes.sort_by(|a, b| a.1.iter().sum::<f64>().total_cmp(&b.1.iter().sum()));
        cubes
    }
}
