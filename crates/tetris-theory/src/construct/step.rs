//! One row, built with as little scaffolding as a short search finds.

use rustc_hash::FxHashSet;
use tetris_geometry::Move;
use tetris_search::Meter;

use super::obstacle::divisor;
use super::picture::{Layer, Picture, Row};
use super::tiler::{Frontier, tile};
use crate::GaveUp;

pub(super) const MAX_SCAFFOLDING: usize = 9;
/// Short searches in new orders beat one long one, which can spend itself under a bad first tile.
const ROUNDS: u32 = 40;
/// On a wide field, carries start only this near a wall.
const NEAR_WALL: usize = 8;

pub(super) struct Step {
    pub(super) moves: Vec<Move>,
    pub(super) carry: Row,
}

pub(super) fn count(row: &Row) -> usize {
    row.iter().filter(|&&filled| filled).count()
}

pub(super) fn run(width: usize, start: usize, len: usize) -> Row {
    (0..width).map(|column| (start..start + len).contains(&column)).collect()
}

/// The runs of each length, from the left.
pub(super) fn runs(width: usize, lengths: &[usize]) -> impl Iterator<Item = Row> {
    lengths.iter().filter(move |&&len| len < width).flat_map(move |&len| {
        let starts = (0..=width - len)
            .filter(move |&start| start < NEAR_WALL || width - len - start < NEAR_WALL);
        starts.map(move |start| run(width, start, len))
    })
}

/// The carries from which every row can be built, the empty one first.
pub(super) fn safe_carries(width: usize) -> Vec<Row> {
    let (walls, lengths): (&[usize], &[usize]) = match divisor(width) {
        1 => (&[], &[]),
        2 => (&[0, width - 1], &[3]),
        _ => (&[0, width - 1], &[2, 3, 5]),
    };
    let at_walls = walls.iter().map(|&column| run(width, column, 1));
    [vec![false; width]].into_iter().chain(at_walls).chain(runs(width, lengths)).collect()
}

pub(super) struct Stepper<'a> {
    meter: Meter<'a>,
    dead: FxHashSet<Frontier>,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(meter: Meter<'a>) -> Self {
        Self { meter, dead: FxHashSet::default() }
    }

    pub(super) fn draw(
        &mut self,
        picture: &Picture,
        nodes: usize,
        round: u32,
    ) -> Result<Option<Vec<Move>>, GaveUp> {
        let mut left = nodes;
        let moves = tile(picture, round, &mut left, &mut self.dead);
        self.meter.spend(nodes - left)?;
        Ok(moves)
    }

    /// From a safe carry, this falls back on a case that [`prove_width`](super::prove_width) checks.
    pub(super) fn sure_step(
        &mut self,
        base: &Row,
        carry: &Row,
        target: &Row,
    ) -> Result<Option<Step>, GaveUp> {
        if let Some(step) = self.safe_step(base, carry, target)? {
            return Ok(Some(step));
        }
        // More cells in the base cannot move a piece that lands above it.
        let first = base.iter().position(|&filled| filled).unwrap_or(0);
        self.safe_step(&run(base.len(), first, usize::from(count(carry) == 0)), carry, target)
    }

    /// A step that leaves a safe carry, and none if the cell count allows that.
    pub(super) fn safe_step(
        &mut self,
        base: &Row,
        carry: &Row,
        target: &Row,
    ) -> Result<Option<Step>, GaveUp> {
        let safe = safe_carries(base.len());
        for round in 0..ROUNDS {
            let direct = self.step(base, carry, target, &safe, round)?;
            if let Some(step) = direct
                .map_or_else(|| self.widened_step(base, carry, target, round), |it| Ok(Some(it)))?
            {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Leaves one inner cell, which is not safe, and at once widens it to a run of five, which is.
    fn widened_step(
        &mut self,
        base: &Row,
        carry: &Row,
        target: &Row,
        round: u32,
    ) -> Result<Option<Step>, GaveUp> {
        let width = base.len();
        for single in runs(width, &[1]).filter(|_| divisor(width) == 4) {
            let Some(first) =
                self.step(base, carry, target, std::slice::from_ref(&single), round)?
            else {
                continue;
            };
            for five in safe_carries(width).into_iter().filter(|it| count(it) == 5) {
                if let Some(second) =
                    self.step(target, &single, &five, &[vec![false; width]], round)?
                {
                    return Ok(Some(Step {
                        moves: [first.moves, second.moves].concat(),
                        carry: five,
                    }));
                }
            }
        }
        Ok(None)
    }

    fn step(
        &mut self,
        base: &Row,
        carry: &Row,
        target: &Row,
        choices: &[Row],
        round: u32,
    ) -> Result<Option<Step>, GaveUp> {
        for full in 0..=MAX_SCAFFOLDING {
            for left in choices {
                if let Some(moves) = self.scaffolded([base, carry, target, left], full, round)? {
                    return Ok(Some(Step { moves, carry: left.clone() }));
                }
            }
        }
        Ok(None)
    }

    /// Moves that build `target` with `full` rows of scaffolding, and leave the carry `left`.
    pub(super) fn scaffolded(
        &mut self,
        [base, carry, target, left]: [&Row; 4],
        full: usize,
        round: u32,
    ) -> Result<Option<Vec<Move>>, GaveUp> {
        let width = base.len();
        if (count(target) + full * width + count(left)) % 4 != count(carry) % 4 {
            return Ok(None);
        }
        let nodes = 40 * width.min(64) * (1 + round as usize);
        for under in (0..=full).rev() {
            let mut layers = vec![Layer::Scaffolding; full];
            layers.insert(under, Layer::Kept(target));
            layers.push(Layer::Kept(left));
            if let Some(picture) = Picture::new(base, carry, &layers)
                && let Some(moves) = self.draw(&picture, nodes, round)?
            {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }
}
