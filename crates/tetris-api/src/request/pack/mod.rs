//! `pack`.

mod choices;
mod reading;

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_packing::{Copies, PieceSet, Puzzle, Region};
use tetris_render::Palette;

use self::reading::parse;
use super::lenient;
use super::options::{Limits, at_most_one, with_palette};
use super::values::Spelt;
use crate::error::{Result, ensure, refused};
use crate::input::Source;
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Format, Look, Print, Printer};
use crate::report::{Outcome, Report, Status};
use crate::work::packing::{self, Listing, Packing};

/// Packs pieces into a rectangle, a box or a drawn region. A packing has `layers` and `pieces`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pack {
    /// A rectangle or box, such as `5x8` or `4x4x2`.
    pub size: Option<Spelt<Region>>,
    /// A drawing of the region, with `#` for a cell and `.` for a gap.
    pub region: Option<String>,
    /// The labels of the region's cells that stay uncovered. With `Jan-Dec`, `Sat/Sun` or `*` for a
    /// label, each choice is tried, and gives `open` and its counts.
    #[serde(deserialize_with = "lenient::list")]
    pub open: Vec<String>,
    /// Sets and pieces, such as `pentominoes`, `F5,2x3,T*2` or `IITTZSL`.
    #[serde(deserialize_with = "lenient::list")]
    pub pieces: Vec<Spelt<PieceSet>>,
    /// Drawings of more pieces, side by side or with blank lines between them. Its flag is `--pieces-file`.
    #[serde(deserialize_with = "lenient::list")]
    pub drawings: Vec<String>,
    /// How many times the set is used: a number, or `unlimited`. The default is 1.
    pub copies: Option<Spelt<Copies>>,
    /// Uses any of the pieces, each at most as often as given.
    pub optional: bool,
    /// Lets cells stay uncovered.
    pub gaps: bool,
    /// A diagram of the pieces that are already down.
    pub placed: Option<String>,
    /// Lets every piece turn over in a flat region. By default those of named sets and pentominoes do.
    pub flip: bool,
    /// Lets no piece turn over.
    pub no_flip: bool,
    /// Lists every packing.
    pub all: bool,
    /// Lists only one of the packings that rotate or reflect into each other.
    pub distinct: bool,
    /// Lists at most so many packings.
    pub limit: Option<NonZeroUsize>,
    /// Counts the packings: `raw`, `up_to_rotation` and `up_to_reflection`.
    pub count: bool,
    /// A diagram to check by its shapes, in place of a search.
    pub check: Option<String>,
    /// When to give up.
    #[serde(flatten)]
    pub limits: Limits,
    /// One of [`Pack::FORMATS`].
    pub format: Option<Format>,
    /// The colours of the pieces.
    pub palette: Option<Spelt<Palette>>,
}

impl Command for Pack {
    fn look(&self, usual: Format) -> Result<Look> {
        let look = Look::new(self.format.unwrap_or(usual), Self::FORMATS)?;
        ensure(!self.count || look.format.is_data(), "--count prints text or json")?;
        Ok(with_palette(look, &self.palette))
    }

    fn allowance(&self) -> Allowance {
        self.limits.allowance()
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let diagram = job.inputs.optional(Key::Check, &self.check)?;
        let check = ("--check", diagram.is_some());
        at_most_one(&[("a list", self.listing().is_some()), ("--count", self.count), check])?;
        at_most_one(&[check, ("--placed", job.inputs.has(Key::Placed, &self.placed))])?;
        if self.open.iter().any(|labels| labels.contains(['-', '/', '*'])) {
            let is_count =
                self.listing().is_none() && diagram.is_none() && job.look.format.is_data();
            ensure(is_count, "a choice of open cells gives only counts, as text or json")?;
            return self.count_each_choice(job);
        }
        if let Some(diagram) = diagram {
            return self.check(diagram, job);
        }
        let puzzle = self.puzzle(job)?;
        match self.listing() {
            _ if self.count => job.results.conclude(packing::count(&puzzle, &job.context)),
            listing if !job.look.format.is_data() => draw(&puzzle, listing, job),
            Some(listing) => list(&puzzle, listing, job),
            None => match packing::find(&puzzle, &job.context) {
                Outcome::Found(packing) => {
                    job.results.put(Numbered { number: 1, packing }).map(|()| Status::Done)
                }
                Outcome::Verdict(verdict) => job.results.conclude(verdict),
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
        let check =
            |text: &str| packing::check(text, region.as_ref(), pieces.as_ref(), &job.context);
        let (verdict, valid) = parse(&diagram.read()?, check)?;
        if job.look.format.is_data() {
            return job.results.conclude(verdict);
        }
        match valid {
            Some(packing) => job.results.put(packing.plate().map_err(refused)?)?,
            None => job.notes.info(&verdict),
        }
        Ok(verdict.status())
    }
}

fn list(puzzle: &Puzzle, listing: Listing, job: &mut Job<'_>) -> Result<Status> {
    let put = |number, packing| job.results.put(Numbered { number, packing });
    match listing.each(puzzle, &job.context, put)? {
        Some(verdict) => job.results.conclude(verdict),
        None => Ok(Status::Done),
    }
}

/// Draws the packings, or else the colouring that shows why there is none.
fn draw(puzzle: &Puzzle, listing: Option<Listing>, job: &mut Job<'_>) -> Result<Status> {
    let too_many =
        |error| refused(error).with_hint(Some("draw fewer, with --distinct or --limit N"));
    let outcome = match listing {
        Some(listing) => listing.plate(puzzle, &job.context).map_err(too_many)?,
        None => match packing::find(puzzle, &job.context) {
            Outcome::Found(packing) => Outcome::Found(packing.plate().map_err(refused)?),
            Outcome::Verdict(verdict) => Outcome::Verdict(verdict),
        },
    };
    let verdict = match outcome {
        Outcome::Found(plate) => return job.results.put(plate).map(|()| Status::Done),
        Outcome::Verdict(verdict) => verdict,
    };
    job.notes.info(&verdict);
    match puzzle.parity_plate().map_err(refused)? {
        Some(argument) => job.results.put(argument).map(|()| Status::No),
        None => Ok(verdict.status()),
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
            return printer.plate(&self.packing.plate().map_err(refused)?);
        }
        if printer.look.format == Format::Text && self.number > 1 {
            printer.line(&"")?;
        }
        printer.report(&self.packing)
    }
}
