//! Random puzzles, and plain ways to compare their packings.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use tetris_oracle::Rng;
use tetris_packing::{Budget, Diagram, PieceSet, Point, Puzzle};

pub(crate) type Parts = BTreeSet<BTreeSet<Point>>;

pub(crate) fn draw(cells: &[Point]) -> String {
    let last = |axis: usize| cells.iter().map(|cell| cell[axis]).max().unwrap();
    let symbol = |cell: Point| if cells.contains(&cell) { '#' } else { '.' };
    let row = |y, z| String::from_iter((0..=last(0)).map(|x| symbol([x, y, z])));
    let line = |y| Vec::from_iter((0..=last(2)).map(|z| row(y, z))).join(":");
    Vec::from_iter((0..=last(1)).map(line)).join("\n")
}

/// Cuts connected pieces of up to `most` cells out of a box, and leaves some of it as holes.
pub(crate) fn random_puzzle(
    rng: &mut Rng,
    size: Point,
    most: usize,
    holes: usize,
) -> Vec<Vec<Point>> {
    let layer = |z| (0..size[1]).flat_map(move |y| (0..size[0]).map(move |x| [x, y, z]));
    let mut left = Vec::from_iter((0..size[2]).flat_map(layer));
    for _ in 0..holes {
        left.remove(rng.below(left.len()));
    }
    let touch = |a: Point, b: Point| (0..3).map(|axis| a[axis].abs_diff(b[axis])).sum::<u16>() == 1;
    let mut pieces = Vec::new();
    while let Some(first) = left.pop() {
        let mut piece = vec![first];
        for _ in 1..most - rng.below(2) {
            let is_beside = |at: &usize| piece.iter().any(|&cell| touch(cell, left[*at]));
            let beside = Vec::from_iter((0..left.len()).filter(is_beside));
            if !beside.is_empty() {
                piece.push(left.remove(beside[rng.below(beside.len())]));
            }
        }
        pieces.push(piece);
    }
    pieces
}

pub(crate) fn piece_set(pieces: &[Vec<Point>]) -> PieceSet {
    let drawings = Vec::from_iter(pieces.iter().map(|piece| draw(piece)));
    PieceSet::from_drawings(&drawings.join("\n\n")).unwrap()
}

pub(crate) fn packings(puzzle: &Puzzle) -> Vec<Diagram> {
    let mut all = Vec::new();
    let visit = |packing| {
        all.push(packing);
        ControlFlow::Continue(())
    };
    puzzle.each_packing_within(&Budget::new(), visit).unwrap();
    all
}

pub(crate) fn parts(diagram: &Diagram) -> Parts {
    diagram.pieces().map(|(_, cells)| cells.iter().copied().collect()).collect()
}

/// The number of classes in `all`, where two are alike if a motion of the region turns one into the other.
pub(crate) fn classes(all: &[Parts], region: &[Point], mirrors: bool) -> u128 {
    let is_flat = region.iter().all(|cell| cell[2] == 0);
    let orders = [[0, 1, 2], [1, 0, 2], [1, 2, 0], [2, 1, 0], [2, 0, 1], [0, 2, 1]];
    let mut motions = Vec::new();
    for (order, signs) in (0..6_usize).flat_map(|order| (0..8_u32).map(move |signs| (order, signs)))
    {
        let sign = move |axis: usize| if signs >> axis & 1 == 1 { -1 } else { 1 };
        let turn = move |cell: Point| [0, 1, 2].map(|axis| sign(axis) * cell[orders[order][axis]]);
        let least =
            [0, 1, 2].map(|axis| region.iter().map(|&cell| turn(cell)[axis]).min().unwrap());
        let motion = move |cell: Point| [0, 1, 2].map(|axis| turn(cell)[axis] - least[axis]);
        let keeps_plane = order < 2 && signs < 4;
        let is_rotation = (order + signs.count_ones() as usize).is_multiple_of(2);
        let keeps_region = region.iter().all(|&cell| region.contains(&motion(cell)));
        if keeps_region && (keeps_plane || !is_flat) && (is_rotation || mirrors) {
            motions.push(motion);
        }
    }
    let least_image = |packing: &Parts| {
        let image = |motion| {
            packing.iter().map(|part| part.iter().copied().map(motion).collect()).collect()
        };
        motions.iter().copied().map(image).min()
    };
    BTreeSet::<Option<Parts>>::from_iter(all.iter().map(least_image)).len() as u128
}
