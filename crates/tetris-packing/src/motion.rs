//! The symmetries of a region, and what they make of a packing.
//!
//! A motion always takes a packing to a way to cut up the region. That need not be a packing: the
//! set may lack a mirror image, or a piece that was already down may have moved away.

use std::cmp::Ordering;

use crate::Puzzle;
use crate::point::to_origin;
use crate::puzzle::PlacementId;
use crate::symmetry::Symmetry;

/// A symmetry that takes the cells to cover onto themselves.
pub(crate) struct Motion {
    pub(crate) is_rotation: bool,
    /// Where each cell goes.
    pub(crate) cells: Vec<u16>,
}

impl Puzzle {
    /// The identity comes first.
    pub(crate) fn motions(&self) -> Vec<Motion> {
        let whole = self.region.shape().cells();
        let motion = |symmetry: Symmetry| {
            // The open cells move along, so that the whole region must keep its place.
            let all = self.cells.iter().chain(&self.region.open);
            let mut moved = Vec::from_iter(all.map(|&cell| symmetry.apply(cell)));
            to_origin(&mut moved);
            let (covered, open) = moved.split_at(self.cells.len());
            let cells = covered.iter().map(|cell| self.index_of.get(cell).copied());
            let motion = Motion {
                is_rotation: symmetry.is_rotation(),
                cells: cells.collect::<Option<_>>()?,
            };
            open.iter().all(|cell| whole.binary_search(cell).is_ok()).then_some(motion)
        };
        Symmetry::all(self.space()).into_iter().filter_map(motion).collect()
    }
}

/// Compares one packing at a time with its images.
pub(crate) struct Images<'a> {
    puzzle: &'a Puzzle,
    /// The pieces that an image must have to count.
    given: &'a [PlacementId],
    mirror_classes: Vec<Option<usize>>,
    packing: Vec<PlacementId>,
    /// For each cell, the place in `packing` of its piece.
    owners: Vec<usize>,
    /// Whether the set has the pieces for the packing's mirror image.
    can_mirror: bool,
    /// For each piece, the first cell at which an image has it. This is scratch space.
    first_cells: Vec<Option<usize>>,
}

impl<'a> Images<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, given: &'a [PlacementId]) -> Self {
        Self {
            puzzle,
            given,
            mirror_classes: (0..puzzle.classes.len()).map(|it| puzzle.mirror_class(it)).collect(),
            packing: Vec::new(),
            owners: vec![0; puzzle.cells.len()],
            can_mirror: false,
            first_cells: Vec::new(),
        }
    }

    pub(crate) fn look_at(&mut self, packing: &[PlacementId]) {
        let puzzle = self.puzzle;
        packing.clone_into(&mut self.packing);
        let mut used = vec![0; puzzle.classes.len()];
        for (piece, &id) in packing.iter().enumerate() {
            used[puzzle.placement(id).class] += 1;
            for cell in puzzle.cells_of(id) {
                self.owners[cell] = piece;
            }
        }
        let supply = |class: &Option<usize>| class.map_or(0, |class| puzzle.classes[class].count);
        self.can_mirror =
            used.iter().zip(&self.mirror_classes).all(|(&used, mirror)| used <= supply(mirror));
    }

    /// How the image that has at each cell what lies at `motion`'s target compares with the packing,
    /// in some fixed order of all packings. `None` if that image is no packing with the given pieces.
    pub(crate) fn compare(&mut self, motion: &Motion) -> Option<Ordering> {
        let has_pieces = motion.is_rotation || self.can_mirror;
        if !has_pieces || !self.given.iter().all(|&id| self.image_has(motion, id)) {
            return None;
        }
        self.first_cells.clear();
        self.first_cells.resize(self.packing.len(), None);
        // A packing is spelt by giving each cell the first cell of its piece, or none for a gap.
        for (cell, &source) in motion.cells.iter().enumerate() {
            let own_piece = self.owners[cell];
            let own_first = self.puzzle.cells_of(self.packing[own_piece]).next();
            let image_piece = self.owners[usize::from(source)];
            let image_first = *self.first_cells[image_piece].get_or_insert(cell);
            let in_image = Some(image_first).filter(|_| !self.is_gap(image_piece));
            let in_packing = own_first.filter(|_| !self.is_gap(own_piece));
            if in_image != in_packing {
                return Some(in_image.cmp(&in_packing));
            }
        }
        Some(Ordering::Equal)
    }

    fn image_has(&self, motion: &Motion, id: PlacementId) -> bool {
        let wanted = self.puzzle.placement(id);
        let owner = |&cell: &u16| self.owners[usize::from(motion.cells[usize::from(cell)])];
        let piece = owner(&wanted.cells[0]);
        wanted.cells.iter().all(|cell| owner(cell) == piece)
            && self.puzzle.placement(self.packing[piece]).cells.len() == wanted.cells.len()
            && self.is_gap(piece) == self.puzzle.classes[wanted.class].is_gap()
    }

    fn is_gap(&self, piece: usize) -> bool {
        self.puzzle.classes[self.puzzle.placement(self.packing[piece]).class].is_gap()
    }
}
