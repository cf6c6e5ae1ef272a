//! Whether a diagram is a packing, judged by the shapes in it and not by their symbols.

use std::fmt;

use thiserror::Error;

use crate::puzzle::classes;
use crate::symmetry::Symmetry;
use crate::{Copies, Diagram, PieceSet, Point, Polyform, Region};

/// Why a diagram is not a packing.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Its cells are not the region's, however it is turned.
    #[error("the diagram does not have the shape of the region")]
    Outline,
    /// The part with this symbol, at this cell, is no piece.
    #[error("the part {0} at {place} has the shape of no piece", place = place(.1))]
    Stranger(char, Point),
    /// The part with this symbol, at this cell, is one too many of its shape.
    #[error("the part {0} at {place} is one too many of its shape", place = place(.1))]
    Surplus(char, Point),
    /// A piece with this letter is not in it.
    #[error("the piece {0} is missing")]
    Missing(char),
}

fn place([column, row, layer]: &Point) -> String {
    format!("row {}, column {} of layer {}", row + 1, column + 1, layer + 1)
}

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
        let (outline, all) = (Polyform::new(self.cells().copied()), Symmetry::group(false, true));
        if region.is_some_and(|region| region.shape().canonical(&all) != outline.canonical(&all)) {
            return Err(Flaw::Outline);
        }
        let named = PieceSet::NAMES.iter().filter(|_| pieces.is_none()).filter_map(|&name| {
            let set: PieceSet = name.parse().ok()?;
            let copies = outline.cells().len().div_ceil(set.volume()) as u16;
            Some((Some((name, copies)), set.copies(Copies::Exactly(copies))))
        });
        let flat = outline.size()[2] == 1;
        let mut nearest = (usize::MAX, Flaw::Outline);
        for (set, pieces) in named.chain(pieces.map(|pieces| (None, pieces.clone()))) {
            for is_mirrored in [false, true].into_iter().take(if flat { 1 } else { 2 }) {
                let flaws = self.flaws(&pieces, flat, is_mirrored);
                let Some(&first) = flaws.first() else { return Ok(Match { set, is_mirrored }) };
                nearest = if flaws.len() < nearest.0 { (flaws.len(), first) } else { nearest };
            }
        }
        Err(nearest.1)
    }

    fn flaws(&self, pieces: &PieceSet, flat: bool, is_mirrored: bool) -> Vec<Flaw> {
        let (mut classes, mut flaws) = (classes(pieces, flat), Vec::new());
        for (symbol, cells) in self.pieces() {
            let shape = Polyform::new(
                cells
                    .iter()
                    .map(|&cell| if is_mirrored { Symmetry::MIRROR.apply(cell) } else { cell }),
            );
            match classes.iter_mut().find(|class| class.orientations.contains(&shape)) {
                None => flaws.push(Flaw::Stranger(symbol, cells[0])),
                Some(class) if class.count == 0 => flaws.push(Flaw::Surplus(symbol, cells[0])),
                Some(class) => class.count -= 1,
            }
        }
        let unused =
            classes.iter().filter(|class| class.count > 0 && pieces.copies != Copies::Unlimited);
        flaws.extend(unused.map(|class| Flaw::Missing(class.letters[0].0)));
        flaws
    }
}
