//! `tetris pack`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use tetris_api::packing::{self, Packing};
use tetris_api::{Notice, Outcome, Report, Verdict};
use tetris_packing::{Copies, InputError, PieceSet, Puzzle, Region};

use crate::input::Source;
use crate::output::{DataFormat, Output, OutputArgs};
use crate::watch::{Watch, WatchArgs};
use crate::{Status, report};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris pack 4x4x2 --pieces tetracubes")]
pub(crate) struct Args {
    /// A rectangle or box, such as 5x8 or 4x4x2
    size: Option<Region>,
    /// Read the region from a drawing, with # for a cell and . for a gap
    #[arg(long, short_alias = 'f', value_name = "FILE", conflicts_with = "size")]
    region: Option<PathBuf>,
    /// A list such as I,O,T*2, or tetrominoes, one-sided-tetrominoes, tetracubes, tetracubes-one-screw, pentominoes or soma
    #[arg(long, value_name = "SET", group = "any-pieces")]
    pieces: Option<PieceSet>,
    /// Read the pieces from drawings with blank lines between them
    #[arg(long, value_name = "FILE", group = "any-pieces")]
    pieces_file: Option<PathBuf>,
    /// How many times the set is used [default: 1]
    #[arg(long, value_name = "N|unlimited", requires = "any-pieces")]
    copies: Option<Copies>,
    /// Let pieces turn over in a flat region (the default for named sets but the one-sided)
    #[arg(long, requires = "any-pieces")]
    flip: bool,
    /// Do not let them
    #[arg(long, requires = "any-pieces", conflicts_with = "flip")]
    no_flip: bool,
    /// List every packing
    #[arg(long, group = "task")]
    all: bool,
    /// Count the packings: raw, up to rotation, and up to reflection
    #[arg(long, group = "task")]
    count: bool,
    /// Check the diagram in FILE by its shapes
    #[arg(long, value_name = "FILE", group = "task")]
    check: Option<PathBuf>,

    #[command(flatten)]
    watch: WatchArgs,
    /// What to print [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Svg,
}

fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, InputError>) -> Result<T> {
    let source = Source::file(path);
    parse(&source.read_text()?).with_context(|| source.to_string())
}

impl Format {
    fn for_data(self) -> DataFormat {
        if self == Self::Json { DataFormat::Json } else { DataFormat::Text }
    }
}

impl Args {
    fn region(&self) -> Result<Option<Region>> {
        match &self.region {
            Some(path) => read(path, Region::from_drawing).map(Some),
            None => Ok(self.size.clone()),
        }
    }

    fn pieces(&self) -> Result<Option<PieceSet>> {
        let mut set = match (&self.pieces_file, &self.pieces) {
            (Some(path), _) => read(path, |text| packing::read_pieces(text, &report::context()))?,
            (None, Some(named)) => named.clone(),
            (None, None) => return Ok(None),
        };
        if self.flip || self.no_flip {
            set = set.flips(self.flip);
        }
        Ok(Some(set.copies(self.copies.unwrap_or(Copies::Exactly(1)))))
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let watch = args.watch.start();
    let region = args.region()?;
    let pieces = args.pieces()?;
    let format = args.output.format(args.format)?;
    ensure!(
        format != Format::Svg || !(args.all || args.count),
        "an SVG shows one packing; use text or json"
    );
    let mut out = args.output.open()?;
    if let Some(path) = &args.check {
        let check =
            |text: &str| packing::check(text, region.as_ref(), pieces.as_ref(), &report::context());
        return match read(path, check)? {
            (_, Some(valid)) if format == Format::Svg => {
                write_packing(&valid, format, &mut out)?;
                out.finish_with(Status::Done)
            }
            (verdict, _) => conclude(&verdict, format, out),
        };
    }

    let region = region.context("give a size such as 5x8, or --region FILE")?;
    let pieces = pieces.context("give the pieces with --pieces or --pieces-file")?;
    let puzzle = Puzzle::new(region, &pieces)?;
    if !args.no_flip && puzzle.lacks_mirror_images() {
        report::notice(Notice::PiecesDoNotTurnOver);
    }
    if args.count {
        return out
            .conclude(format.for_data(), &watch.run(|context| packing::count(&puzzle, context)));
    }
    if args.all {
        return list(&puzzle, &watch, format, out);
    }
    match watch.run(|context| packing::find(&puzzle, context)) {
        Outcome::Found(packing) => {
            write_packing(&packing, format, &mut out)?;
            out.finish_with(Status::Done)
        }
        Outcome::Verdict(verdict) => conclude(&verdict, format, out),
    }
}

fn list(puzzle: &Puzzle, watch: &Watch, format: Format, mut out: Output) -> Result<Status> {
    let mut written = Ok(());
    let mut is_first = true;
    let mut write_next = |packing: Packing| {
        if format == Format::Text && !std::mem::take(&mut is_first) {
            writeln!(out)?;
        }
        write_packing(&packing, format, &mut out)
    };
    let verdict = watch.run(|context| {
        packing::list(puzzle, context, |packing| {
            written = watch.aside(|| write_next(packing));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    written?;
    match verdict {
        Some(verdict) => conclude(&verdict, format, out),
        None => out.finish_with(Status::Done),
    }
}

/// Says why there is no packing: in its place, unless that would be a picture.
fn conclude(verdict: &Verdict, format: Format, out: Output) -> Result<Status> {
    if format == Format::Svg {
        report::note(verdict);
        return out.finish_with(verdict.status().into());
    }
    out.conclude(format.for_data(), verdict)
}

fn write_packing(packing: &Packing, format: Format, out: &mut Output) -> io::Result<()> {
    match format {
        Format::Svg => packing.0.write_svg(out),
        _ => out.print(format.for_data(), packing),
    }
}
