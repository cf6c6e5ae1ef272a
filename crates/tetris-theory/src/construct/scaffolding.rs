//! One row, built with as little scaffolding as a short search finds.
//!
//! The row is tiled together with some full rows, in any order, and with the next carry on top:
//!
//! ```text
//! ###.......    the carry that is left
//! ##########    scaffolding, which clears
//! .##..####.    the target
//! ##########    scaffolding, in which the carry from the step before already lies
//! #..###..#.    the base: the last finished row
//! ```

use rustc_hash::FxHashSet;
use tetris_geometry::Move;
use tetris_search::Meter;

use super::obstacle::divisor;
use super::picture::{Layer, Picture};
use super::row::Row;
use super::tiler::{Frontier, tile};
use crate::GaveUp;

/// The most full rows to build beside one that stays.
pub(super) const MAX_SCAFFOLDING: usize = 9;
/// Short searches in new orders beat one long one, which can spend itself under a bad first tile.
const ROUNDS: u32 = 40;

/// A row to build, and what it is built on.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) base: &'a Row,
    /// The loose cells that lie on the base.
    pub(super) carry: &'a Row,
    pub(super) target: &'a Row,
}

/// Moves that finish some rows, and the carry that they leave on the last.
pub(super) struct Built {
    pub(super) rows: usize,
    pub(super) moves: Vec<Move>,
    pub(super) carry: Row,
}

pub(super) struct Builder<'m> {
    meter: Meter<'m>,
    /// The tiler's table, kept so that it is allocated once.
    dead_ends: FxHashSet<Frontier>,
}

impl<'m> Builder<'m> {
    pub(super) fn new(meter: Meter<'m>) -> Self {
        Self { meter, dead_ends: FxHashSet::default() }
    }

    /// Moves that fill the picture, if a search of so many nodes finds any.
    pub(super) fn fill(
        &mut self,
        picture: &Picture,
        nodes: usize,
        round: u32,
    ) -> Result<Option<Vec<Move>>, GaveUp> {
        let mut nodes_left = nodes;
        let moves = tile(picture, round, &mut nodes_left, &mut self.dead_ends);
        self.meter.spend(nodes - nodes_left)?;
        Ok(moves)
    }

    /// From a safe carry, this falls back on a case that [`prove_width`](super::prove_width) checks.
    pub(super) fn build_surely(&mut self, task: Task<'_>) -> Result<Option<Built>, GaveUp> {
        if let Some(built) = self.build_safely(task)? {
            return Ok(Some(built));
        }
        // More cells in the base cannot move a piece that lands above it. So moves that work on
        // one of its cells, or on the carry alone, work on all of it.
        let width = task.base.width();
        let least_base = match task.base.cells().position(|is_filled| is_filled) {
            Some(column) if task.carry.count() == 0 => Row::run(width, column, 1),
            _ => Row::empty(width),
        };
        self.build_safely(Task { base: &least_base, ..task })
    }

    /// Builds the row and leaves a safe carry, or none if the cell count allows that.
    pub(super) fn build_safely(&mut self, task: Task<'_>) -> Result<Option<Built>, GaveUp> {
        let safe_carries = Row::safe_carries(task.base.width());
        for round in 0..ROUNDS {
            if let Some(built) = self.build_leaving_any(task, &safe_carries, round)? {
                return Ok(Some(built));
            }
            if let Some(built) = self.build_and_widen(task, &safe_carries, round)? {
                return Ok(Some(built));
            }
        }
        Ok(None)
    }

    /// Leaves one inner cell, which is not safe, and at once widens it to a run of five, which is.
    fn build_and_widen(
        &mut self,
        task: Task<'_>,
        safe_carries: &[Row],
        round: u32,
    ) -> Result<Option<Built>, GaveUp> {
        let width = task.base.width();
        if divisor(width) != 4 {
            return Ok(None);
        }
        let no_carry = [Row::empty(width)];
        for single in Row::runs(width, &[1]) {
            let Some(first) = self.build_leaving_any(task, &[single], round)? else { continue };
            for five in safe_carries.iter().filter(|carry| carry.count() == 5) {
                let widening = Task { base: task.target, carry: &first.carry, target: five };
                if let Some(second) = self.build_leaving_any(widening, &no_carry, round)? {
                    let moves = [first.moves, second.moves].concat();
                    return Ok(Some(Built { rows: 1, moves, carry: five.clone() }));
                }
            }
        }
        Ok(None)
    }

    /// Builds the row and leaves whichever of `carries` takes the least scaffolding.
    fn build_leaving_any(
        &mut self,
        task: Task<'_>,
        carries: &[Row],
        round: u32,
    ) -> Result<Option<Built>, GaveUp> {
        for scaffolding in 0..=MAX_SCAFFOLDING {
            for next_carry in carries {
                if let Some(built) = self.build_exactly(task, next_carry, scaffolding, round)? {
                    return Ok(Some(built));
                }
            }
        }
        Ok(None)
    }

    /// Builds the row with so many rows of scaffolding, and leaves `next_carry`.
    pub(super) fn build_exactly(
        &mut self,
        Task { base, carry, target }: Task<'_>,
        next_carry: &Row,
        scaffolding: usize,
        round: u32,
    ) -> Result<Option<Built>, GaveUp> {
        let width = base.width();
        let cells = target.count() + scaffolding * width + next_carry.count();
        if cells % 4 != carry.count() % 4 {
            return Ok(None);
        }
        let nodes = 40 * width.min(64) * (1 + round as usize);
        for rows_under_target in (0..=scaffolding).rev() {
            let mut layers = vec![Layer::Scaffolding; scaffolding];
            layers.insert(rows_under_target, Layer::Kept(target));
            layers.push(Layer::Kept(next_carry));
            if let Some(picture) = Picture::new(base, carry, &layers)
                && let Some(moves) = self.fill(&picture, nodes, round)?
            {
                return Ok(Some(Built { rows: 1, moves, carry: next_carry.clone() }));
            }
        }
        Ok(None)
    }
}
