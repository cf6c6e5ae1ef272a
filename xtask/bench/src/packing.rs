//! Counting packings.

use anyhow::{Result, ensure};

use crate::measure::{Bench, Target, report, report_cost};

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let bedlam =
        concat!("--pieces-file=", env!("CARGO_MANIFEST_DIR"), "/../../docs/examples/bedlam.txt");
    // The published 1,264 packings of the Y have no symmetry, so each stands for 48.
    for (size, pieces, raw, most) in [
        ("6x10", "--pieces=pentominoes", 9356, 0.15),
        ("3x4x5", "--pieces=pentominoes", 31520, 13.0),
        ("4x4x4", bedlam, 19186 * 24, 25.0),
        ("5x5x5", "--pieces=Y5*25", 1264 * 48, 25.0),
        ("4x4x2", "--pieces=tetracubes", 11120, 0.3),
        ("8x2x2", "--pieces=tetracubes", 1792, 0.3),
        ("7x2x2", "--pieces=tetracubes-one-screw", 64, 0.3),
        ("5x8", "--pieces=tetrominoes*2", 3106, 0.3),
        ("4x10", "--pieces=tetrominoes*2", 1796, 0.3),
        ("2x4x5", "--pieces=tetrominoes*2", 26040, 0.3),
        ("2x2x10", "--pieces=tetrominoes*2", 3840, 0.3),
    ] {
        let count = |threads| bench.tetris(&["pack", size, pieces, "--count", threads]);
        let one = count("--threads=1")?;
        ensure!(one.output.starts_with(&format!("{raw} raw")), "{size} gave {}", one.output);
        let name = pieces.rsplit(['=', '/']).next().unwrap_or(pieces);
        report_cost(&format!("{size}, {name}"), &one, most);
        if size == "6x10" {
            let dlx = bench.yardstick("dlx", size)?;
            ensure!(dlx.output == format!("{raw}\n"), "dlx gave {}", dlx.output);
            report("  against dlx, which uses no symmetry", dlx.cpu / one.cpu, "x", Target::None);
        } else if size == "3x4x5" {
            let two = count("--threads=2")?;
            ensure!(two.output == one.output, "two threads give {}", two.output);
            report("  two threads against one", one.wall / two.wall, "x", Target::AtLeast(1.7));
        }
    }
    Ok(())
}
