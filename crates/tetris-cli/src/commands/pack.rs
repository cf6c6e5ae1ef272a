use std::io::{self, Write};

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::json;
use tetris_packing::{Copies, Counts, Diagram, Flaw, InputError, PieceSet, Puzzle, Region};

use crate::input::Source;
use crate::output::{DataFormat, Output, OutputArgs};
use crate::watch::WatchArgs;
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

impl Args {
    fn pieces(&self) -> Result<Option<PieceSet>> {
        let drawn = self
            .pieces_file
            .as_deref()
            .map(|path| read(path, PieceSet::from_drawings))
            .transpose()?;
        let set = drawn
            .or(self.pieces.clone())
            .map(|set| set.copies(self.copies.unwrap_or(Copies::Exactly(1))));
        Ok(set.map(|set| if self.flip || self.no_flip { set.flips(self.flip) } else { set }))
    }
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let region = args
        .region
        .as_deref()
        .map(|path| read(path, Region::from_drawing))
        .transpose()?
        .or(args.size.clone());
    let (pieces, format) = (args.pieces()?, args.output.format(args.format)?);
    ensure!(
        format != Format::Svg || !(args.all || args.count),
        "an SVG shows one packing; use text or json"
    );
    let mut out = args.output.open()?;
    if let Some(path) = &args.check {
        let diagram: Diagram = read(path, str::parse)?;
        let result = diagram.check(region.as_ref(), pieces.as_ref());
        if pieces.is_none() && result.is_err_and(|flaw| flaw != Flaw::Outline) {
            report::note("it was compared with the named sets; for other pieces, give --pieces");
        }
        match (&result, format) {
            (Ok(_), Format::Svg) => diagram.write_svg(&mut out)?,
            (Ok(found), _) => write_verdict(("valid", "yes"), found, format, &mut out)?,
            (Err(flaw), _) => write_verdict(("invalid", "no"), flaw, format, &mut out)?,
        }
        return out.finish_with(if result.is_ok() { Status::Done } else { Status::No });
    }

    let region = region.context("give a size such as 5x8, or --region FILE")?;
    let puzzle =
        Puzzle::new(region, &pieces.context("give the pieces with --pieces or --pieces-file")?)?;
    if !args.no_flip && puzzle.lacks_mirror_images() {
        report::note("the pieces do not turn over; --flip lets them");
    }
    let why_not = || {
        puzzle
            .obstacle()
            .map_or("every way to place the pieces was tried".to_owned(), |it| it.to_string())
    };
    let found = if args.count {
        let counts = args.watch.during(None, |tick| puzzle.count(args.watch.threads, tick));
        counts.map(|counts| write_counts(counts, format, &mut out).map(|()| counts.raw > 0))
    } else if args.all {
        let (watch, mut written) = (args.watch.start(None), Ok(false));
        let result = puzzle.each_packing(&|steps| watch.tick(steps), |packing| {
            let is_later = matches!(written, Ok(true));
            written =
                watch.aside(|| write_packing(&packing, is_later, format, &mut out)).map(|()| true);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        result.map(|()| written)
    } else {
        let found = args.watch.during(None, |tick| puzzle.find(tick));
        found.map(|found| {
            found.map_or(Ok(false), |it| write_packing(&it, false, format, &mut out).map(|()| true))
        })
    };
    match found.map(|written| written.map_err(anyhow::Error::from)) {
        Err(why) => {
            return out.give_up(
                if format == Format::Json { DataFormat::Json } else { DataFormat::Text },
                why,
            );
        }
        Ok(Ok(true)) => return out.finish_with(Status::Done),
        Ok(Ok(false)) if args.count => report::note(why_not()),
        Ok(Ok(false)) => write_verdict(("no", "no"), &why_not(), format, &mut out)?,
        Ok(Err(error)) => return Err(error),
    }
    out.finish_with(Status::No)
}

fn write_verdict(
    (word, answer): (&str, &str),
    why: &dyn ToString,
    format: Format,
    out: &mut Output,
) -> io::Result<()> {
    match format {
        Format::Text => writeln!(out, "{word}: {}", why.to_string())?,
        Format::Json => {
            writeln!(out, "{}", json!({ "answer": answer, "reason": why.to_string() }))?
        }
        Format::Svg => report::note(format_args!("{word}: {}", why.to_string())),
    }
    Ok(())
}

fn write_packing(
    packing: &Diagram,
    is_later: bool,
    format: Format,
    out: &mut Output,
) -> io::Result<()> {
    match format {
        Format::Text => writeln!(out, "{}{packing}", if is_later { "\n" } else { "" }),
        Format::Json => {
            let pieces = Vec::from_iter(
                packing.pieces().map(|(symbol, cells)| json!({ "symbol": symbol, "cells": cells })),
            );
            writeln!(
                out,
                "{}",
                json!({ "answer": "yes", "layers": packing.layers(), "pieces": pieces })
            )
        }
        Format::Svg => packing.write_svg(out),
    }
}

// The JSON is written by hand because a count may pass 64 bits.
fn write_counts(counts: Counts, format: Format, out: &mut Output) -> io::Result<()> {
    let raw = counts.raw;
    match (counts.up_to_rotation.zip(counts.up_to_reflection), format) {
        (None, Format::Json) => writeln!(out, r#"{{"raw":{raw}}}"#),
        (None, _) => writeln!(out, "{raw}"),
        (Some((turned, mirrored)), Format::Json) => writeln!(
            out,
            r#"{{"raw":{raw},"up_to_rotation":{turned},"up_to_reflection":{mirrored}}}"#
        ),
        (Some((turned, mirrored)), _) => {
            writeln!(out, "{raw} raw, {turned} up to rotation, {mirrored} up to reflection")
        }
    }
}
