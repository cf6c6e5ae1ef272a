use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use serde_json::json;
use tetris_packing::{Kind, Space, forms};

use crate::Status;
use crate::output::{DataArgs, DataFormat};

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
    data: DataArgs,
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
    let (format, mut out) = args.data.open()?;
    let found = forms(args.cells, space, kind)?;
    match (args.count, format) {
        (true, DataFormat::Text) => writeln!(out, "{}", found.count())?,
        (true, DataFormat::Json) => writeln!(out, "{}", json!({ "count": found.count() }))?,
        (false, DataFormat::Text) => {
            for (form, number) in found.zip(1..) {
                let title = if form.names.is_empty() {
                    format!("form {number}")
                } else {
                    format!("form {number}: {}", form.names.join(", "))
                };
                let (gap, mark) = (
                    if number == 1 { "" } else { "\n" },
                    if form.is_chiral { " (chiral)" } else { "" },
                );
                writeln!(out, "{gap}# {title}{mark}\n{}", form.shape)?;
            }
        }
        (false, DataFormat::Json) => {
            for form in found {
                writeln!(
                    out,
                    "{}",
                    json!({ "names": form.names, "chiral": form.is_chiral, "cells": form.shape.cells() })
                )?;
            }
        }
    }
    out.finish_with(Status::Done)
}
