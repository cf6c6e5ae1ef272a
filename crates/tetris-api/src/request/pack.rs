//! `pack`.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_packing::{Copies, InputError, PieceSet, Puzzle, Region};
use tetris_render::Palette;

use super::lenient;
use super::options::{Limits, at_most_one, needs, with_palette};
use super::values::Spelt;
use crate::error::{Error, Result, ensure, refused};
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
    /// The labels of the region's cells that stay uncovered.
    #[serde(deserialize_with = "lenient::list")]
    pub open: Vec<String>,
    /// Sets and pieces, such as `pentominoes` or `F5,O,T*2`.
    #[serde(deserialize_with = "lenient::list")]
    pub pieces: Vec<Spelt<PieceSet>>,
    /// Drawings of more pieces, with blank lines between them. Its flag is `--pieces-file`.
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
    #[serde(alias = "no-flip")]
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

    fn region(&self, job: &mut Job<'_>) -> Result<Option<Region>> {
        let drawing = job.inputs.optional(Key::Region, &self.region)?;
        let region = ("--region", drawing.is_some());
        at_most_one(&[("a size", self.size.is_some()), region])?;
        needs(("--open", !self.open.is_empty()), region)?;
        let Some(drawing) = drawing else {
            return Ok(self.size.as_ref().map(|size| size.value().clone()));
        };
        let labels = self.open.iter().flat_map(|labels| labels.split(','));
        let open = Vec::from_iter(labels.flat_map(str::split_whitespace));
        let region = read(drawing, |text| match open[..] {
            [] => Region::from_drawing(text),
            _ => Region::with_open(text, &open),
        });
        region.map(Some)
    }

    fn pieces(&self, job: &mut Job<'_>) -> Result<Option<PieceSet>> {
        at_most_one(&[("--no-flip", self.no_flip), ("--flip", self.flip)])?;
        let mut sets = Vec::from_iter(self.pieces.iter().map(|set| set.value().clone()));
        for drawings in job.inputs.all(Key::Drawings, &self.drawings) {
            sets.push(read(drawings, |text| packing::read_pieces(text, &job.context))?);
        }
        let mut sets = sets.into_iter();
        let Some(first) = sets.next() else {
            let has_rules = self.optional || self.gaps || self.flip || self.no_flip;
            let rules = ("a rule for the pieces", has_rules || self.copies.is_some());
            return needs(rules, ("--pieces", false)).map(|()| None);
        };
        let mut set = sets.try_fold(first, PieceSet::and).map_err(refused)?;
        if self.flip || self.no_flip {
            set = set.flips(self.flip);
        }
        let copies = self.copies.as_ref().map_or(Copies::Exactly(1), |copies| *copies.value());
        Ok(Some(set.copies(copies).optional(self.optional).gaps(self.gaps)))
    }

    fn puzzle(&self, job: &mut Job<'_>) -> Result<Puzzle> {
        let no_region = || Error::new("give a size such as 5x8, or --region FILE");
        let no_pieces = || Error::new("give the pieces with --pieces or --pieces-file");
        let region = self.region(job)?.ok_or_else(no_region)?;
        let pieces = self.pieces(job)?.ok_or_else(no_pieces)?;
        let puzzle = Puzzle::new(region, &pieces).map_err(refused)?;
        if !self.no_flip && puzzle.lacks_mirror_images() {
            job.notes.notice(packing::not_turning_over(puzzle.exceptions_to_flipping()));
        }
        match job.inputs.optional(Key::Placed, &self.placed)? {
            Some(card) => read(card, |text| puzzle.with_placed(text)),
            None => Ok(puzzle),
        }
    }

    fn check(&self, diagram: Source<'_>, job: &mut Job<'_>) -> Result<Status> {
        let region = self.region(job)?;
        let pieces = self.pieces(job)?;
        let check =
            |text: &str| packing::check(text, region.as_ref(), pieces.as_ref(), &job.context);
        let (verdict, valid) = read(diagram, check)?;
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

fn read<T>(source: Source<'_>, parse: impl FnOnce(&str) -> Result<T, InputError>) -> Result<T> {
    let document = source.read()?;
    parse(&document.text).map_err(|error| refused(error).about(&document.origin))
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
