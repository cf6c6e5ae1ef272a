//! The Python package. Each workload times itself, so that starting Python does not count.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::measure::{Bench, Target, report};

/// Names a Python that has the package installed.
const PYTHON: &str = "TETRIS_PYTHON";
const RUNS: usize = 5;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let Some(python) = env::var_os(PYTHON) else {
        println!("  left out, since {PYTHON} is not set");
        return Ok(());
    };
    let cost = |workload| cost(bench, python.as_ref(), workload);
    for (name, workload) in [
        ("evaluate, a million pieces by Dellacherie's weights", "dellacherie"),
        ("a million steps of 1,024 games together", "vector"),
        ("100,000 steps of one environment", "single"),
    ] {
        report(name, cost(workload)?[0], "U", Target::AtMost(2.0));
    }
    let [cpu, wall] = cost("bcts")?;
    report("evaluate, a million pieces by the BCTS weights", cpu, "U", Target::AtMost(2.0));
    report("  two threads against one", wall / cost("bcts-on-two")?[1], "x", Target::AtLeast(1.6));
    Ok(())
}

/// The medians of a workload's CPU time and its wall time, in U.
fn cost(bench: &Bench, python: &Path, workload: &str) -> Result<[f64; 2]> {
    let script =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/tetris-python/scripts/speed.py");
    let mut runs = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        let output = Command::new(python).args([script, workload]).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let unit = bench.unit()?;
        let printed = String::from_utf8(output.stdout)?;
        let (cpu, wall) = printed.trim().split_once(' ').context("there are no times")?;
        runs[0].push(cpu.parse::<f64>()? / unit);
        runs[1].push(wall.parse::<f64>()? / unit);
    }
    Ok(runs.map(|mut costs| {
        costs.sort_by(f64::total_cmp);
        costs[RUNS / 2]
    }))
}
