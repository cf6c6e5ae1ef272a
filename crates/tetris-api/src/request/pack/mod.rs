//! `pack`.

mod choices;
mod packing;
mod reading;

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_packing::{Copies, PieceSet, Puzzle, Region};

use self::packing::{Listing, Packing};
use self::reading::parse;
use super::lenient;
use super::options::{ColourOptions, Limits, at_most_one};
use super::values::{OwnColours, Spelt};
use crate::error::{Result, ensure, refused};
use crate::input::Source;
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look, Print, Printer};
use crate::report::{Report, Status};

/// Packs pieces into a rectangle, a box or a drawn region. A packing has `layers` and `pieces`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pack {
    /// A rectangle or box, such as 5x8 or 4x4x2
    pub size: Option<Spelt<Region>>,
    /// A drawing of the region, with `#` for a cell and `.` for a gap.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub region: Option<String>,
    /// Leave the cells with these labels uncovered, as in Dec,25
    ///
    /// With a range such as Jan-Dec,1-31, labels joined by /, or * for any, each choice is counted.
    #[serde(deserialize_with = "lenient::list")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LABELS", value_delimiter = ','))]
    pub open: Vec<String>,
    /// Sets and pieces, such as pentominoes, F5,2x3,T*2 or IITTZSL (repeatable)
    ///
    /// The sets are trominoes, tetrominoes, one-sided-tetrominoes, tetracubes, tetracubes-one-screw,
    /// pentominoes, hexominoes and soma. The pieces are I, O, T, L, J, S, Z, left-screw,
    /// right-screw, branch, F5 to Z5, I1, I2, I3, V3, rectangles such as 2x3, and soma-1 to soma-7.
    #[serde(deserialize_with = "lenient::list")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    pub pieces: Vec<Spelt<PieceSet>>,
    /// More pieces: drawings, or lists of 0 and 1 or of coordinates. Its flag is `--pieces-file`.
    #[serde(deserialize_with = "lenient::list")]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub drawings: Vec<String>,
    /// How many times the set is used [default: 1]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|unlimited"))]
    pub copies: Option<Spelt<Copies>>,
    /// Use any of the pieces, each at most as often as given
    #[cfg_attr(feature = "clap", arg(long))]
    pub optional: bool,
    /// Let cells stay uncovered
    #[cfg_attr(feature = "clap", arg(long))]
    pub gaps: bool,
    /// A diagram of the pieces that are already down.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub placed: Option<String>,
    /// Let every piece turn over in a flat region [default: those of named sets and pentominoes do]
    #[cfg_attr(feature = "clap", arg(long))]
    pub flip: bool,
    /// Let no piece turn over
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_flip: bool,
    /// List every packing
    #[cfg_attr(feature = "clap", arg(long))]
    pub all: bool,
    /// List only one of the packings that rotate or reflect into each other (implies --all)
    #[cfg_attr(feature = "clap", arg(long))]
    pub distinct: bool,
    /// End the list after N packings (implies --all)
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = crate::flags::positive::<NonZeroUsize>))]
    pub limit: Option<NonZeroUsize>,
    /// Count the packings: raw, up to rotation, and up to reflection
    #[cfg_attr(feature = "clap", arg(long))]
    pub count: bool,
    /// A diagram to check by its shapes, in place of a search.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub check: Option<String>,
    /// When to give up.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub limits: Limits,
    /// What to print [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, None)))]
    pub format: Option<Format>,
    /// The colours.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
    /// Give pieces their own colours, by their letters, as in T=red,L=#ff8800
    #[serde(deserialize_with = "lenient::list")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LETTER=COLOUR"))]
    pub colour: Vec<Spelt<OwnColours>>,
    /// Draw one piece at a time, from the bottom up
    ///
    /// Nothing checks that interlocked pieces can be slid together.
    #[cfg_attr(feature = "clap", arg(long))]
    pub steps: bool,
}

