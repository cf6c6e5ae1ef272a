use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use tetris_search::Budget;

use crate::polyform::neighbours;
use crate::search::Engine;
use crate::symmetry::Symmetry;
use crate::{Copies, Diagram, GaveUp, InputError, PieceSet, Point, Polyform, Region};

const MAX_PLACED_CELLS: usize = 1_000_000;

/// Pieces that cannot be told apart.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub(crate) orientations: BTreeSet<Polyform>,
    /// Their letters, and how many have each.
    pub(crate) letters: Vec<(char, usize)>,
    /// With unlimited copies, more than could ever fit.
    pub(crate) count: usize,
}

/// One piece in one place.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub(crate) class: usize,
    /// The number of its orientation, counted through all classes.
    pub(crate) orientation: usize,
    /// Indices into [`Puzzle::cells`], ascending.
    pub(crate) cells: Vec<u16>,
}

/// A region, and pieces that must fill it exactly.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) region: Region,
    /// The region's cells in the order of the sweep, which runs along the longest side.
    pub(crate) cells: Vec<Point>,
    pub(crate) index_of: FxHashMap<Point, u16>,
    /// The axes from the longest to the shortest.
    pub(crate) axes: [usize; 3],
    pub(crate) classes: Vec<Class>,
    pub(crate) is_unlimited: bool,
    pub(crate) placements: Vec<Placement>,
}

/// The classes of `set` in a flat or a solid region.
pub(crate) fn classes(set: &PieceSet, flat: bool) -> Vec<Class> {
    // Turning a flat piece over is a rotation in space.
    let group = Symmetry::group(flat && !set.flips, false);
    let mut classes = Vec::<Class>::new();
    for (letter, shape, count) in &set.pieces {
        let count = match set.copies {
            Copies::Exactly(copies) => count * usize::from(copies),
            Copies::Unlimited => Region::MAX_CELLS + 1,
        };
        match classes.iter_mut().find(|class| class.orientations.contains(shape)) {
            Some(class) => {
                class.count += count;
                class.letters.push((*letter, count));
            }
            None => classes.push(Class {
                orientations: shape.orientations(&group),
                letters: vec![(*letter, count)],
                count,
            }),
        }
    }
    classes
}

impl Class {
    pub(crate) fn shape(&self) -> &Polyform {
        self.orientations.first().expect("the identity gives one orientation")
    }
}

