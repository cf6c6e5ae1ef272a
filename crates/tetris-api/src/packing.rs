//! Polyforms, and packing them into a region.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
use tetris_packing::{Diagram, Flaw, Form, InputError, Obstacle, PieceSet, Point, Puzzle, Region};

use crate::{Context, Notice, Outcome, Report, Status, Verdict};

/// One form of a list.
#[derive(Clone, Debug)]
pub struct ListedForm {
    number: usize,
    form: Form,
}

/// Numbers forms from 1.
pub fn list_forms(forms: impl Iterator<Item = Form>) -> impl Iterator<Item = ListedForm> {
    forms.zip(1..).map(|(form, number)| ListedForm { number, form })
}

impl Display for ListedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Blank lines part the drawings, so that the list reads back as a set of pieces.
        if self.number > 1 {
            writeln!(f)?;
        }
        write!(f, "# form {}", self.number)?;
        if !self.form.names.is_empty() {
            write!(f, ": {}", self.form.names.join(", "))?;
        }
        if self.form.is_chiral {
            write!(f, " (chiral)")?;
        }
        write!(f, "\n{}", self.form.shape)
    }
}

impl Serialize for ListedForm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            names: &'a [&'a str],
            chiral: bool,
            cells: &'a [Point],
        }
        let Form { names, is_chiral, shape, .. } = &self.form;
        Json { names, chiral: *is_chiral, cells: shape.cells() }.serialize(serializer)
    }
}

impl Report for ListedForm {}

/// One way to pack a puzzle.
#[derive(Clone, Debug)]
pub struct Packing(pub Diagram);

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
pub struct PackingCounts {
    raw: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to_rotation: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to_reflection: Option<u128>,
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
pub fn read_pieces(text: &str, context: &Context<'_>) -> Result<PieceSet, InputError> {
    let pieces = PieceSet::from_drawings(text)?;
    context.tell(Notice::PiecesRead(pieces.sizes()));
    Ok(pieces)
}

/// Finds one packing.
pub fn find(puzzle: &Puzzle, context: &Context<'_>) -> Outcome<Packing> {
    match puzzle.find_within(&context.budget) {
        Ok(Some(diagram)) => Outcome::Found(Packing(diagram)),
        Ok(None) => Outcome::Verdict(Verdict::no(why_none(puzzle, context))),
        Err(why) => Outcome::Verdict(Verdict::gave_up(why)),
    }
}

/// Counts the packings.
pub fn count(puzzle: &Puzzle, context: &Context<'_>) -> Outcome<PackingCounts> {
    Outcome::unless_gave_up(puzzle.count_within(&context.budget).map(|counts| {
        if counts.raw == 0 {
            context.tell(Notice::NoPacking(why_none(puzzle, context)));
        }
        PackingCounts {
            raw: counts.raw,
            up_to_rotation: counts.up_to_rotation,
            up_to_reflection: counts.up_to_reflection,
        }
    }))
}

/// Calls `visit` with each packing until it breaks. Returns a verdict if there is none, or if the
/// search gives up before the last.
pub fn list(
    puzzle: &Puzzle,
    context: &Context<'_>,
    mut visit: impl FnMut(Packing) -> ControlFlow<()>,
) -> Option<Verdict> {
    let mut has_any = false;
    let result = puzzle.each_packing_within(&context.budget, |diagram| {
        has_any = true;
        visit(Packing(diagram))
    });
    match result {
        Ok(()) => (!has_any).then(|| Verdict::no(why_none(puzzle, context))),
        Err(why) => Some(Verdict::gave_up(why)),
    }
}

/// Checks the diagram in `text` by its shapes, against a region and a set of pieces where they are
/// given. Returns the verdict, and the diagram if it is valid.
///
/// # Errors
/// If the text is no diagram.
pub fn check(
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
        context.tell(Notice::PiecesDoNotTurnOver);
    }
    Ok((Verdict::no(flaw).headed("invalid"), None))
}

fn why_none(puzzle: &Puzzle, context: &Context<'_>) -> String {
    let obstacle = puzzle.obstacle();
    // Turning over changes no piece's size, and no piece's share of a checkerboard.
    if puzzle.flipping_matters() && matches!(obstacle, None | Some(Obstacle::FitsNowhere(_))) {
        context.tell(Notice::PiecesDoNotTurnOver);
    }
    let exhausted = || "every way to place the pieces was tried".to_owned();
    obstacle.map_or_else(exhausted, |obstacle| obstacle.to_string())
}
