//! Building a packing one piece at a time.

use std::collections::BTreeSet;

use crate::{Diagram, Point};

impl Diagram {
    /// The same packing, with its pieces from the bottom up. Each comes after those that lie under
    /// it, wherever some order allows that. Nothing checks that interlocked pieces can be slid together.
    pub fn in_building_order(&self) -> Self {
        let mut left = self.pieces.clone();
        let lowest =
            |cells: &[Point]| cells.iter().map(|&[column, row, layer]| [layer, row, column]).min();
        left.sort_by_key(|(_, cells)| lowest(cells));
        let mut to_come = BTreeSet::from_iter(self.cells().copied());
        let mut pieces = Vec::new();
        while !left.is_empty() {
            let covers_another = |cells: &[Point]| {
                let mut under = cells.iter().flat_map(|&[column, row, layer]| {
                    to_come.range([column, row, 0]..[column, row, layer])
                });
                under.any(|cell| !cells.contains(cell))
            };
            let next =
                left.remove(left.iter().position(|(_, cells)| !covers_another(cells)).unwrap_or(0));
            to_come.retain(|cell| !next.1.contains(cell));
            pieces.push(next);
        }
        Self { pieces, ..self.clone() }
    }

    /// The diagram with its first piece, with its first two, and so on. The other cells are open.
    pub fn steps(&self) -> impl Iterator<Item = Self> {
        (1..=self.pieces.len()).map(|down| {
            let mut step = self.clone();
            let later = step.pieces.split_off(down);
            step.open.extend(later.into_iter().flat_map(|(_, cells)| cells));
            step
        })
    }
}
