//! `tetris setups`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use tetris_api::request::{Colours, Setups, Spelt};
use tetris_api::{Format, Key};

use crate::call::Call;
use crate::flags::board::BoardArgs;
use crate::flags::clearing::{ClearArgs, HoldArgs, RequireArgs};
use crate::flags::format::{OutputArgs, formats_with_csv_as};
use crate::flags::limits::LimitArgs;
use crate::flags::patterns::PatternArgs;
use crate::flags::picture::PaletteArgs;
use crate::flags::steering::SteeringArgs;
use crate::flags::values::parse_positive;
use crate::source::Source;
use crate::status::Status;

const CSV: &str = "A row for each queue, with the setups that it builds";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tetris setups 'T,*p3' --rules tetrio --shape '......????/###...****/####.#****'
  tetris setups '[LJ]!,*p3' --pieces 2 --limit 3 --board '######..../######..../######..../######....'")]
pub(crate) struct Args {
    #[command(flatten)]
    patterns: PatternArgs,
    /// The shape to build: rows joined by /, where # is a block, * must be filled, ? may be and . must not; or a fumen, with --fill
    #[arg(long, value_name = "ROWS|FUMEN", group = "any-board")]
    shape: Option<String>,
    /// Read the shape from FILE, which may be a setup file of solution-finder
    #[arg(long, value_name = "FILE", group = "any-board")]
    shape_file: Option<PathBuf>,
    /// The colours of the shape that must be filled, such as I, IO or cyan
    #[arg(long, value_name = "COLOURS")]
    fill: Option<Spelt<Colours>>,
    /// The colours of the shape that may be filled
    #[arg(long, value_name = "COLOURS")]
    margin: Option<Spelt<Colours>>,
    /// The colours of the shape that may be filled, or be holes in spite of --no-holes
    #[arg(long, value_name = "COLOURS")]
    free: Option<Spelt<Colours>>,
    /// Drop the setups of a shape that seal off an empty cell
    #[arg(long)]
    no_holes: bool,
    #[command(flatten)]
    require: RequireArgs,
    /// In place of a shape, rank the first K pieces of a clear by the queues that build them and then clear
    #[arg(long, value_name = "K", value_parser = parse_positive)]
    pieces: Option<NonZeroUsize>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    clear: ClearArgs,
    /// With --pieces, count only the queues that can keep such a leftover, such as T or 'S||Z' (implies --hold)
    #[arg(long, value_name = "EXPRESSION")]
    keep: Option<String>,
    /// Also try the mirror image of the shape or the board
    #[arg(long)]
    mirror: bool,
    /// List only the best N. With --pieces that is much quicker
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    limit: Option<NonZeroUsize>,
    #[command(flatten)]
    hold: HoldArgs,
    #[command(flatten)]
    steering: SteeringArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// What to print [default: text]
    #[arg(long, value_parser = formats_with_csv_as(Some(CSV), Setups::FORMATS))]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    palette: PaletteArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let mut call = Call::default();
    let shape_file = args.shape_file.as_deref().map(Source::file);
    let mut request = Setups::default();
    request.patterns = args.patterns.options(&mut call)?;
    request.shape = call.text(Key::Shape, args.shape.map(Source::Argument).or(shape_file));
    request.fill = args.fill;
    request.margin = args.margin;
    request.free = args.free;
    request.no_holes = args.no_holes;
    request.require = args.require.require;
    request.pieces = args.pieces;
    request.board = args.board.options(&mut call);
    request.clear = args.clear.options();
    request.keep = args.keep;
    request.mirror = args.mirror;
    request.limit = args.limit.map(NonZeroUsize::get);
    request.hold = args.hold.options();
    request.movement = args.steering.options(&mut call);
    request.limits = args.limits.options();
    request.palette = args.palette.palette;
    let output = args.output.open(args.format, Setups::FORMATS)?;
    request.format = output.format;
    call.search(request, output)
}
