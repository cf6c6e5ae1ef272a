//! Starts for a search that leave out what symmetry would only repeat.
//!
//! Take some ways to begin, such that every packing has exactly one of them: all places of one
//! piece, say, or all ways to cover one cell. Two ways that a symmetry of the puzzle turns into each
//! other lead to the same packings, turned. So one of them is searched, and weighed by their number.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::Puzzle;
use crate::motion::Motion;
use crate::puzzle::PlacementId;

/// The most pairs of placements to sort into classes.
const MAX_PAIRS: usize = 20_000;

/// Placements to start from.
#[derive(Clone)]
pub(crate) struct Seed {
    pub(crate) given: Vec<PlacementId>,
    /// The number of starts that it stands for.
    pub(crate) weight: u128,
}

/// What the seeds are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Any symmetries may be used, since the weights make up for them.
    Counting,
    /// Packings that are alike must all come from one seed, so every symmetry must be used, or none.
    Listing,
}

impl Puzzle {
    pub(crate) fn seeds(&self, motions: &[Motion], purpose: Purpose) -> Vec<Seed> {
        let unreduced = vec![Seed { given: self.placed.clone(), weight: 1 }];
        let has_mirror_images = (0..self.classes.len()).all(|class| {
            let mirror = self.mirror_class(class);
            mirror.is_some_and(|mirror| self.classes[mirror].count == self.classes[class].count)
        });
        let symmetries =
            Vec::from_iter(motions.iter().filter(|motion| motion.is_rotation || has_mirror_images));
        // With pieces left over, some packings have a mirror image although the set has none.
        let has_other_likeness = !has_mirror_images && !self.needs_every_piece;
        let is_listing = purpose == Purpose::Listing;
        if symmetries.len() == 1 || !self.placed.is_empty() || is_listing && has_other_likeness {
            return unreduced;
        }

        let mut choices = Vec::new();
        for class in (0..self.classes.len()).filter(|_| self.needs_every_piece) {
            let is_own_mirror = self.mirror_class(class) == Some(class);
            let mut keeping = symmetries.clone();
            keeping.retain(|motion| motion.is_rotation || is_own_mirror);
            if !is_listing || keeping.len() == symmetries.len() {
                choices.extend(self.ways_to_place(class).map(|ways| self.reduce(ways, &keeping)));
            }
        }
        let cheapest = choices.into_iter().min_by(|a, b| self.work(a).total_cmp(&self.work(b)));
        cheapest.or_else(|| self.seeds_on_a_cell(&symmetries, purpose)).unwrap_or(unreduced)
    }

    /// The ways to place all pieces of a class, if they are few.
    fn ways_to_place(&self, class: usize) -> Option<Vec<Vec<PlacementId>>> {
        let own =
            Vec::from_iter(self.placement_ids().filter(|&id| self.placement(id).class == class));
        match self.classes[class].count {
            1 => Some(own.iter().map(|&id| vec![id]).collect()),
            2 if own.len().pow(2) <= MAX_PAIRS => {
                let mut pairs = Vec::new();
                for (place, &first) in own.iter().enumerate() {
                    let is_clear = |&&second: &&PlacementId| !self.overlap(first, second);
                    pairs.extend(
                        own[place + 1..].iter().filter(is_clear).map(|&it| vec![first, it]),
                    );
                }
                Some(pairs)
            }
            _ => None,
        }
    }

    /// The ways to cover the cell that the most symmetries keep in place.
    fn seeds_on_a_cell(&self, symmetries: &[&Motion], purpose: Purpose) -> Option<Vec<Seed>> {
        let keeping = |cell: usize| {
            let keeps = |motion: &&Motion| usize::from(motion.cells[cell]) == cell;
            Vec::from_iter(symmetries.iter().copied().filter(keeps))
        };
        let cell = (0..self.cells.len()).rev().max_by_key(|&cell| keeping(cell).len())?;
        let least = if purpose == Purpose::Listing { symmetries.len() } else { 2 };
        let covering = self.placement_ids().filter(|&id| self.cells_of(id).any(|it| it == cell));
        let ways = covering.map(|id| vec![id]).collect();
        (keeping(cell).len() >= least).then(|| self.reduce(ways, &keeping(cell)))
    }

    /// One of each set of `ways` that the symmetries turn into each other.
    fn reduce(&self, ways: Vec<Vec<PlacementId>>, symmetries: &[&Motion]) -> Vec<Seed> {
        // A gap has the cells of a piece of one cell, so cells alone do not name a placement.
        let is_gap = |id: PlacementId| self.classes[self.placement(id).class].is_gap();
        let moved = |id: PlacementId, motion: &Motion| {
            let mut cells = Vec::from_iter(self.cells_of(id).map(|cell| motion.cells[cell]));
            cells.sort_unstable();
            (cells, is_gap(id))
        };
        // A placement is part of many ways, so its images are made once.
        let mut images_of = FxHashMap::default();
        for &id in ways.iter().flatten() {
            let images = || Vec::from_iter(symmetries.iter().map(|motion| moved(id, motion)));
            images_of.entry(id).or_insert_with(images);
        }
        // The first symmetry is the identity.
        let id_of = FxHashMap::from_iter(images_of.iter().map(|(&id, images)| (&images[0], id)));
        let mut weights = BTreeMap::new();
        for way in &ways {
            let images = (0..symmetries.len()).map(|motion| {
                let mut image = Vec::from_iter(way.iter().map(|id| &images_of[id][motion]));
                image.sort_unstable();
                image
            });
            // The one nearest the start of the sweep cuts the search soonest.
            *weights.entry(images.min().unwrap_or_default()).or_insert(0) += 1;
        }
        let seed = |(way, weight): (Vec<_>, u128)| Seed {
            given: way.iter().map(|placement| id_of[placement]).collect(),
            weight,
        };
        weights.into_iter().map(seed).collect()
    }

    /// A guess at the work that seeds leave: for each, the chance that random pieces all miss it.
    fn work(&self, seeds: &[Seed]) -> f64 {
        let pieces: usize = self.classes.iter().map(|class| class.count).sum();
        let mut expected_pieces = vec![0.0; self.cells.len()];
        for cell in self.placement_ids().flat_map(|id| self.cells_of(id)) {
            expected_pieces[cell] += pieces as f64 / self.placements.len() as f64;
        }
        let chance = |seed: &Seed| {
            let cells = seed.given.iter().flat_map(|&id| self.cells_of(id));
            (-cells.map(|cell| expected_pieces[cell]).sum::<f64>()).exp()
        };
        seeds.iter().map(chance).sum()
    }

    /// The seed with each way to fill its first empty cell.
    pub(crate) fn branches(&self, seed: &Seed) -> Vec<Seed> {
        let is_empty =
            |cell: &usize| !seed.given.iter().any(|&id| self.cells_of(id).any(|it| it == *cell));
        let Some(first) = (0..self.cells.len()).find(is_empty) else { return vec![seed.clone()] };
        let fits = |&id: &PlacementId| {
            let class = self.placement(id).class;
            let used = seed.given.iter().filter(|&&given| self.placement(given).class == class);
            self.cells_of(id).next() == Some(first)
                && used.count() < self.classes[class].count
                && self.cells_of(id).all(|cell| is_empty(&cell))
        };
        let with = |id| Seed { given: [&seed.given[..], &[id]].concat(), weight: seed.weight };
        self.placement_ids().filter(fits).map(with).collect()
    }

    fn overlap(&self, first: PlacementId, second: PlacementId) -> bool {
        self.placement(first).cells.iter().any(|cell| self.placement(second).cells.contains(cell))
    }
}
