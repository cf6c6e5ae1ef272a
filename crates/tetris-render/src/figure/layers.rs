//! A figure from above, with its layers side by side.

use super::scene::{CELL, Face, Label, Scene, Spot};
use super::{Part, Point, Tint};
use crate::panel::wrap;
use crate::{Rgb, Theme};

/// The pixels between two parts.
const SEAM: f64 = 2.0;
/// A cell has room for two lines of three characters, so many pixels apart.
const LABEL_LINE: f64 = 12.0;

pub(super) fn draw(parts: &[Part], theme: &Theme) -> Scene {
    let columns = || parts.iter().flat_map(|part| &part.cells).map(|cell| f64::from(cell[0]));
    let span = columns().fold(f64::MIN, f64::max) - columns().fold(f64::MAX, f64::min);
    // An empty column parts two layers.
    let layer_width = span + 2.0;
    let mut faces = Vec::new();
    let mut labels = Vec::new();
    for part in parts {
        let fill = part.tint.colour(theme);
        let ink = if part.tint == Tint::Open { theme.ink() } else { fill.ink() };
        for &cell @ [column, row, layer] in &part.cells {
            let x = (f64::from(layer) * layer_width + f64::from(column)) * CELL;
            let corner = Spot { x, y: f64::from(row) * CELL };
            for Spot { x, y } in rectangles(part, cell) {
                let offsets = [(0.0, 0.0), (x, 0.0), (x, y), (0.0, y)];
                let corners = offsets.map(|(x, y)| corner + Spot { x, y });
                faces.push(Face { corners, fill, has_edge: false });
            }
            labels.extend(labels_on(part, corner, ink));
        }
    }
    let top_layer = parts.iter().flat_map(|part| &part.cells).map(|cell| cell[2]).fold(0, i16::max);
    with_layer_names(Scene::around(faces, labels), top_layer, layer_width * CELL, theme.ink())
}

/// Says under each of several layers which it is. They are `step` pixels apart.
fn with_layer_names(layers: Scene, top_layer: i16, step: f64, ink: Rgb) -> Scene {
    if top_layer == 0 {
        return layers;
    }
    let y = layers.size.y + SEAM;
    let mut named = Scene::default();
    // The margin has room for a name that is wider than its layer.
    named.add(layers, Spot { x: CELL / 2.0, y: 0.0 });
    for layer in 0..=top_layer {
        let name = match layer {
            0 => "bottom".to_owned(),
            _ if layer == top_layer => "top".to_owned(),
            _ => (layer + 1).to_string(),
        };
        let words = Scene::of_words(&name, ink);
        let x = (f64::from(layer) + 0.5) * step - words.size.x / 2.0;
        named.add(words, Spot { x, y });
    }
    named.size.x = f64::from(top_layer + 1) * step;
    named
}

fn labels_on(part: &Part, corner: Spot, ink: Rgb) -> impl Iterator<Item = Label> {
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
