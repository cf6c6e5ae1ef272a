//! `tetris forms`.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use tetris_api::Count;
use tetris_api::forms::{list_forms, plate_of_forms};
use tetris_packing::{Kind, Space, forms};

use crate::Status;
use crate::plates::PlateArgs;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tetris forms 4 --dimensions 3 --kind one-sided")]
pub(crate) struct Args {
    /// The number of cells: up to 13 in the plane, and 9 in space
    #[arg(value_name = "N")]
    cells: usize,
    /// 2 for polyominoes, 3 for polycubes
    #[arg(long, value_name = "2|3", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=3))]
    dimensions: u8,
    /// Which forms count as the same
    #[arg(long, value_enum, default_value_t)]
    kind: Sameness,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    plates: PlateArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Sameness {
    /// Those that rotate or reflect into each other
    #[default]
    Free,
    /// Those that rotate into each other
    OneSided,
    /// Only those that slide onto each other
    Fixed,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let space = if args.dimensions == 2 { Space::Plane } else { Space::Solid };
    let kind = match args.kind {
        Sameness::Free => Kind::Free,
        Sameness::OneSided => Kind::OneSided,
        Sameness::Fixed => Kind::Fixed,
    };
    let format = args.plates.data_format()?;
    ensure!(format.is_some() || !args.count, "--count prints text or json");
    let mut out = args.plates.open()?;
    let found = forms(args.cells, space, kind)?;
    let Some(format) = format else {
        return args.plates.draw(&plate_of_forms(found, space, kind)?, out, Status::Done);
    };
    if args.count {
        return out.conclude(format, &Count { count: found.count() as u64 });
    }
    for form in list_forms(found) {
        out.print(format, &form)?;
    }
    out.finish_with(Status::Done)
}
