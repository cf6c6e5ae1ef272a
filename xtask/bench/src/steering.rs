//! The move generator, and the check of a steered move.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{Bench, report_cost};

const SHAFT_PIECES: usize = 10_000;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let plays =
        bench.tetris(&["placements", "IOLJSZ", "--count", "--movement=srs", "--threads=1"])?;
    ensure!(plays.output == "67002200\n", "IOLJSZ gave {}", plays.output);
    report_cost("the ways to play IOLJSZ with SRS", &plays, 0.8);

    let board = bench.path("shaft.txt");
    let lid = "##........\n..........\n..........\n";
    fs::write(&board, lid.to_owned() + &"..########\n".repeat(2 * SHAFT_PIECES))?;
    let moves = bench.path("shaft-moves.txt");
    fs::write(&moves, vec!["O00@0"; SHAFT_PIECES].join(","))?;
    let shaft = bench.tetris(&["--board-file", &board, "-f", &moves])?;
    ensure!(shaft.output == format!("{}\n", 2 * SHAFT_PIECES), "the shaft gave {}", shaft.output);
    report_cost("10,000 steered moves down a shaft", &shaft, 2.0);
    Ok(())
}
