//! `tetris pack`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ArgGroup;
use tetris_api::packing::{self, Listing, Packing};
use tetris_api::{Outcome, Report, Verdict};
use tetris_packing::Puzzle;

use crate::Status;
use crate::input::{Source, parse_positive};
use crate::output::{DataFormat, Output};
use crate::plates::PlateArgs;
use crate::puzzle::{PuzzleArgs, read};
use crate::report::{self, Diagnostic};
use crate::watch::{Watch, WatchArgs};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("any-pieces").multiple(true))]
#[command(after_help = "Examples:\n  tetris pack 4x4x2 --pieces tetracubes\n  \
    tetris pack 3x5 --pieces pentominoes --optional --all --distinct")]
pub(crate) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// List every packing
    #[arg(long, group = "task")]
    all: bool,
    /// List only one of the packings that rotate or reflect into each other (implies --all)
    #[arg(long, conflicts_with_all = ["count", "check"])]
    distinct: bool,
    /// End the list after N packings (implies --all)
    #[arg(long, value_name = "N", value_parser = parse_positive, conflicts_with_all = ["count", "check"])]
    limit: Option<NonZeroUsize>,
    /// Count the packings: raw, up to rotation, and up to reflection
    #[arg(long, group = "task")]
    count: bool,
    /// Check the diagram in FILE by its shapes
    #[arg(long, value_name = "FILE", group = "task", conflicts_with = "placed")]
    check: Option<PathBuf>,
    #[command(flatten)]
    watch: WatchArgs,
    #[command(flatten)]
    plates: PlateArgs,
}

impl Args {
    fn listing(&self) -> Option<Listing> {
        let mut listing = Listing::default();
        listing.is_distinct = self.distinct;
        listing.limit = self.limit;
        (self.all || self.distinct || self.limit.is_some()).then_some(listing)
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let watch = args.watch.start();
    let format = args.plates.data_format()?;
    ensure!(format.is_some() || !args.count, "--count prints text or json");
    let out = args.plates.open()?;
    if let Some(path) = &args.check {
        return check(args, path, out);
    }
    let puzzle = args.puzzle.puzzle()?;
    match (format, args.listing()) {
        (None, _) => draw(args, &puzzle, &watch, out),
        (Some(format), Some(listing)) => list(listing, &puzzle, &watch, format, out),
        (Some(format), None) if args.count => {
            out.conclude(format, &watch.run(|context| packing::count(&puzzle, context)))
        }
        (Some(format), None) => {
            out.conclude(format, &watch.run(|context| packing::find(&puzzle, context)))
        }
    }
}

fn check(args: &Args, path: &Path, out: Output) -> Result<Status> {
    let region = args.puzzle.region()?;
    let pieces = args.puzzle.pieces()?;
    let check =
        |text: &str| packing::check(text, region.as_ref(), pieces.as_ref(), &report::context());
    let (verdict, valid) = read(&Source::file(path), check)?;
    match (args.plates.data_format()?, valid) {
        (Some(format), _) => out.conclude(format, &verdict),
        (None, Some(packing)) => args.plates.draw(&packing.plate()?, out, Status::Done),
        (None, None) => finish_without_picture(&verdict, out),
    }
}

fn list(
    listing: Listing,
    puzzle: &Puzzle,
    watch: &Watch,
    format: DataFormat,
    mut out: Output,
) -> Result<Status> {
    let mut print = |number: usize, packing: Packing| {
        if format == DataFormat::Text && number > 1 {
            writeln!(out)?;
        }
        out.print(format, &packing)
    };
    let print_aside = |number, packing| watch.aside(|| print(number, packing));
    match watch.run(|context| listing.each(puzzle, context, print_aside))? {
        Some(verdict) => out.conclude(format, &verdict),
        None => out.finish_with(Status::Done),
    }
}

fn draw(args: &Args, puzzle: &Puzzle, watch: &Watch, out: Output) -> Result<Status> {
    let too_many =
        |error| Diagnostic::new(error).help(Some("draw fewer, with --distinct or --limit N"));
    let outcome = match args.listing() {
        Some(listing) => watch.run(|context| listing.plate(puzzle, context)).map_err(too_many)?,
        None => match watch.run(|context| packing::find(puzzle, context)) {
            Outcome::Found(packing) => Outcome::Found(packing.plate()?),
            Outcome::Verdict(verdict) => Outcome::Verdict(verdict),
        },
    };
    match (outcome, puzzle.parity_plate()?) {
        (Outcome::Found(plate), _) => args.plates.draw(&plate, out, Status::Done),
        (Outcome::Verdict(verdict), None) => finish_without_picture(&verdict, out),
        (Outcome::Verdict(verdict), Some(argument)) => {
            report::note(verdict);
            args.plates.draw(&argument, out, Status::No)
        }
    }
}

fn finish_without_picture(verdict: &Verdict, out: Output) -> Result<Status> {
    report::note(verdict);
    out.finish_with(verdict.status().into())
}
