//! The region and the pieces of a request, as a puzzle.

use std::collections::{BTreeMap, BTreeSet};

use tetris_notation::counted;
use tetris_packing::{Copies, InputError, PieceSet, Puzzle, Region};

use super::Pack;
use super::packing::tell_of_not_turning_over;
use crate::error::{Error, Result, refused};
use crate::input::{Document, Source};
use crate::job::Job;
use crate::json::joined;
use crate::key::Key;
use crate::request::options::{at_most_one, needs};

impl Pack {
    pub(super) fn open_labels(&self) -> Vec<&str> {
        let labels = self.open.iter().flat_map(|labels| labels.split(','));
        labels.flat_map(str::split_whitespace).collect()
    }

    pub(super) fn drawing(&self, job: &mut Job<'_>) -> Result<Option<Document>> {
        let drawing = job.inputs.optional(Key::Region, self.region.as_slice())?;
        let region = ("--region", drawing.is_some());
        at_most_one(&[("a size", self.size.is_some()), region])?;
        needs(("--open", !self.open.is_empty()), region)?;
        drawing.map(Source::read).transpose()
    }

    pub(super) fn region(&self, job: &mut Job<'_>) -> Result<Option<Region>> {
        let Some(drawing) = self.drawing(job)? else {
            return Ok(self.size.as_ref().map(|size| size.value().clone()));
        };
        let region = parse(&drawing, |text| match &self.open_labels()[..] {
            [] => Region::from_drawing(text),
            open => Region::with_open(text, open),
        })?;
        // A stray blank line in a flat drawing makes layers too.
        let layers = region.shape().size()[2];
        if layers > 1 && !drawing.text.contains(':') {
            job.notes.info(format_args!("the region has {layers} layers"));
        }
        // A slip in a drawing can part it too.
        if region.parts() > 1 {
            job.notes.info(format_args!("the region is in {} parts", region.parts()));
        }
        Ok(Some(region))
    }

    pub(super) fn pieces(&self, job: &mut Job<'_>) -> Result<Option<PieceSet>> {
        at_most_one(&[("--no-flip", self.no_flip), ("--flip", self.flip)])?;
        let mut sets = Vec::from_iter(self.pieces.iter().map(|set| set.value().clone()));
        for drawings in job.inputs.all(Key::Drawings, &self.drawings) {
            let set = parse(&drawings.read()?, PieceSet::from_drawings)?;
            job.notes.info(format_args!("read {}", list_sizes(&set.sizes())));
            sets.push(set);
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

    pub(super) fn puzzle(&self, job: &mut Job<'_>) -> Result<Puzzle> {
        let region = self.region(job)?.ok_or_else(no_region)?;
        let kit = self.kit(job)?;
        let puzzle = kit.in_region(region)?;
        self.tell_of_flipping(&puzzle, job);
        Ok(puzzle)
    }

    pub(super) fn kit(&self, job: &mut Job<'_>) -> Result<Kit> {
        let no_pieces = || Error::new("give the pieces with --pieces or --pieces-file");
        let pieces = self.pieces(job)?.ok_or_else(no_pieces)?;
        let has = |symbol: char| pieces.letters().any(|it| it.eq_ignore_ascii_case(&symbol));
        if let Some((symbol, _)) = job.look.theme.own_colours.iter().find(|own| !has(own.0)) {
            let letters = joined(BTreeSet::from_iter(pieces.letters()), ", ");
            return Err(Error::new(format_args!(
                "no piece has the letter {symbol}; the letters are {letters}"
            )));
        }
        let card = job
            .inputs
            .optional(Key::Placed, self.placed.as_slice())?
            .map(Source::read)
            .transpose()?;
        Ok(Kit { pieces, card })
    }

    pub(super) fn tell_of_flipping(&self, puzzle: &Puzzle, job: &Job<'_>) {
        if !self.no_flip && puzzle.lacks_mirror_images() {
            tell_of_not_turning_over(&puzzle.exceptions_to_flipping(), job.notes);
        }
    }
}

/// The pieces, and a card that has some of them down.
pub(super) struct Kit {
    pieces: PieceSet,
    pub(super) card: Option<Document>,
}

impl Kit {
    pub(super) fn in_region(&self, region: Region) -> Result<Puzzle> {
        let puzzle = Puzzle::new(region, &self.pieces).map_err(refused)?;
        match &self.card {
            Some(card) => parse(card, |text| puzzle.with_placed(text)),
            None => Ok(puzzle),
        }
    }
}

pub(super) fn no_region() -> Error {
    Error::new("give a size such as 5x8, or --region FILE")
}

pub(super) fn parse<'d, T>(
    document: &'d Document,
    parser: impl FnOnce(&'d str) -> Result<T, InputError>,
) -> Result<T> {
    parser(&document.text).map_err(|error| refused(error).about(&document.origin))
}

/// `sizes` has, for each number of cells, how many pieces have it.
fn list_sizes(sizes: &BTreeMap<usize, usize>) -> String {
    let pieces = counted(sizes.values().sum(), "piece");
    if let [&cells] = Vec::from_iter(sizes.keys())[..] {
        return format!("{pieces} of {}", counted(cells, "cell"));
    }
    let each = sizes.iter().map(|(&cells, count)| format!("{count} of {}", counted(cells, "cell")));
    format!("{pieces}: {}", joined(each, ", "))
}
