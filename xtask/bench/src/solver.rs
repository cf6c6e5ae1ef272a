//! The clearing problem.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{Bench, Target, report, report_cost};

const NO_HOLD: &str = include_str!("../../../fixtures/clear-empty-no-hold.tsv");
const HOLD: &str = include_str!("../../../fixtures/clear-empty-hold.tsv");

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for (name, table, flags, most) in
        [("without hold", NO_HOLD, &[][..], 1.3), ("with hold", HOLD, &["--hold"], 0.33)]
    {
        let rows = table.lines().filter(|line| !line.starts_with('#')).skip(1);
        let rows = Vec::from_iter(rows.map(|line| Vec::from_iter(line.split('\t'))));
        let path = bench.path("queues.txt");
        fs::write(&path, Vec::from_iter(rows.iter().map(|row| row[0])).join("\n"))?;
        let solve = |threads| {
            bench.tetris(
                &[
                    &[
                        "solve",
                        "--lines",
                        "4",
                        "--movement=hard",
                        "-f",
                        &path,
                        "--threads",
                        threads,
                    ],
                    flags,
                ]
                .concat(),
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
    // An earlier release has other defaults, so the players' rules are spelt out.
    let queues = [
        "solve",
        "--lines=4",
        "--hold",
        "--movement=srs",
        "--threads=1",
        "-f",
        &bench.path("queues.txt"),
    ];
    let steered = bench.tetris(&queues)?;
    let heights = bench.path("solved.txt");
    let solved = Vec::from_iter(steered.output.lines().filter(|line| !line.starts_with("no")));
    fs::write(&heights, solved.join("\n"))?;
    ensure!(
        bench.output(&["-f", &heights, "--report=height"])? == "0\n".repeat(solved.len()),
        "a solution does not clear"
    );
    report_cost("100 queues with hold and SRS", &steered, 0.33);
    let tall = ["######..../".repeat(6), "########../".repeat(2)].concat();
    for (name, board, flags, solvable, most) in [
        (
            "*p7 on the 4x6 gap, with hold",
            "####....../".repeat(4),
            &["--lines=4", "--movement=hard", "--hold"][..],
            "4932/",
            0.2,
        ),
        (
            "*p7 on the 4x7 gap, without",
            "###......./".repeat(4),
            &["--lines=4", "--movement=hard"],
            "946/",
            0.2,
        ),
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
    run_patterns(bench)
}

fn run_patterns(bench: &Bench) -> Result<()> {
    const RULES: [&str; 2] = ["--lines=4", "--movement=srs"];
    let gap = format!("--board={}", "####....../".repeat(4));
    // A release without `--no-hold` takes this line of rules for a comment, and has no hold anyway.
    let half_gap = "--board=# rules: no hold\n####....../####......";
    for (question, answer, most) in [
        (&["chance", "SZOT,*p7", "--hold"][..], "5040/5040", 0.15),
        (&["chance", "*p7,*", half_gap], "19011/35280", 0.6),
        (&["solutions", "*p7", "--hold", &gap], "5040/5040 (100.00%), 245 solutions\n", 0.02),
        (&["solutions", "SZOT,*p7", "--hold"], "5040/5040 (100.00%), 9491 solutions\n", 1.5),
        (&["solutions", "--minimal", "*p7", "--hold", &gap], "a minimal set of 25\n", 70.0),
        (&["chance", "*p7,*p4", "--hold"], "4233600/4233600", 30.0),
    ] {
        let run = |threads| bench.tetris(&[question, &RULES, &[threads]].concat());
        let one = run("--threads=1")?;
        ensure!(one.output.contains(answer), "{question:?} gave {:.60}", one.output);
        report_cost(&question[..2].join(" "), &one, most);
        report("  its memory", one.mebibytes, "MiB", Target::AtMost(64.0));
        if question[1] == "*p7,*p4" {
            let two = run("--threads=2")?;
            ensure!(two.output == one.output, "two threads give {}", two.output);
            report("  two threads against one", one.wall / two.wall, "x", Target::AtLeast(1.7));
        }
    }
    let many =
        ["solutions", "IJLOSTZ,*p4", "--hold", "--movement=jstris", "--lines=4", "--threads=1"];
    let many = bench.tetris(&many)?;
    ensure!(many.output.contains(", 224371 solutions\n"), "the long list is {:.60}", many.output);
    report_cost("solutions IJLOSTZ,*p4", &many, 15.0);
    report("  its memory", many.mebibytes, "MiB", Target::AtMost(128.0));
    let long = bench.tetris(&[
        "solve",
        "--width=4",
        "--movement=hard",
        "--use-all",
        &"O".repeat(10_000),
    ])?;
    let height = bench.output(&["--width=4", "--report=height", long.output.trim()])?;
    ensure!(height == "0\n" && long.output.len() == 40_000, "10,000 O pieces do not clear");
    report_cost("solve, 10,000 O pieces on width 4", &long, 1.0);
    Ok(())
}
