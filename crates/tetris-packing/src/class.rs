//! Pieces that cannot be told apart.

use std::collections::BTreeSet;

use crate::set_piece::SetPiece;
use crate::symmetry::Symmetry;
use crate::{Copies, PieceSet, Polyform, Region, Space};

/// More pieces than could ever fit.
pub(crate) const PLENTY: usize = Region::MAX_CELLS + 1;

/// Pieces of one shape.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    /// The first of them, as the set has it.
    pub(crate) given: Polyform,
    pub(crate) orientations: BTreeSet<Polyform>,
    /// Their letters, and how many have each. The class of gaps has none.
    pub(crate) letters: Vec<(char, usize)>,
    pub(crate) count: usize,
}

impl Class {
    /// The classes of `set` in a flat or a solid region.
    pub(crate) fn all_of(set: &PieceSet, space: Space) -> Vec<Self> {
        // Turning a flat piece over is a rotation in space.
        let in_space = Symmetry::rotations(Space::Solid);
        let in_region = Symmetry::rotations(space);
        let flipping = set.pieces.iter().filter(|piece| piece.flips);
        let flipped = BTreeSet::from_iter(flipping.flat_map(|it| it.shape.orientations(&in_space)));

        let mut classes = Vec::<Self>::new();
        for SetPiece { letter, shape, count, .. } in &set.pieces {
            let count = match set.copies {
                Copies::Exactly(copies) => count * usize::from(copies),
                Copies::Unlimited => PLENTY,
            };
            if let Some(class) = classes.iter_mut().find(|class| class.has(shape)) {
                class.count += count;
                class.letters.push((*letter, count));
            } else {
                // Of two pieces with one shape, both flip if either does.
                let turns = if flipped.contains(shape) { &in_space } else { &in_region };
                let orientations = shape.orientations(turns);
                let letters = vec![(*letter, count)];
                classes.push(Self { given: shape.clone(), orientations, letters, count });
            }
        }
        classes
    }

    /// The letter and cells of each flat piece that cannot show its other face, if some other piece can.
    pub(crate) fn odd_ones_out(classes: &[Self]) -> Vec<(char, usize)> {
        let in_plane = Symmetry::rotations(Space::Plane);
        let has_two_faces = |class: &&Self| {
            let shape = &class.given;
            shape.size()[2] == 1 && !shape.orientations(&in_plane).contains(&shape.mirrored())
        };
        let (turning, fixed): (Vec<&Self>, Vec<&Self>) =
            classes.iter().filter(has_two_faces).partition(|it| it.has(&it.given.mirrored()));
        let named = fixed.iter().map(|class| (class.letter(), class.size()));
        named.filter(|_| !turning.is_empty()).collect()
    }

    /// Cells that stay open are packed as pieces of one cell, so the searches need not know of them.
    pub(crate) fn of_gaps(count: usize) -> Self {
        let cell = Polyform::new([[0; 3]]);
        Self { given: cell.clone(), orientations: [cell].into(), letters: Vec::new(), count }
    }

    pub(crate) fn is_gap(&self) -> bool {
        self.letters.is_empty()
    }

    pub(crate) fn letter(&self) -> char {
        self.letters.first().map_or('.', |&(letter, _)| letter)
    }

    pub(crate) fn shape(&self) -> &Polyform {
        self.orientations.first().expect("the identity gives one orientation")
    }

    /// The cells of one piece.
    pub(crate) fn size(&self) -> usize {
        self.shape().cells().len()
    }

    /// Whether one of its pieces can lie as `shape` does.
    pub(crate) fn has(&self, shape: &Polyform) -> bool {
        self.orientations.contains(shape)
    }
}

impl PieceSet {
    /// As [`Puzzle::exceptions_to_flipping`](crate::Puzzle::exceptions_to_flipping), for a flat region.
    pub fn exceptions_to_flipping(&self) -> Vec<(char, usize)> {
        Class::odd_ones_out(&Class::all_of(self, Space::Plane))
    }
}
