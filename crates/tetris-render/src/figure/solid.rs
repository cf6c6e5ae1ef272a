//! Cubes in perspective, seen from above, in front and to the right.
//!
//! The view is a rotation and no reflection, so a screw keeps its hand. It looks along no diagonal
//! of a cube, where one cube would hide another exactly.

use super::scene::{CELL, Face, Label, Scene, Spot};
use super::{Part, Tint};
use crate::palette::{SHADE, SHINE};
use crate::{Rgb, Theme};

/// How far a part moves along each axis, as a multiple of its distance from the origin. Layers
/// move further apart than rows, since they hide more of each other.
const SPREAD: [f64; 3] = [1.2, 1.8, 3.6];
/// The least pixels between two parts of an exploded view.
const CLEARANCE: f64 = 8.0;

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

pub(super) fn whole(parts: &[Part], theme: &Theme) -> Scene {
    Scene::around(cubes_of(parts, theme).iter().flat_map(Cube::faces).collect(), Vec::new())
}

/// The parts with their symbols, each moved outwards until it hides no other.
pub(super) fn exploded(parts: &[Part], theme: &Theme) -> Scene {
    let solid = parts.iter().filter(|part| part.tint != Tint::Open && !part.cells.is_empty());
    let mut parts = Vec::from_iter(solid.map(|part| (middle_when_spread(part), part)));
    let sum = parts.iter().fold(Spot::default(), |sum, &(middle, _)| sum + middle);
    let centre = sum * (1.0 / parts.len() as f64);
    // The inner parts keep their places, and the outer ones give way.
    parts.sort_by(|(a, _), (b, _)| (*a - centre).length().total_cmp(&(*b - centre).length()));

    let mut all = Scene::default();
    let mut taken = Vec::<[Spot; 2]>::new();
    for (middle, part) in parts {
        let scene = lettered(part, theme);
        let outwards = middle - centre;
        let step = match outwards.length() {
            ..1.0 => Spot { x: CLEARANCE, y: 0.0 },
            length => outwards * (CLEARANCE / length),
        };
        let mut corner = middle - scene.size * 0.5;
        while taken.iter().any(|&other| are_near([corner, corner + scene.size], other)) {
            corner = corner + step;
        }
        taken.push([corner, corner + scene.size]);
        all.add(scene, corner);
    }
    Scene::around(all.faces, all.labels)
}

fn middle_when_spread(part: &Part) -> Spot {
    on_page([0, 1, 2].map(|axis| {
        let sum: f64 = part.cells.iter().map(|cell| f64::from(cell[axis])).sum();
        (1.0 + SPREAD[axis]) * sum / part.cells.len() as f64
    }))
}

/// Each rectangle is its top left and its bottom right corner.
fn are_near(one: [Spot; 2], other: [Spot; 2]) -> bool {
    let reaches = |[_, end]: [Spot; 2], [start, _]: [Spot; 2]| {
        start.x < end.x + CLEARANCE && start.y < end.y + CLEARANCE
    };
    reaches(one, other) && reaches(other, one)
}

/// One part, with its label on the front of its nearest cube, which no other hides.
fn lettered(part: &Part, theme: &Theme) -> Scene {
    let cubes = cubes_of(std::slice::from_ref(part), theme);
    let label = cubes.last().map(|nearest| {
        let [_, Face { corners, fill, .. }, _] = nearest.faces();
        Label { centre: (corners[0] + corners[2]) * 0.5, text: part.label.clone(), ink: fill.ink() }
    });
    Scene::around(cubes.iter().flat_map(Cube::faces).collect(), Vec::from_iter(label))
}

/// The nearer cubes come later, to be drawn over those behind them.
fn cubes_of(parts: &[Part], theme: &Theme) -> Vec<Cube> {
    let mut cubes = Vec::new();
    for Part { tint, cells, .. } in parts.iter().filter(|part| part.tint != Tint::Open) {
        let colour = tint.colour(theme);
        cubes.extend(cells.iter().map(|cell| Cube { corner: cell.map(f64::from), colour }));
    }
    cubes.sort_by(|a, b| along(NEARER, a.corner).total_cmp(&along(NEARER, b.corner)));
    cubes
}

fn on_page(point: [f64; 3]) -> Spot {
    Spot { x: along(RIGHT, point), y: along(DOWN, point) } * CELL
}

impl Cube {
    fn faces(&self) -> [Face; 3] {
        let face = |offsets: [[u8; 3]; 4], fill| {
            let corners = offsets.map(|offset| {
                on_page([0, 1, 2].map(|axis| self.corner[axis] + f64::from(offset[axis])))
            });
            Face { corners, fill, has_edge: true }
        };
        [
            face(TOP, self.colour.mixed(SHINE, 30)),
            face(FRONT, self.colour),
            face(SIDE, self.colour.mixed(SHADE, 30)),
        ]
    }
}

fn along(direction: [f64; 3], point: [f64; 3]) -> f64 {
    (0..3).map(|axis| direction[axis] * point[axis]).sum()
}