impl Command for Pack {
    fn look(&self, usual: Format) -> Result<Look> {
        let look = Look::new(self.format.unwrap_or(usual), Self::FORMATS)?;
        ensure(!self.count || look.format.is_data(), "--count prints text or json")?;
        let mut look = Look { steps: self.steps, ..self.colours.on(look) };
        look.theme.own_colours = self.colour.iter().flat_map(|it| it.value().0.clone()).collect();
        Ok(look)
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let diagram = job.inputs.optional(Key::Check, self.check.as_slice())?;
        let check = ("--check", diagram.is_some());
        at_most_one(&[("a list", self.listing().is_some()), ("--count", self.count), check])?;
        at_most_one(&[
            ("--steps", self.steps),
            ("a list", self.listing().is_some()),
            ("--count", self.count),
        ])?;
        at_most_one(&[check, ("--placed", job.inputs.has(Key::Placed, self.placed.as_slice()))])?;
        if self.open.iter().any(|labels| labels.contains(['-', '/', '*'])) {
            let asks_for_packings = self.listing().is_some() || diagram.is_some() || self.steps;
            let is_count = !asks_for_packings && job.look.format.is_data();
            ensure(is_count, "a choice of open cells gives only counts, as text or json")?;
            return self.count_each_choice(job);
        }
        if let Some(diagram) = diagram {
            return self.check(diagram, job);
        }
        let puzzle = self.puzzle(job)?;
        match self.listing() {
            _ if self.count => match packing::count(&puzzle, job) {
                Ok(counts) => job.conclude(counts),
                Err(conclusion) => job.conclude(conclusion),
            },
            listing if !job.look.format.is_data() => draw(&puzzle, listing, job),
            Some(listing) => list(&puzzle, listing, job),
            None => match packing::find(&puzzle, job) {
                Ok(packing) => {
                    job.results.put(Numbered { number: 1, packing }).map(|()| Status::Done)
                }
                Err(conclusion) => job.conclude(conclusion),
            },
        }
    }
}

impl Pack {
    /// The forms that packings can take.
    pub const FORMATS: &[Format] = Format::PLATE;

    fn listing(&self) -> Option<Listing> {
        let is_list = self.all || self.distinct || self.limit.is_some();
        is_list.then_some(Listing { is_distinct: self.distinct, limit: self.limit })
    }

    fn check(&self, diagram: Source<'_>, job: &mut Job<'_>) -> Result<Status> {
        let region = self.region(job)?;
        let pieces = self.pieces(job)?;
        let check = |text: &str| packing::check(text, region.as_ref(), pieces.as_ref(), job.notes);
        let (conclusion, valid) = parse(&diagram.read()?, check)?;
        if job.look.format.is_data() && !(self.steps && valid.is_some()) {
            return job.conclude(conclusion);
        }
        match valid {
            Some(packing) => job.results.put(Numbered { number: 1, packing })?,
            None => job.notes.info(&conclusion),
        }
        Ok(conclusion.status())
    }
}

fn list(puzzle: &Puzzle, listing: Listing, job: &mut Job<'_>) -> Result<Status> {
    let put = |number, packing| job.results.put(Numbered { number, packing });
    match listing.each(puzzle, &job.budget, job.notes, put)? {
        Some(conclusion) => job.conclude(conclusion),
        None => Ok(Status::Done),
    }
}

/// Draws the packings, or else the colouring that shows why there is none.
fn draw(puzzle: &Puzzle, listing: Option<Listing>, job: &mut Job<'_>) -> Result<Status> {
    let too_many =
        |error| refused(error).with_hint(Some("draw fewer, with --distinct or --limit N"));
    let drawn = match listing {
        Some(listing) => listing.plate(puzzle, job).map_err(too_many)?,
        None => match packing::find(puzzle, job) {
            Ok(packing) => Ok(packing.plate(job.look.steps).map_err(refused)?),
            Err(conclusion) => Err(conclusion),
        },
    };
    let conclusion = match drawn {
        Ok(plate) => return job.results.put(plate).map(|()| Status::Done),
        Err(conclusion) => conclusion,
    };
    job.notes.info(&conclusion);
    match puzzle.parity_plate().map_err(refused)? {
        Some(argument) => job.results.put(argument).map(|()| Status::No),
        None => Ok(conclusion.status()),
    }
}

/// A packing, and its place in the list from 1.
struct Numbered {
    number: usize,
    packing: Packing,
}

impl Print for Numbered {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        if !printer.look.format.is_data() {
            return printer.plate(&self.packing.plate(printer.look.steps).map_err(refused)?);
        }
        if printer.look.steps {
            return self.packing.print_steps(printer);
        }
        if printer.look.format == Format::Text && self.number > 1 {
            printer.line(&"")?;
        }
        printer.report(&self.packing)
    }
}