impl Puzzle {
    /// Works out every way to put each piece in the region.
    ///
    /// # Errors
    /// If there are too many.
    pub fn new(region: Region, pieces: &PieceSet) -> Result<Self, InputError> {
        let (size, mut axes, mut cells) = (region.0.size(), [0, 1, 2], region.0.cells().to_vec());
        axes.sort_by_key(|&axis| std::cmp::Reverse(size[axis]));
        cells.sort_by_key(|cell| axes.map(|axis| cell[axis]));
        let index_of = FxHashMap::from_iter(cells.iter().copied().zip(0..));
        let classes = classes(pieces, region.is_flat());

        let (mut placements, mut placed_cells, mut orientation) = (Vec::new(), 0, 0);
        for (class, shape) in classes
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.orientations.iter().map(move |shape| (at, shape)))
        {
            let before = placements.len();
            for anchor in &cells {
                let moved = |cell: &Point| {
                    [0, 1, 2].map(|axis| cell[axis] - shape.cells()[0][axis] + anchor[axis])
                };
                let covered = shape.cells().iter().map(|cell| index_of.get(&moved(cell)).copied());
                if let Some(mut cells) = covered.collect::<Option<Vec<u16>>>() {
                    cells.sort_unstable();
                    placed_cells += cells.len();
                    placements.push(Placement { class, orientation, cells });
                }
            }
            if placed_cells > MAX_PLACED_CELLS {
                return Err(InputError::TooManyPieces);
            }
            orientation += usize::from(placements.len() > before);
        }
        let is_unlimited = pieces.copies == Copies::Unlimited;
        Ok(Self { region, cells, index_of, axes, classes, is_unlimited, placements })
    }

    /// Whether the region is flat and some piece's mirror image cannot be used, unless pieces may flip.
    pub fn lacks_mirror_images(&self) -> bool {
        let is_available =
            |shape: &Polyform| self.classes.iter().any(|class| class.orientations.contains(shape));
        let mut flat =
            self.classes.iter().map(Class::shape).filter(|shape| shape.size().contains(&1));
        self.region.is_flat()
            && !flat.all(|shape| is_available(&shape.transformed(Symmetry::MIRROR)))
    }

    /// Whether the region is flat, and some piece would take a new shape if it could turn over.
    pub fn flipping_matters(&self) -> bool {
        let is_one_sided = |class: &Class| {
            let mirrored = class.shape().transformed(Symmetry::MIRROR);
            class.shape().size().contains(&1) && !class.orientations.contains(&mirrored)
        };
        self.region.is_flat() && self.classes.iter().any(is_one_sided)
    }

    /// Calls `visit` with each packing until it breaks. Rotated and mirrored ones come separately.
    ///
    /// # Errors
    /// If the watcher stops the search.
    pub fn each_packing(
        &self,
        watcher: &(dyn Fn(u64) -> bool + Sync),
        visit: impl FnMut(Diagram) -> ControlFlow<()>,
    ) -> Result<(), GaveUp> {
        self.each_packing_within(&Budget::new().watch(watcher), visit)
    }

    /// [`Puzzle::each_packing`] within a budget.
    ///
    /// # Errors
    /// If the budget stops the search.
    pub fn each_packing_within(
        &self,
        budget: &Budget<'_>,
        mut visit: impl FnMut(Diagram) -> ControlFlow<()>,
    ) -> Result<(), GaveUp> {
        if self.obstacle().is_some() {
            return Ok(());
        }
        Engine::new(self).run(&[], budget.meter(), &mut |chosen| visit(self.diagram(chosen)))
    }

    /// A first copy gets its letter and a second the same in the other case. Pieces that touch always differ.
    pub(crate) fn diagram(&self, chosen: &[u32]) -> Diagram {
        let (mut pieces, mut used) =
            (Vec::<(char, Vec<Point>)>::new(), vec![0; self.classes.len()]);
        let mut symbols = vec![None; self.cells.len()];
        let letters_in_use = || self.classes.iter().flat_map(|class| &class.letters).map(|it| it.0);
        let is_reserved =
            |symbol: char| letters_in_use().any(|used| used.eq_ignore_ascii_case(&symbol));
        for placement in chosen.iter().map(|&index| &self.placements[index as usize]) {
            let mut letters = self.classes[placement.class]
                .letters
                .iter()
                .flat_map(|&(letter, count)| std::iter::repeat_n(letter, count));
            let own = letters.nth(used[placement.class]).map(|letter| {
                let is_other_piece = |it: &char| letters_in_use().any(|used| used == *it);
                [
                    letter,
                    Some(in_other_case(letter)).filter(|it| !is_other_piece(it)).unwrap_or(letter),
                ]
            });
            used[placement.class] += 1;
            let cells =
                Vec::from_iter(placement.cells.iter().map(|&cell| self.cells[usize::from(cell)]));
            let around = cells
                .iter()
                .flat_map(|&cell| neighbours(cell))
                .filter_map(|cell| self.index_of.get(&cell));
            let touching = Vec::from_iter(around.filter_map(|&cell| symbols[usize::from(cell)]));

            let any = || ('A'..='Z').chain('a'..='z').chain('0'..='9');
            let own = || own.into_iter().flatten();
            let unused = own().filter(|&symbol| pieces.iter().all(|piece| piece.0 != symbol));
            let mut choices = unused
                .chain(own())
                .chain(any().filter(|&symbol| !is_reserved(symbol)))
                .chain(any());
            let symbol = choices.find(|symbol| !touching.contains(symbol)).unwrap_or('#');
            placement.cells.iter().for_each(|&cell| symbols[usize::from(cell)] = Some(symbol));
            pieces.push((symbol, cells));
        }
        Diagram { pieces }
    }
}

fn in_other_case(letter: char) -> char {
    if letter.is_ascii_uppercase() {
        letter.to_ascii_lowercase()
    } else {
        letter.to_ascii_uppercase()
    }
}
