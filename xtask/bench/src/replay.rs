//! The main job, and the cost of drawing it.

use anyhow::{Result, ensure};

use crate::measure::{Bench, Target, report, report_cost};
use crate::workloads::Workload;

pub(crate) const MOVES: usize = 10_000_000;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let steady = bench.workload(Workload::Steady, MOVES)?;
    let ours = bench.tetris(&["-f", &steady])?;
    for (name, target) in
        [("plain", Target::AtLeast(1.0 / 0.2)), ("falling-tetromino-engine", Target::None)]
    {
        let theirs = bench.yardstick(name, &steady)?;
        ensure!(ours.output == theirs.output, "steady differs from {name}");
        report(&format!("steady, against {name}"), theirs.cpu / ours.cpu, "x", target);
    }
    report("steady, memory", ours.mebibytes, "MiB", Target::AtMost(16.0));
    for kernel in ["avx2", "portable"] {
        let lesser = bench.tetris_on(kernel, &["-f", &steady])?;
        ensure!(lesser.output == ours.output, "the {kernel} kernel differs");
        report(&format!("steady, {kernel} against plain"), 1.0 / lesser.cpu, "x", Target::None);
    }

    let batch = bench.workload(Workload::Batch, MOVES)?;
    let threaded = bench.tetris(&["-f", &batch])?;
    let plain = bench.yardstick("plain", &batch)?;
    ensure!(threaded.output == plain.output, "batch differs from plain");
    report(
        "batch, wall time against plain",
        plain.wall / threaded.wall,
        "x",
        Target::AtLeast(14.0),
    );

    let alone = ["-f", &batch, "--threads=1"];
    let one = bench.tetris(&alone)?;
    report_cost("batch, on one thread", &one, 0.09);
    report("  two threads against one", one.wall / threaded.wall, "x", Target::AtLeast(1.6));
    for kernel in ["avx2", "portable"] {
        let lesser = bench.tetris_on(kernel, &alone)?;
        ensure!(lesser.output == plain.output, "the {kernel} kernel differs");
        report(&format!("  with {kernel}"), lesser.cpu, "U", Target::None);
    }

    for (kind, most) in [(Workload::Tower, 0.6), (Workload::Well, 1.0), (Workload::Lid, 1.0)] {
        let tenth = bench.workload(kind, MOVES / 10)?;
        let whole = bench.workload(kind, MOVES)?;
        let small = bench.tetris(&["-f", &tenth])?;
        let large = bench.tetris(&["-f", &whole])?;
        let expected = match kind.lines(MOVES) {
            Some(lines) => format!("{lines}\n"),
            None => bench.yardstick("plain", &whole)?.output,
        };
        ensure!(large.output == expected, "{kind:?} gave {}", large.output);
        report_cost(&format!("{kind:?}"), &large, most);
        report(
            &format!("{kind:?}, ten times the moves"),
            large.cpu / small.cpu,
            "x",
            Target::AtMost(13.0),
        );
        if kind == Workload::Tower {
            let rows: f64 = bench.output(&["-f", &whole, "--report", "height"])?.trim().parse()?;
            let bytes = (large.mebibytes - ours.mebibytes) * f64::from(1 << 20) / rows;
            report("Tower, memory for each row", bytes, "B", Target::AtMost(32.0));
        }
    }

    let short = bench.tetris(&["I00,I04,O08"])?;
    let idle = bench.yardstick("nothing", "")?;
    ensure!(short.output == "1\n", "a short list gave {}", short.output);
    report(
        "one short list, beyond an empty program",
        (short.wall - idle.wall) * bench.unit()? * 1e3,
        "ms",
        Target::AtMost(2.0),
    );
    Ok(())
}

pub(crate) fn run_pictures(bench: &Bench) -> Result<()> {
    for kind in [Workload::Steady, Workload::Tower] {
        let gif = bench.path("game.gif");
        let cost = bench.tetris(&["show", "-f", &bench.workload(kind, 1000)?, "-o", &gif])?;
        ensure!(std::fs::read(gif)?.starts_with(b"GIF89a"), "that is no GIF");
        report_cost(&format!("GIF of 1,000 {kind:?} moves"), &cost, 3.0);
        report("  its memory", cost.mebibytes, "MiB", Target::AtMost(64.0));
    }
    Ok(())
}
