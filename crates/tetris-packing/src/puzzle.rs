//! A region, its pieces, and every place where one of them can lie.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::class::{Class, PLENTY};
use crate::{Copies, InputError, PieceSet, Point, Polyform, Region, Space};

const MAX_PLACED_CELLS: usize = 1_000_000;

/// An index into [`Puzzle::placements`]. A packing is a list of them.
pub(crate) type PlacementId = u32;

/// One piece in one place.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub(crate) class: usize,
    /// The number of its orientation, counted through all classes.
    pub(crate) orientation: usize,
    /// Indices into [`Puzzle::cells`], ascending.
    pub(crate) cells: Vec<u16>,
}

/// A region, and pieces that must fill it.
///
/// ```
/// use tetris_packing::{Budget, Puzzle};
///
/// let puzzle = Puzzle::new("2x4".parse()?, &"I*2".parse()?)?;
/// assert_eq!(puzzle.find_within(&Budget::new())?.unwrap().to_string(), "I I I I\ni i i i");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) region: Region,
    /// The cells to cover, in the order of the sweep, which runs along the longest side.
    pub(crate) cells: Vec<Point>,
    pub(crate) index_of: FxHashMap<Point, u16>,
    /// The axes from the longest to the shortest.
    pub(crate) axes: [usize; 3],
    pub(crate) classes: Vec<Class>,
    pub(crate) is_unlimited: bool,
    /// If so, the classes have exactly as many cells as the region, or there is no packing.
    pub(crate) needs_every_piece: bool,
    /// They are listed class by class.
    pub(crate) placements: Vec<Placement>,
    /// The pieces that are already down.
    pub(crate) placed: Vec<PlacementId>,
}

impl Puzzle {
    /// Works out every way to put each piece in the region.
    ///
    /// # Errors
    /// If there are too many.
    pub fn new(region: Region, pieces: &PieceSet) -> Result<Self, InputError> {
        let size = region.shape().size();
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| Reverse(size[axis]));
        let mut cells = Vec::from_iter(region.cells());
        cells.sort_by_key(|cell| axes.map(|axis| cell[axis]));
        let mut puzzle = Self {
            index_of: cells.iter().copied().zip(0..).collect(),
            classes: Class::all_of(pieces, region.shape().space()),
            is_unlimited: pieces.copies == Copies::Unlimited,
            needs_every_piece: pieces.needs_every_piece(),
            placements: Vec::new(),
            placed: Vec::new(),
            region,
            cells,
            axes,
        };
        let spare_cells = puzzle.cells.len().saturating_sub(puzzle.volume_of_pieces());
        let gaps = if puzzle.needs_every_piece { spare_cells } else { PLENTY };
        if pieces.leaves_gaps && gaps > 0 {
            puzzle.classes.push(Class::of_gaps(gaps));
        }
        puzzle.placements = puzzle.find_placements()?;
        Ok(puzzle)
    }

    fn find_placements(&self) -> Result<Vec<Placement>, InputError> {
        let mut placements = Vec::new();
        let mut placed_cells = 0;
        let mut orientation = 0;
        for (class, Class { orientations, .. }) in self.classes.iter().enumerate() {
            for shape in orientations {
                let before = placements.len();
                for cells in self.cells.iter().filter_map(|&anchor| self.covered_by(shape, anchor))
                {
                    placed_cells += cells.len();
                    placements.push(Placement { class, orientation, cells });
                }
                if placed_cells > MAX_PLACED_CELLS {
                    return Err(InputError::TooManyPieces);
                }
                // An orientation that fits nowhere gets no number.
                orientation += usize::from(placements.len() > before);
            }
        }
        Ok(placements)
    }

    /// The cells under `shape` with its first cell on `anchor`, if it lies inside.
    fn covered_by(&self, shape: &Polyform, anchor: Point) -> Option<Vec<u16>> {
        let first = shape.cells()[0];
        let moved = |cell: &Point| [0, 1, 2].map(|axis| cell[axis] - first[axis] + anchor[axis]);
        self.indices_of(shape.cells().iter().map(moved))
    }

    /// The indices of some cells, ascending, if they are all to be covered.
    pub(crate) fn indices_of(&self, cells: impl Iterator<Item = Point>) -> Option<Vec<u16>> {
        let mut indices: Vec<u16> =
            cells.map(|cell| self.index_of.get(&cell).copied()).collect::<Option<_>>()?;
        indices.sort_unstable();
        Some(indices)
    }

    pub(crate) fn placement(&self, id: PlacementId) -> &Placement {
        &self.placements[id as usize]
    }

    pub(crate) fn placement_ids(&self) -> impl Iterator<Item = PlacementId> + use<> {
        0..self.placements.len() as PlacementId
    }

    pub(crate) fn cells_of(&self, id: PlacementId) -> impl Iterator<Item = usize> {
        self.placement(id).cells.iter().map(|&cell| cell.into())
    }

    pub(crate) fn space(&self) -> Space {
        self.region.shape().space()
    }

    pub(crate) fn volume_of_pieces(&self) -> usize {
        self.classes.iter().map(|class| class.size() * class.count).sum()
    }

    /// The class of the mirror images of a class's pieces, if the set has them.
    pub(crate) fn mirror_class(&self, class: usize) -> Option<usize> {
        let own = &self.classes[class];
        let image = own.shape().mirrored();
        self.classes.iter().position(|other| other.is_gap() == own.is_gap() && other.has(&image))
    }

    /// The classes that can lie in a flat region. In a box there are none to consider.
    fn flat_classes(&self) -> impl Iterator<Item = usize> {
        let is_flat = |&class: &usize| self.classes[class].shape().is_flat();
        (0..self.classes.len()).filter(is_flat).filter(|_| self.space() == Space::Plane)
    }

    /// Whether the region is flat and some piece's mirror image cannot be used, unless pieces may flip.
    pub fn lacks_mirror_images(&self) -> bool {
        self.flat_classes().any(|class| self.mirror_class(class).is_none())
    }

    /// If some pieces turn over and others do not, the letter and the cells of each that does not.
    pub fn exceptions_to_flipping(&self) -> Vec<(char, usize)> {
        Class::odd_ones_out(&self.classes)
    }

    /// Whether the region is flat, and some piece would take a new shape if it could turn over.
    pub fn flipping_matters(&self) -> bool {
        self.flat_classes().any(|class| self.mirror_class(class) != Some(class))
    }
}
