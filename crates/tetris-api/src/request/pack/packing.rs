//! Packing pieces into a region.

use std::fmt::{self, Display};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
use tetris_packing::{
    Counts, Diagram, Flaw, InputError, Obstacle, PieceSet, Point, Puzzle, Region,
};
use tetris_render::{Plate, RenderError, View};
use tetris_search::Budget;

use crate::job::Job;
use crate::json::joined;
use crate::note::{Level, Note, Notes};
use crate::print::{Format, Printer};
use crate::report::{Conclusion, Report, Status};

const NOT_SLID: &str = "Whether interlocked pieces can be slid together is not checked.";

/// One way to pack a puzzle.
#[derive(Clone, Debug)]
pub(super) struct Packing(pub Diagram);

impl Packing {
    /// The picture: each step, or else the layers and for a box an exploded view.
    ///
    /// # Errors
    /// If it is too large to draw.
    pub(super) fn plate(&self, has_steps: bool) -> Result<Plate, RenderError> {
        let mut plate = Plate::new("A packing");
        if !has_steps {
            plate.add(self.0.figure(View::Exploded, ""))?;
            return Ok(plate);
        }
        for step in self.0.in_building_order().steps() {
            plate.add(step.figure_of_step(&step_caption(&step)))?;
        }
        let is_box = self.0.layers().len() > 1;
        Ok(if is_box { plate.with_caption(NOT_SLID) } else { plate })
    }

    /// As JSON it is the packing, with its pieces in the order of the steps.
    pub(super) fn print_steps(&self, printer: &mut Printer<'_>) -> crate::error::Result<()> {
        let ordered = self.0.in_building_order();
        if printer.look.format == Format::Json {
            return printer.json(&Self(ordered));
        }
        for (done, step) in ordered.steps().enumerate() {
            let gap = if done > 0 { "\n" } else { "" };
            printer.line(&format_args!("{gap}{}\n{step}", step_caption(&step)))?;
        }
        Ok(())
    }
}

fn step_caption(step: &Diagram) -> String {
    let last = step.pieces().enumerate().last();
    last.map(|(index, (symbol, _))| format!("{}. {symbol}", index + 1)).unwrap_or_default()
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
pub(super) struct PackingCounts {
    pub(super) raw: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to_rotation: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to_reflection: Option<u128>,
}

impl PackingCounts {
    pub(super) fn new(Counts { raw, up_to_rotation, up_to_reflection, .. }: Counts) -> Self {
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

/// Finds one packing.
pub(super) fn find(puzzle: &Puzzle, job: &Job<'_>) -> Result<Packing, Conclusion> {
    let found = puzzle.find_within(&job.budget)?;
    found.map(Packing).ok_or_else(|| Conclusion::no(why_none(puzzle, job.notes)))
}

/// Counts the packings.
pub(super) fn count(puzzle: &Puzzle, job: &Job<'_>) -> Result<PackingCounts, Conclusion> {
    let counts = puzzle.count_within(&job.budget)?;
    if counts.raw == 0 {
        job.notes.info(why_none(puzzle, job.notes));
    }
    Ok(PackingCounts::new(counts))
}

/// Which packings to list. The default is all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Listing {
    /// Whether to list only one of each class under rotation and reflection.
    pub is_distinct: bool,
    /// The most to list.
    pub limit: Option<NonZeroUsize>,
}

impl Listing {
    /// Calls `visit` with each packing and its number, from 1. Returns a conclusion if there is none,
    /// or if the search gives up before the last.
    ///
    /// # Errors
    /// At the first error of `visit`.
    pub(super) fn each<E>(
        self,
        puzzle: &Puzzle,
        budget: &Budget<'_>,
        notes: &Notes<'_>,
        mut visit: impl FnMut(usize, Packing) -> Result<(), E>,
    ) -> Result<Option<Conclusion>, E> {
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
            puzzle.each_distinct_packing(budget, next)
        } else {
            puzzle.each_packing_within(budget, next)
        };
        visited?;
        Ok(match searched {
            Ok(()) => (listed == 0).then(|| Conclusion::no(why_none(puzzle, notes))),
            Err(why) => Some(Conclusion::gave_up(why)),
        })
    }

    /// The packings as one picture.
    ///
    /// # Errors
    /// As soon as they are too many to draw.
    pub(super) fn plate(
        self,
        puzzle: &Puzzle,
        job: &Job<'_>,
    ) -> Result<Result<Plate, Conclusion>, RenderError> {
        let mut plate = Plate::new("Packings");
        let add = |number: usize, packing: Packing| {
            plate.add(packing.0.figure(View::Layers, &number.to_string()))
        };
        Ok(self.each(puzzle, &job.budget, job.notes, add)?.map_or(Ok(plate), Err))
    }
}

/// Checks the diagram in `text` by its shapes, against a region and a set of pieces where they are
/// given. Returns the conclusion, and the diagram if it is valid.
///
/// # Errors
/// If the text is no diagram.
pub(super) fn check(
    text: &str,
    region: Option<&Region>,
    pieces: Option<&PieceSet>,
    notes: &Notes<'_>,
) -> Result<(Conclusion, Option<Packing>), InputError> {
    let readings = Diagram::readings(text, region)?;
    let valid = |pieces| readings.iter().find_map(|it| Some((it, it.check(region, pieces).ok()?)));
    if let Some((diagram, found)) = valid(pieces) {
        return Ok((
            Conclusion::new(Status::Done, found).headed("valid"),
            Some(Packing(diagram.clone())),
        ));
    }
    let flaw =
        readings.iter().find_map(|it| it.check(region, pieces).err()).unwrap_or(Flaw::Outline);
    let flipping = pieces.map(|pieces| pieces.clone().flips(true));
    if pieces.is_none() && flaw != Flaw::Outline {
        let note = Note::new(Level::Info, "it was compared with the named sets");
        notes.add(note.with_hint("for other pieces, give --pieces"));
    } else if valid(flipping.as_ref()).is_some() {
        let exceptions = pieces.map(PieceSet::exceptions_to_flipping).unwrap_or_default();
        tell_of_not_turning_over(&exceptions, notes);
    }
    Ok((Conclusion::no(flaw).headed("invalid"), None))
}

/// Says that no piece turns over, or else which do not: each a letter and its cells.
pub(super) fn tell_of_not_turning_over(exceptions: &[(char, usize)], notes: &Notes<'_>) {
    let pieces = exceptions.iter().map(|(letter, cells)| format!("the {letter} of {cells} cells"));
    let text = match exceptions {
        [] => "the pieces do not turn over".to_owned(),
        _ => format!("of the pieces, only these do not turn over: {}", joined(pieces, ", ")),
    };
    notes.add_once(Note::new(Level::Info, text).with_hint("--flip lets them"));
}

fn why_none(puzzle: &Puzzle, notes: &Notes<'_>) -> String {
    let obstacle = puzzle.obstacle();
    // Turning over changes no piece's size, and no piece's share of a checkerboard.
    if puzzle.flipping_matters() && matches!(obstacle, None | Some(Obstacle::FitsNowhere(_))) {
        tell_of_not_turning_over(&puzzle.exceptions_to_flipping(), notes);
    }
    match obstacle {
        Some(parity @ Obstacle::Checkerboard { .. }) => {
            format!("{parity}; {}", puzzle.parity_cause())
        }
        Some(obstacle) => obstacle.to_string(),
        None => "every way to place the pieces was tried".to_owned(),
    }
}
