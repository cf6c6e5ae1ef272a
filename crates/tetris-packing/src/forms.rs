//! Every polyform of a size, grown a cell at a time.

use rustc_hash::FxHashSet;
use tetris_search::sort_by;

use crate::named::four_cell_pieces;
use crate::point::neighbours;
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

fn free_forms(cells: usize, space: Space) -> Result<Vec<Polyform>, InputError> {
    let limit = if space == Space::Plane { 13 } else { 9 };
    if !(1..=limit).contains(&cells) {
        return Err(InputError::FormSize(limit));
    }
    let group = Symmetry::all(space);
    let mut forms = vec![Polyform::new([[0; 3]])];
    for _ in 1..cells {
        let mut grown = FxHashSet::default();
        for form in &forms {
            let around = form.cells().iter().flat_map(|&cell| neighbours(cell));
            let in_space = around.filter(|cell| space == Space::Solid || cell[2] == 0);
            for cell in FxHashSet::from_iter(in_space.filter(|cell| !form.cells().contains(cell))) {
                let larger = Polyform::new(form.cells().iter().copied().chain([cell]));
                grown.insert(larger.canonical(&group));
            }
        }
        forms = grown.into_iter().collect();
    }
    sort_by(&mut forms, Ord::cmp);
    Ok(forms)
}

/// The forms of `cells` cells, in a fixed order.
///
/// # Errors
/// If the size is 0 or passes the limit of the space.
pub fn forms(
    cells: usize,
    space: Space,
    kind: Kind,
) -> Result<impl Iterator<Item = Form>, InputError> {
    let rotations = Symmetry::rotations(space);
    let all = Symmetry::all(space);
    let named = if cells == 4 { four_cell_pieces() } else { Vec::new() };
    Ok(free_forms(cells, space)?.into_iter().flat_map(move |free| {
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
            let same =
                named.iter().filter(|piece| piece.shape.canonical(alike) == shape.canonical(alike));
            Form { names: same.flat_map(|piece| piece.names).copied().collect(), shape, is_chiral }
        }))
    }))
}
