//! A figure from above, with its layers side by side.

use super::scene::{CELL, Face, Label, Scene, Spot};
use super::{Part, Point, Tint};
use crate::Palette;
use crate::palette::{GROUND, INK};
use crate::panel::wrap;

/// The pixels between two parts.
const SEAM: f64 = 2.0;
/// A cell has room for two lines of three characters, so many pixels apart.
const LABEL_LINE: f64 = 12.0;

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
            labels.extend(labels_on(part, corner));
        }
    }
    Scene::around(faces, labels)
}

fn labels_on(part: &Part, corner: Spot) -> impl Iterator<Item = Label> {
    let ink = if part.tint == Tint::Open { INK } else { GROUND };
    let lines = wrap(&part.label, 3, 2);
    let middle = (CELL - SEAM) / 2.0;
    let top = middle - (lines.len() as f64 - 1.0) * LABEL_LINE / 2.0;
    lines.into_iter().zip(0..).map(move |(text, line)| {
        let centre = corner + Spot { x: middle, y: top + f64::from(line) * LABEL_LINE };
        Label { centre, text, ink }
    })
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
