//! The clearing problem.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{Bench, Target, report, report_cost};

const NO_HOLD: &str = include_str!("../../../fixtures/clear-empty-no-hold.tsv");
const HOLD: &str = include_str!("../../../fixtures/clear-empty-hold.tsv");

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for (name, table, flags, most) in
        [("without hold", NO_HOLD, &[][..], 4.0), ("with hold", HOLD, &["--hold"], 0.33)]
    {
        let rows = table.lines().filter(|line| !line.starts_with('#')).skip(1);
        let rows = Vec::from_iter(rows.map(|line| Vec::from_iter(line.split('\t'))));
        let path = bench.path("queues.txt");
        fs::write(&path, Vec::from_iter(rows.iter().map(|row| row[0])).join("\n"))?;
        let solve = |threads| {
            bench.tetris(
                &[&["solve", "--lines", "4", "-f", &path, "--threads", threads], flags].concat(),
            )
        };
        let one = solve("1")?;
        let answers = one.output.lines().map(|line| if line.starts_with("no") { "0" } else { "1" });
        ensure!(answers.eq(rows.iter().map(|row| row[1])), "wrong answers {name}");
        report_cost(&format!("100 queues {name}"), &one, most);
        if flags.is_empty() {
            let two = solve("2")?;
            ensure!(two.output == one.output, "two threads give other answers");
            report("  two threads against one", one.wall / two.wall, "x", Target::AtLeast(1.6));
        }
    }
    let tall = ["######..../".repeat(6), "########../".repeat(2)].concat();
    for (name, board, flags, solvable, most) in [
        (
            "*p7 on the 4x6 gap, with hold",
            "####....../".repeat(4),
            &["--lines=4", "--hold"][..],
            "4932/",
            0.2,
        ),
        ("*p7 on the 4x7 gap, without", "###......./".repeat(4), &["--lines=4"], "946/", 0.2),
        (
            "*p7 on 8 rows, with hold and SRS",
            tall,
            &["--lines=8", "--hold", "--movement=srs"],
            "5032/",
            1.0,
        ),
    ] {
        let cost = bench
            .tetris(&[&["chance", "*p7", "--threads=1", "--board", &board], flags].concat())?;
        ensure!(cost.output.starts_with(solvable), "{name} gave {}", cost.output);
        report_cost(name, &cost, most);
    }
    Ok(())
}
