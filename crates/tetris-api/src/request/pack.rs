//! `pack`.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_packing::{Copies, InputError, PieceSet, Puzzle, Region};
use tetris_render::Palette;

use super::lenient;
use super::options::{Limits, at_most_one, needs, with_palette};
use super::values::Spelt;
use crate::error::{Error, Result, ensure, refused};
use crate::input::{Document, Source};
use crate::job::{Allowance, Command, Job};
use crate::key::Key;
use crate::print::{Data, Format, Look, Print, Printer};
use crate::report::{Outcome, Report, Status, Verdict};
use crate::work::open_cells::{Opening, Overview};
use crate::work::packing::{self, Listing, Packing, PackingCounts};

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

    fn open_labels(&self) -> Vec<&str> {
        let labels = self.open.iter().flat_map(|labels| labels.split(','));
        labels.flat_map(str::split_whitespace).collect()
    }

    fn drawing(&self, job: &mut Job<'_>) -> Result<Option<Document>> {
        let drawing = job.inputs.optional(Key::Region, &self.region)?;
        let region = ("--region", drawing.is_some());
        at_most_one(&[("a size", self.size.is_some()), region])?;
        needs(("--open", !self.open.is_empty()), region)?;
        drawing.map(Source::read).transpose()
    }

    fn region(&self, job: &mut Job<'_>) -> Result<Option<Region>> {
        let Some(drawing) = self.drawing(job)? else {
            return Ok(self.size.as_ref().map(|size| size.value().clone()));
        };
        let region = parse(&drawing, |text| match &self.open_labels()[..] {
            [] => Region::from_drawing(text),
            open => Region::with_open(text, open),
        })?;
        // A slip in a drawing can part it too.
        if region.parts() > 1 {
            job.notes.info(format_args!("the region is in {} parts", region.parts()));
        }
        Ok(Some(region))
    }

    fn pieces(&self, job: &mut Job<'_>) -> Result<Option<PieceSet>> {
        at_most_one(&[("--no-flip", self.no_flip), ("--flip", self.flip)])?;
        let mut sets = Vec::from_iter(self.pieces.iter().map(|set| set.value().clone()));
        for drawings in job.inputs.all(Key::Drawings, &self.drawings) {
            sets.push(parse(&drawings.read()?, |text| packing::read_pieces(text, &job.context))?);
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
        let region = self.region(job)?.ok_or_else(no_region)?;
        let kit = self.kit(job)?;
        let puzzle = kit.in_region(region)?;
        self.tell_of_flipping(&puzzle, job);
        Ok(puzzle)
    }

    fn kit(&self, job: &mut Job<'_>) -> Result<Kit> {
        let no_pieces = || Error::new("give the pieces with --pieces or --pieces-file");
        let pieces = self.pieces(job)?.ok_or_else(no_pieces)?;
        let card = job.inputs.optional(Key::Placed, &self.placed)?.map(Source::read).transpose()?;
        Ok(Kit { pieces, card })
    }

    fn tell_of_flipping(&self, puzzle: &Puzzle, job: &Job<'_>) {
        if !self.no_flip && puzzle.lacks_mirror_images() {
            job.notes.notice(packing::not_turning_over(puzzle.exceptions_to_flipping()));
        }
    }

    fn count_each_choice(&self, job: &mut Job<'_>) -> Result<Status> {
        let drawing = self.drawing(job)?.ok_or_else(no_region)?;
        let kit = self.kit(job)?;
        ensure(kit.card.is_none(), "--placed needs one choice of open cells")?;
        let choices = parse(&drawing, |text| Region::choices(text, &self.open_labels()))?;
        ensure(!choices.is_empty(), "--open leaves no choice of different cells")?;
        let mut overview = Overview::default();
        for (done, labels) in choices.iter().enumerate() {
            let puzzle = kit.in_region(parse(&drawing, |text| Region::with_open(text, labels))?)?;
            if done == 0 {
                self.tell_of_flipping(&puzzle, job);
            }
            let budget = &job.context.budget;
            budget.report_done(done, choices.len());
            let counts = match budget.meter().check().and_then(|()| puzzle.count_within(budget)) {
                Ok(counts) => PackingCounts::new(counts),
                Err(why) => return job.results.conclude(Verdict::gave_up(why)),
            };
            let opening = Opening { open: labels.iter().map(|&it| it.into()).collect(), counts };
            overview.add(&opening);
            job.results.put(Data(opening))?;
        }
        job.results.flush()?;
        job.notes.info(&overview);
        Ok(overview.status())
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

/// The pieces, and a card that has some of them down.
struct Kit {
    pieces: PieceSet,
    card: Option<Document>,
}

impl Kit {
    fn in_region(&self, region: Region) -> Result<Puzzle> {
        let puzzle = Puzzle::new(region, &self.pieces).map_err(refused)?;
        match &self.card {
            Some(card) => parse(card, |text| puzzle.with_placed(text)),
            None => Ok(puzzle),
        }
    }
}

fn no_region() -> Error {
    Error::new("give a size such as 5x8, or --region FILE")
}

fn parse<'d, T>(
    document: &'d Document,
    parser: impl FnOnce(&'d str) -> Result<T, InputError>,
) -> Result<T> {
    parser(&document.text).map_err(|error| refused(error).about(&document.origin))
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
