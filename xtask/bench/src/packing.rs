//! Counting packings.

use anyhow::{Result, ensure};

use crate::measure::{Bench, Target, report, report_cost};

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for (size, pieces, copies, raw, most) in [
        ("6x10", "pentominoes", "1", 9356, 0.25),
        ("3x4x5", "pentominoes", "1", 31520, 25.0),
        ("4x4x2", "tetracubes", "1", 11120, 0.3),
        ("8x2x2", "tetracubes", "1", 1792, 0.3),
        ("7x2x2", "tetracubes-one-screw", "1", 64, 0.3),
        ("5x8", "tetrominoes", "2", 3106, 0.3),
        ("4x10", "tetrominoes", "2", 1796, 0.3),
        ("2x4x5", "tetrominoes", "2", 26040, 0.3),
        ("2x2x10", "tetrominoes", "2", 3840, 0.3),
    ] {
        let count = |threads| {
            bench
                .tetris(&["pack", size, "--pieces", pieces, "--copies", copies, "--count", threads])
        };
        let one = count("--threads=1")?;
        ensure!(one.output.starts_with(&format!("{raw} raw")), "{size} gave {}", one.output);
        report_cost(&format!("{size}, {copies} x {pieces}"), &one, most);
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
