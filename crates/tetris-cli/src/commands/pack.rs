//! `tetris pack`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::ArgGroup;
use tetris_api::Key;

use crate::call::Call;
use crate::flags::limits::TimeArgs;
use crate::flags::plates::PlateArgs;
use crate::flags::puzzle::PuzzleArgs;
use crate::flags::values::parse_positive;
use crate::source::Source;
use crate::status::Status;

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
    limits: TimeArgs,
    #[command(flatten)]
    plates: PlateArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let output = args.plates.open()?;
    let mut request = args.puzzle.request(&mut call);
    request.all = args.all;
    request.distinct = args.distinct;
    request.limit = args.limit;
    request.count = args.count;
    request.check = call.text(Key::Check, args.check.as_deref().map(Source::file));
    request.limits = args.limits.options();
    request.format = output.format;
    request.palette = args.plates.palette.palette;
    call.search(request, output)
}
