//! A figure from above, with its layers side by side.

use super::scene::{CELL, Face, Label, Scene, Spot};
use super::{Part, Point, Tint};
use crate::Palette;
use crate::palette::GROUND;
use crate::sheet::as_plain_text;

/// The pixels between two parts.
const SEAM: f64 = 2.0;

pub(super) fn draw(parts: &[Part], palette: Palette) -> Scene {
    let columns = || parts.iter().flat_map(|part| &part.cells).map(|cell| f64::from(cell[0]));
    let span = columns().fold(f64::MIN, f64::max) - columns().fold(f64::MAX, f64::min);
    // An empty column parts two layers.
    let layer_width = span + 2.0;
    let mut faces = Vec::new();
    let mut labels = Vec::new();
    for part in parts {
        let fill = part.tint.colour(palette);
        for &cell @ [column, row, layer] in &part.cells {
            let x = (f64::from(layer) * layer_width + f64::from(column)) * CELL;
            let corner = Spot { x, y: f64::from(row) * CELL };
            for Spot { x, y } in rectangles(part, cell) {
                let offsets = [(0.0, 0.0), (x, 0.0), (x, y), (0.0, y)];
                let corners = offsets.map(|(x, y)| corner + Spot { x, y });
                faces.push(Face { corners, fill, has_edge: false });
            }
            if let Tint::Marked(symbol) = part.tint {
                let middle = (CELL - SEAM) / 2.0;
                let centre = corner + Spot { x: middle, y: middle };
                labels.push(Label {
                    centre,
                    text: as_plain_text(&symbol.to_string()),
                    ink: GROUND,
                });
            }
        }
    }
    Scene::around(faces, labels)
}

/// The sizes of the rectangles that draw a cell. They reach over the seams inside its part, to the
/// right and down, but not into an inner corner.
fn rectangles(part: &Part, [column, row, layer]: Point) -> Vec<Spot> {
    let has = |right: i16, down: i16| {
        let cell = [column.saturating_add(right), row.saturating_add(down), layer];
        part.cells.binary_search(&cell).is_ok()
    };
    let alone = CELL - SEAM;
    // The overlap of a pixel keeps a viewer's smoothing from showing a line.
    let joined = CELL + 1.0;
    let wide = Spot { x: joined, y: alone };
    let tall = Spot { x: alone, y: joined };
    match (has(1, 0), has(0, 1)) {
        (true, true) if has(1, 1) => vec![Spot { x: joined, y: joined }],
        (true, true) => vec![wide, tall],
        (true, false) => vec![wide],
        (false, true) => vec![tall],
        (false, false) => vec![Spot { x: alone, y: alone }],
    }
}
