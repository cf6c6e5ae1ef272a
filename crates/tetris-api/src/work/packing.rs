//! Packing pieces into a region.

use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
use tetris_packing::{
    Counts, Diagram, Flaw, InputError, Obstacle, PieceSet, Point, Puzzle, Region,
};
use tetris_render::{Plate, RenderError, View};

use crate::{Context, Notice, Outcome, Report, Status, Verdict};

/// One way to pack a puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Packing(pub Diagram);

impl Packing {
    /// The picture: the layers, and for a box an exploded view.
    ///
    /// # Errors
    /// If it is too large to draw.
    pub(crate) fn plate(&self) -> Result<Plate, RenderError> {
        let mut plate = Plate::new("A packing");
        plate.add(self.0.figure(View::Exploded, ""))?;
        Ok(plate)
    }
}

impl Display for Packing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Packing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            answer: &'a str,
            layers: Vec<Vec<String>>,
            pieces: Vec<Placed<'a>>,
        }
        #[derive(Serialize)]
        struct Placed<'a> {
            symbol: char,
            cells: &'a [Point],
        }
        let pieces = self.0.pieces().map(|(symbol, cells)| Placed { symbol, cells }).collect();
        Json { answer: "yes", layers: self.0.layers(), pieces }.serialize(serializer)
    }
}

impl Report for Packing {}

/// The number of packings. With unlimited copies there is only the raw count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct PackingCounts {
    pub(crate) raw: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to_rotation: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to_reflection: Option<u128>,
}

impl PackingCounts {
    pub(crate) fn new(Counts { raw, up_to_rotation, up_to_reflection, .. }: Counts) -> Self {
        Self { raw, up_to_rotation, up_to_reflection }
    }
}

impl Display for PackingCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.up_to_rotation.zip(self.up_to_reflection) {
            Some((turned, mirrored)) => {
                write!(f, "{} raw, {turned} up to rotation, {mirrored} up to reflection", self.raw)
            }
            None => self.raw.fmt(f),
        }
    }
}

impl Report for PackingCounts {
    fn status(&self) -> Status {
        if self.raw > 0 { Status::Done } else { Status::No }
    }
}

/// Reads drawn pieces, and tells how many of what sizes there are.
///
/// # Errors
/// If a drawing is malformed or too large.
pub(crate) fn read_pieces(text: &str, context: &Context<'_>) -> Result<PieceSet, InputError> {
    let pieces = PieceSet::from_drawings(text)?;
    context.tell(Notice::PiecesRead(pieces.sizes()));
    Ok(pieces)
}

/// Finds one packing.
pub(crate) fn find(puzzle: &Puzzle, context: &Context<'_>) -> Outcome<Packing> {
    match puzzle.find_within(&context.budget) {
        Ok(Some(diagram)) => Outcome::Found(Packing(diagram)),
        Ok(None) => Outcome::Verdict(Verdict::no(why_none(puzzle, context))),
        Err(why) => Outcome::Verdict(Verdict::gave_up(why)),
    }
}

/// Counts the packings.
pub(crate) fn count(puzzle: &Puzzle, context: &Context<'_>) -> Outcome<PackingCounts> {
    Outcome::unless_gave_up(puzzle.count_within(&context.budget).map(|counts| {
        if counts.raw == 0 {
            context.tell(Notice::NoPacking(why_none(puzzle, context)));
        }
        PackingCounts::new(counts)
    }))
}

/// Which packings to list. The default is all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Listing {
    /// Whether to list only one of each class under rotation and reflection.
    pub is_distinct: bool,
    /// The most to list.
    pub limit: Option<NonZeroUsize>,
}

impl Listing {
    /// Calls `visit` with each packing and its number, from 1. Returns a verdict if there is none,
    /// or if the search gives up before the last.
    ///
    /// # Errors
    /// At the first error of `visit`.
    pub(crate) fn each<E>(
        self,
        puzzle: &Puzzle,
        context: &Context<'_>,
        mut visit: impl FnMut(usize, Packing) -> Result<(), E>,
    ) -> Result<Option<Verdict>, E> {
        let mut listed = 0;
        let mut visited = Ok(());
        let next = |diagram| {
            listed += 1;
            visited = visit(listed, Packing(diagram));
            let is_last = self.limit.is_some_and(|limit| listed == limit.get());
            if is_last || visited.is_err() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let searched = if self.is_distinct {
            puzzle.each_distinct_packing(&context.budget, next)
        } else {
            puzzle.each_packing_within(&context.budget, next)
        };
        visited?;
        Ok(match searched {
            Ok(()) => (listed == 0).then(|| Verdict::no(why_none(puzzle, context))),
            Err(why) => Some(Verdict::gave_up(why)),
        })
    }

    /// The packings as one picture.
    ///
    /// # Errors
    /// As soon as they are too many to draw.
    pub(crate) fn plate(
        self,
        puzzle: &Puzzle,
        context: &Context<'_>,
    ) -> Result<Outcome<Plate>, RenderError> {
        let mut plate = Plate::new("Packings");
        let add = |number: usize, packing: Packing| {
            plate.add(packing.0.figure(View::Layers, &number.to_string()))
        };
        Ok(self.each(puzzle, context, add)?.map_or(Outcome::Found(plate), Outcome::Verdict))
    }
}

/// Checks the diagram in `text` by its shapes, against a region and a set of pieces where they are
/// given. Returns the verdict, and the diagram if it is valid.
///
/// # Errors
/// If the text is no diagram.
pub(crate) fn check(
    text: &str,
    region: Option<&Region>,
    pieces: Option<&PieceSet>,
    context: &Context<'_>,
) -> Result<(Verdict, Option<Packing>), InputError> {
    let readings = Diagram::readings(text, region)?;
    let valid = |pieces| readings.iter().find_map(|it| Some((it, it.check(region, pieces).ok()?)));
    if let Some((diagram, found)) = valid(pieces) {
        return Ok((
            Verdict::new(Status::Done, found).headed("valid"),
            Some(Packing(diagram.clone())),
        ));
    }
    let flaw =
        readings.iter().find_map(|it| it.check(region, pieces).err()).unwrap_or(Flaw::Outline);
    let flipping = pieces.map(|pieces| pieces.clone().flips(true));
    if pieces.is_none() && flaw != Flaw::Outline {
        context.tell(Notice::ComparedWithNamedSets);
    } else if valid(flipping.as_ref()).is_some() {
        context.tell(not_turning_over(
            pieces.map(PieceSet::exceptions_to_flipping).unwrap_or_default(),
        ));
    }
    Ok((Verdict::no(flaw).headed("invalid"), None))
}

/// Says that no piece turns over, or else which do not.
pub(crate) fn not_turning_over(exceptions: Vec<(char, usize)>) -> Notice {
    match exceptions.is_empty() {
        true => Notice::PiecesDoNotTurnOver,
        false => Notice::SomeDoNotTurnOver(exceptions),
    }
}

fn why_none(puzzle: &Puzzle, context: &Context<'_>) -> String {
    let obstacle = puzzle.obstacle();
    // Turning over changes no piece's size, and no piece's share of a checkerboard.
    if puzzle.flipping_matters() && matches!(obstacle, None | Some(Obstacle::FitsNowhere(_))) {
        context.tell(not_turning_over(puzzle.exceptions_to_flipping()));
    }
    match obstacle {
        Some(parity @ Obstacle::Checkerboard { .. }) => {
            format!("{parity}; {}", puzzle.parity_cause())
        }
        Some(obstacle) => obstacle.to_string(),
        None => "every way to place the pieces was tried".to_owned(),
    }
}
