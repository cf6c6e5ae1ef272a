//! Cubes in perspective, seen from above, in front and to the right.
//!
//! The view is a rotation and no reflection, so a screw keeps its hand. It looks along no diagonal
//! of a cube, where one cube would hide another exactly.

use super::scene::{CELL, Face, Scene, Spot};
use super::{Part, Tint};
use crate::palette::{FLASH, GROUND};
use crate::{Palette, Rgb};

/// How far parts move from the origin, as a multiple of their distance from it.
pub(super) const EXPLOSION: f64 = 1.3;
/// Layers move further apart than rows, since they hide more of each other.
const SPREAD: [f64; 3] = [1.2, 1.8, 4.0];

/// What a step along each axis adds: for a view that is turned by 25 degrees and raised by 30.
const RIGHT: [f64; 3] = [0.906, -0.423, 0.0];
const DOWN: [f64; 3] = [0.211, 0.453, -0.866];
const NEARER: [f64; 3] = [0.366, 0.785, 0.5];

const TOP: [[u8; 3]; 4] = [[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]];
const FRONT: [[u8; 3]; 4] = [[0, 1, 0], [1, 1, 0], [1, 1, 1], [0, 1, 1]];
const SIDE: [[u8; 3]; 4] = [[1, 0, 0], [1, 1, 0], [1, 1, 1], [1, 0, 1]];

struct Cube {
    corner: [f64; 3],
    colour: Rgb,
}

pub(super) fn draw(parts: &[Part], explosion: f64, palette: Palette) -> Scene {
    let mut cubes = Vec::new();
    for Part { tint, cells, .. } in parts.iter().filter(|part| part.tint != Tint::Open) {
        let shift = [0, 1, 2].map(|axis| {
            let sum: f64 = cells.iter().map(|cell| f64::from(cell[axis])).sum();
            explosion * SPREAD[axis] * sum / cells.len() as f64
        });
        for cell in cells {
            let corner = [0, 1, 2].map(|axis| f64::from(cell[axis]) + shift[axis]);
            cubes.push(Cube { corner, colour: tint.colour(palette) });
        }
    }
    // Nearer cubes are drawn later, over those behind them.
    cubes.sort_by(|a, b| along(NEARER, a.corner).total_cmp(&along(NEARER, b.corner)));
    Scene::around(cubes.iter().flat_map(Cube::faces).collect(), Vec::new())
}

impl Cube {
    fn faces(&self) -> [Face; 3] {
        let face = |offsets: [[u8; 3]; 4], fill| {
            let corners = offsets.map(|offset| {
                let point = [0, 1, 2].map(|axis| self.corner[axis] + f64::from(offset[axis]));
                Spot { x: along(RIGHT, point) * CELL, y: along(DOWN, point) * CELL }
            });
            Face { corners, fill, has_edge: true }
        };
        [
            face(TOP, self.colour.mixed(FLASH, 30)),
            face(FRONT, self.colour),
            face(SIDE, self.colour.mixed(GROUND, 30)),
        ]
    }
}

fn along(direction: [f64; 3], point: [f64; 3]) -> f64 {
    (0..3).map(|axis| direction[axis] * point[axis]).sum()
}
