//! The move generator, and the check of a steered move.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{Bench, Target, report, report_cost};

const SHAFT_PIECES: usize = 10_000;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for (queue, count, most) in [("IOLJSZ", "67002200\n", 0.8), ("IOLJSZT", "2647076135\n", 14.0)] {
        let plays =
            bench.tetris(&["placements", queue, "--count", "--movement=srs", "--threads=1"])?;
        ensure!(plays.output == count, "{queue} gave {}", plays.output);
        report_cost(&format!("the ways to play {queue} with SRS"), &plays, most);
    }

    for (kernel, target) in [("avx2", Target::AtMost(14.0)), ("portable", Target::None)] {
        let plays =
            bench.tetris_on(kernel, &["placements", "IOLJSZT", "--count", "--threads=1"])?;
        ensure!(plays.output == "2647076135\n", "the {kernel} kernel gave {}", plays.output);
        report(&format!("  with {kernel}"), plays.cpu, "U", target);
    }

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
