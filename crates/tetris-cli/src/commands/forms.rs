//! `tetris forms`.

use anyhow::Result;
use tetris_api::request::{Forms, Sameness};

use crate::call::Call;
use crate::flags::limits::LimitArgs;
use crate::flags::plates::PlateArgs;
use crate::flags::values::{Choice, one_of, within};
use crate::status::Status;

const KINDS: &[Choice<Sameness>] = &[
    ("free", Some("Those that rotate or reflect into each other"), Sameness::Free),
    ("one-sided", Some("Those that rotate into each other"), Sameness::OneSided),
    ("fixed", Some("Only those that slide onto each other"), Sameness::Fixed),
];

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris forms 4 --dimensions 3 --kind one-sided")]
pub(crate) struct Args {
    /// The number of cells: up to 13 in the plane, and 9 in space
    #[arg(value_name = "N")]
    cells: usize,
    /// 2 for polyominoes, 3 for polycubes
    #[arg(long, value_name = "2|3", default_value_t = Forms::default().dimensions, value_parser = within(Forms::DIMENSIONS))]
    dimensions: u8,
    /// Which forms count as the same
    #[arg(long, value_parser = one_of(KINDS), default_value = "free")]
    kind: Sameness,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    plates: PlateArgs,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let output = args.plates.open()?;
    let mut request = Forms::default();
    request.size = args.cells;
    request.dimensions = args.dimensions;
    request.kind = args.kind;
    request.count = args.count;
    request.limits = args.limits.options();
    request.format = output.format;
    request.palette = args.plates.palette.palette;
    Call::default().answer(request, output)
}
