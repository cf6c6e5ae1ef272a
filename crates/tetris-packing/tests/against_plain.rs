//! Counts against the `dlx` crate, and against sorting whole packings into classes.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use proptest::prelude::*;
use tetris_oracle::{Rng, exact_covers, seeded};
use tetris_packing::{Copies, Diagram, PieceSet, Point, Puzzle, Region};

type Parts = BTreeSet<BTreeSet<Point>>;

fn draw(cells: &[Point]) -> String {
    let last = |axis: usize| cells.iter().map(|cell| cell[axis]).max().unwrap();
    let symbol = |cell: Point| if cells.contains(&cell) { '#' } else { '.' };
    let row = |y, z| String::from_iter((0..=last(0)).map(|x| symbol([x, y, z])));
    let line = |y| Vec::from_iter((0..=last(2)).map(|z| row(y, z))).join(":");
    Vec::from_iter((0..=last(1)).map(line)).join("\n")
}

/// Cuts connected pieces of up to `most` cells out of a box, and leaves some of it as holes.
fn random_puzzle(rng: &mut Rng, size: Point, most: usize, holes: usize) -> Vec<Vec<Point>> {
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

fn piece_set(pieces: &[Vec<Point>]) -> PieceSet {
    let drawings = Vec::from_iter(pieces.iter().map(|piece| draw(piece)));
    PieceSet::from_drawings(&drawings.join("\n\n")).unwrap()
}

fn packings(puzzle: &Puzzle) -> Vec<Diagram> {
    let mut all = Vec::new();
    let visit = |packing| {
        all.push(packing);
        ControlFlow::Continue(())
    };
    puzzle.each_packing(&|_| true, visit).unwrap();
    all
}

fn parts(diagram: &Diagram, motion: impl Fn(Point) -> Point) -> Parts {
    let moved = || diagram.pieces().flat_map(|(_, cells)| cells).map(|&cell| motion(cell));
    let least = [0, 1, 2].map(|axis| moved().map(|cell| cell[axis]).min().unwrap());
    let placed = |&cell: &Point| [0, 1, 2].map(|axis| motion(cell)[axis] - least[axis]);
    diagram.pieces().map(|(_, cells)| cells.iter().map(placed).collect()).collect()
}

/// The classes of `all`, where two are alike if a motion turns one into the other.
fn classes(all: &[Diagram], is_flat: bool, mirrors: bool) -> u128 {
    let orders = [[0, 1, 2], [1, 0, 2], [1, 2, 0], [2, 1, 0], [2, 0, 1], [0, 2, 1]];
    let motions = (0..6 * 8).map(|code| (code / 8, code % 8_usize)).filter(|&(order, signs)| {
        let stays_flat = order < 2 && signs < 4;
        (!is_flat || stays_flat)
            && (mirrors || (order + signs.count_ones() as usize).is_multiple_of(2))
    });
    let least = |packing| {
        let images = motions.clone().map(|(order, signs)| {
            let sign = |axis: usize| if signs >> axis & 1 == 1 { -1 } else { 1 };
            parts(packing, |cell| [0, 1, 2].map(|axis| sign(axis) * cell[orders[order][axis]]))
        });
        images.min()
    };
    BTreeSet::from_iter(all.iter().map(least)).len() as u128
}

/// In how many ways pieces of the same shape can swap places.
fn swaps(pieces: &[Vec<Point>], tumble: bool) -> u64 {
    let alike = |a: &Vec<Point>, b: &Vec<Point>| {
        a.len() == b.len() && exact_covers(a, std::slice::from_ref(b), tumble) > 0
    };
    let up_to = |last: usize| pieces[..=last].iter().filter(|it| alike(it, &pieces[last])).count();
    (0..pieces.len()).map(|last| up_to(last) as u64).product()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn counts_agree_on_random_regions(seed: u64, flips: bool, threads in 1..=2_usize) {
        let mut rng = Rng::new(seed);
        let (size, most) =
            [([4, 4, 1], 4), ([6, 4, 1], 5), ([3, 2, 2], 4), ([3, 3, 2], 5), ([19, 4, 1], 18)][rng.below(5)];
        let holes = rng.below(2) * rng.below(4);
        let pieces = random_puzzle(&mut rng, size, most, holes);
        let region = Region::from_drawing(&draw(&pieces.concat()));
        prop_assume!(region.is_ok() && pieces.len() <= 7);
        let (region, set) = (region.unwrap(), piece_set(&pieces).flips(flips));
        let is_flat = size[2] == 1;
        let tumble = flips || !is_flat;
        let puzzle = Puzzle::new(region.clone(), &set).unwrap();

        let (counts, all) = (puzzle.count(NonZeroUsize::new(threads), &|_| true).unwrap(), packings(&puzzle));
        let covers = exact_covers(region.shape().cells(), &pieces, tumble);
        prop_assert_eq!(counts.raw, u128::from(covers / swaps(&pieces, tumble)));
        prop_assert_eq!(counts.raw, all.len() as u128);
        prop_assert_eq!(counts.up_to_rotation, Some(classes(&all, is_flat, false)));
        prop_assert_eq!(counts.up_to_reflection, Some(classes(&all, is_flat, true)));

        for packing in all.iter().take(20) {
            let read: Diagram = packing.to_string().parse().unwrap();
            prop_assert_eq!(parts(&read, |cell| cell), parts(packing, |cell| cell));
            prop_assert!(!read.check(Some(&region), Some(&set)).unwrap().is_mirrored);
        }
    }

    #[test]
    fn no_packing_is_claimed_only_when_there_is_none(seed: u64) {
        let mut rng = Rng::new(seed);
        let [pieces, other] = [0; 2].map(|_| random_puzzle(&mut rng, [5, 4, 1], 5, 2));
        let region = Region::from_drawing(&draw(&other.concat()));
        prop_assume!(region.is_ok());
        let covers = exact_covers(region.as_ref().unwrap().shape().cells(), &pieces, false);
        let puzzle = Puzzle::new(region.unwrap(), &piece_set(&pieces)).unwrap();
        prop_assert_eq!(puzzle.find(&|_| true).unwrap().is_some(), covers > 0);
    }

    #[test]
    fn the_unlimited_count_is_the_length_of_the_list(seed: u64, flips: bool) {
        let mut rng = Rng::new(seed);
        let (size, holes) = ([[5, 4, 1], [3, 2, 2], [7, 3, 1]][rng.below(3)], rng.below(3));
        let pieces = random_puzzle(&mut rng, size, 4, holes);
        let region = Region::from_drawing(&draw(&pieces.concat()));
        prop_assume!(region.is_ok());
        let set = piece_set(&pieces[..2]).flips(flips).copies(Copies::Unlimited);
        let puzzle = Puzzle::new(region.unwrap(), &set).unwrap();
        prop_assert_eq!(puzzle.count(None, &|_| true).unwrap().raw, packings(&puzzle).len() as u128);
    }
}
