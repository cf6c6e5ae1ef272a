//! Every polyform of a size, grown a cell at a time.

use rustc_hash::FxHashSet;
use tetris_search::{Budget, GaveUp};
use thiserror::Error;

use crate::named::four_cell_pieces;
use crate::point::{Point, neighbours};
use crate::symmetry::Symmetry;
use crate::{InputError, Polyform, Space};

/// Which forms count as the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Those that rotate or reflect into each other.
    Free,
    /// Those that rotate into each other.
    OneSided,
    /// Only those that slide onto each other.
    Fixed,
}

/// One form of an enumeration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Form {
    /// Its cells.
    pub shape: Polyform,
    /// Its names, if it has four cells.
    pub names: Vec<&'static str>,
    /// Whether no rotation turns it into its mirror image.
    pub is_chiral: bool,
}

/// Why there is no list of forms.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum FormsError {
    /// The size is 0, or passes the limit of the space.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The budget ran out.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

/// The forms of one size. Only the free ones are held, and the others are made as they are listed.
#[derive(Clone, Debug)]
pub struct Forms {
    free: Vec<Polyform>,
    space: Space,
    kind: Kind,
}

/// Finds the forms of `cells` cells.
///
/// # Errors
/// If the size is 0 or passes the limit of the space, or the budget runs out.
pub fn forms(
    cells: usize,
    space: Space,
    kind: Kind,
    budget: &Budget<'_>,
) -> Result<Forms, FormsError> {
    let limit = if space == Space::Plane { 13 } else { 9 };
    if !(1..=limit).contains(&cells) {
        return Err(InputError::FormSize(limit).into());
    }
    let mut free = vec![Polyform::new([[0; 3]])];
    for _ in 1..cells {
        free = with_one_more_cell(&free, space, budget)?;
    }
    free.sort_unstable();
    Ok(Forms { free, space, kind })
}

fn with_one_more_cell(
    forms: &[Polyform],
    space: Space,
    budget: &Budget<'_>,
) -> Result<Vec<Polyform>, GaveUp> {
    // Beside its cells, a form takes room in a table that doubles as it grows, and then in a list.
    let bytes_of = |form: &Polyform| size_of_val::<[Point]>(form.cells()) + 4 * size_of_val(form);
    let mut meter = budget.meter();
    meter.take(forms.iter().map(bytes_of).sum())?;
    let group = Symmetry::all(space);
    let mut grown = FxHashSet::default();
    for form in forms {
        let around = form.cells().iter().flat_map(|&cell| neighbours(cell));
        let in_space = around.filter(|cell| space == Space::Solid || cell[2] == 0);
        for cell in FxHashSet::from_iter(in_space.filter(|cell| !form.cells().contains(cell))) {
            meter.step(group.len())?;
            let larger = Polyform::new(form.cells().iter().copied().chain([cell]));
            if grown.insert(larger.canonical(&group)) {
                meter.take(bytes_of(&larger))?;
            }
        }
    }
    Ok(grown.into_iter().collect())
}

impl Forms {
    /// Each form, in a fixed order.
    pub fn iter(&self) -> impl Iterator<Item = Form> {
        let kind = self.kind;
        let rotations = Symmetry::rotations(self.space);
        let all = Symmetry::all(self.space);
        let has_four_cells = self.free.first().is_some_and(|form| form.cells().len() == 4);
        let named = if has_four_cells { four_cell_pieces() } else { Vec::new() };
        self.free.iter().flat_map(move |free| {
            let mirrored = free.mirrored();
            let is_chiral = free.canonical(&rotations) != mirrored.canonical(&rotations);
            let shapes = match kind {
                Kind::Fixed => Vec::from_iter(free.orientations(&all)),
                Kind::OneSided if is_chiral => {
                    vec![free.laid_flat(&rotations), mirrored.laid_flat(&rotations)]
                }
                _ => vec![free.laid_flat(&rotations)],
            };
            let alike = if kind == Kind::Free { &all } else { &rotations };
            Vec::from_iter(shapes.into_iter().map(|shape| {
                let same = named
                    .iter()
                    .filter(|piece| piece.shape.canonical(alike) == shape.canonical(alike));
                Form {
                    names: same.flat_map(|piece| piece.names).copied().collect(),
                    shape,
                    is_chiral,
                }
            }))
        })
    }
}
