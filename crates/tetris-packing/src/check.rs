//! Whether a diagram is a packing, judged by the shapes in it and not by their symbols.

use std::collections::BTreeSet;
use std::fmt;

use crate::class::Class;
use crate::symmetry::Symmetry;
use crate::{Copies, Diagram, Flaw, PieceSet, Point, Polyform, Region, Space};

/// The set that a valid diagram uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The named set and its copies, if no set was given.
    pub set: Option<(&'static str, u16)>,
    /// Whether it matches only with its layers read from the top down.
    pub is_mirrored: bool,
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.set {
            Some((name, 1)) => write!(f, "one set of {name}")?,
            Some((name, copies)) => write!(f, "{copies} sets of {name}")?,
            None => f.write_str("the pieces match")?,
        }
        f.write_str(if self.is_mirrored { ", with the first layer on top" } else { "" })
    }
}

impl Diagram {
    /// Checks that the diagram fills `region` with `pieces`.
    ///
    /// Without a region any outline will do. Without pieces it must be whole copies of a named set.
    /// Sources differ on which layer is the top, which swaps the screws, so both readings are tried.
    ///
    /// # Errors
    /// At the first flaw.
    pub fn check(&self, region: Option<&Region>, pieces: Option<&PieceSet>) -> Result<Match, Flaw> {
        let outline = Polyform::new(self.cells().copied());
        let leaves_gaps = pieces.is_some_and(|pieces| pieces.leaves_gaps);
        if region.is_some_and(|region| !lies_on(&outline, region, leaves_gaps)) {
            return Err(Flaw::Outline);
        }
        let candidates = match pieces {
            Some(pieces) => vec![(None, pieces.clone())],
            None => named_sets_with(outline.cells().len()),
        };
        // Flat pieces that leave gaps in a box may still have been turned over in it.
        let space = region.filter(|_| leaves_gaps).map_or(&outline, Region::shape).space();
        let readings: &[bool] = if space == Space::Plane { &[false] } else { &[false, true] };
        let mut fewest_flaws: Option<Vec<Flaw>> = None;
        for (set, pieces) in candidates {
            for &is_mirrored in readings {
                let flaws = self.flaws(&pieces, space, is_mirrored);
                if flaws.is_empty() {
                    return Ok(Match { set, is_mirrored });
                }
                if fewest_flaws.as_ref().is_none_or(|fewest| flaws.len() < fewest.len()) {
                    fewest_flaws = Some(flaws);
                }
            }
        }
        Err(fewest_flaws.map_or(Flaw::Outline, |flaws| flaws[0]))
    }

    fn flaws(&self, pieces: &PieceSet, space: Space, is_mirrored: bool) -> Vec<Flaw> {
        let mut classes = Class::all_of(pieces, space);
        let mut flaws = Vec::new();
        for (symbol, cells) in self.pieces() {
            let shape = Polyform::new(cells.iter().copied());
            let shape = if is_mirrored { shape.mirrored() } else { shape };
            match classes.iter_mut().find(|class| class.has(&shape)) {
                None => flaws.push(Flaw::Stranger(symbol, cells[0])),
                Some(class) if class.count == 0 => flaws.push(Flaw::Surplus(symbol, cells[0])),
                Some(class) => class.count -= 1,
            }
        }
        if pieces.needs_every_piece() {
            let unused = classes.iter().filter(|class| class.count > 0);
            flaws.extend(unused.map(|class| Flaw::Missing(class.letter())));
        }
        flaws
    }
}

/// A named set and its copies, as a [`Match`] gives them.
type SetName = Option<(&'static str, u16)>;

/// Each named set, with enough copies for so many cells.
fn named_sets_with(cells: usize) -> Vec<(SetName, PieceSet)> {
    let with_copies = |&name: &&'static str| {
        let set: PieceSet = name.parse().ok()?;
        let copies = cells.div_ceil(set.volume()) as u16;
        Some((Some((name, copies)), set.copies(Copies::Exactly(copies))))
    };
    PieceSet::NAMES.iter().filter_map(with_copies).collect()
}

/// Whether `outline`, somehow turned, is the cells that the region has to cover, or with gaps some of them.
fn lies_on(outline: &Polyform, region: &Region, leaves_gaps: bool) -> bool {
    let cells = BTreeSet::from_iter(region.cells());
    let fits_at = |shape: &Polyform, anchor: &Point| {
        let Some(first) = shape.cells().first() else { return true };
        let moved = |cell: &Point| [0, 1, 2].map(|axis| cell[axis] - first[axis] + anchor[axis]);
        shape.cells().iter().all(|cell| cells.contains(&moved(cell)))
    };
    let orientations = outline.orientations(&Symmetry::all(Space::Solid));
    (leaves_gaps || outline.cells().len() == cells.len())
        && orientations.iter().any(|shape| cells.iter().any(|anchor| fits_at(shape, anchor)))
}
