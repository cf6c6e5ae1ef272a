//! Scores, leftovers, finding setups, a limited preview, and a whole database of setups.

use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use crate::measure::{Bench, report_cost};

/// Names a table of the setups of Marfung37/PC-Database, which is no part of this project. Its
/// columns are id, setup, cover_pattern, covered, solve_pattern and solvable, with `-` for none.
const DATABASE: &str = "PC_DATABASE";

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let gap = format!("--board={}", "####....../".repeat(4));
    let question = ["*p7", &gap, "--lines=4", "--hold", "--movement=srs", "--threads=1"];
    let score = bench.tetris(&[&["score"], &question[..]].concat())?;
    ensure!(score.output.starts_with("5040/5040"), "score gave {:.60}", score.output);
    report_cost("score *p7", &score, 1.0);
    // Seven pieces leave only the one in hold.
    let saving = bench.output(&[&["chance", "--save=T"], &question[..]].concat())?;
    let keeping = bench.tetris(&[&["chance", "--keep=T"], &question[..]].concat())?;
    ensure!(keeping.output == saving, "--keep gave {}", keeping.output);
    report_cost("chance *p7 --keep T", &keeping, 0.1);
    run_searches(bench)?;
    match env::var_os(DATABASE) {
        Some(path) => run_database(bench, &fs::read_to_string(path)?),
        None => {
            println!("  the database of setups is left out, since {DATABASE} is not set");
            Ok(())
        }
    }
}

fn run_searches(bench: &Bench) -> Result<()> {
    // The counts are those of solution-finder's `setup -c yes`.
    for (pattern, shape, count) in [
        ("*!", "????....../????....../????....../****......", "38 setups"),
        ("[^T]!", "??????*.../******...#/*******.##/????????#.", "90 setups"),
    ] {
        let cost = bench.tetris(&[
            "setups",
            pattern,
            "--shape",
            shape,
            "--rules=guideline",
            "--threads=1",
        ])?;
        ensure!(cost.output.lines().next().is_some_and(|it| it.ends_with(count)), "not {count}");
        report_cost(&format!("the {count} of a shape"), &cost, 0.1);
    }
    let rules = ["--rules=jstris", "--lines=4", "--threads=1", "--memory=512"];
    for (question, answer, most) in [
        (&["setups", "[TILJ]!,*p7", "--pieces=4", "--limit=1"][..], "1. 120960/120960", 5.0),
        (&["setups", "[TILJ]!,*p7", "--pieces=4", "--limit=20"], "20. 120960/120960", 20.0),
        (
            &["setups", "[TILJ]!,*p7", "--pieces=4", "--limit=20", "--keep=T"],
            "1. 80880/120960",
            50.0,
        ),
        (&["setups", "T,[ILS]!,[^ILS]!,*p3", "--pieces=4", "--limit=1"], "1. 30240/30240", 10.0),
        (&["setups", "[LSZO]!,*p7", "--pieces=4", "--limit=1"], "1. 115440/120960", 3.0),
        // As hydra's documentation gives it.
        (&["chance", "IJLOSTZ,*p4", "--see=7"], "838/840", 6.0),
        (&["guide", "[LSZO]!,*p7", "--pieces=4"], "116304/120960", 100.0),
        (&["guide", "T,*p7,*p3", "--pieces=4"], "1057956/1058400", 1500.0),
    ] {
        let cost = bench.tetris(&[question, &rules].concat())?;
        ensure!(cost.output.contains(answer), "{} gave {:.60}", question[0], cost.output);
        report_cost(&question.join(" "), &cost, most);
    }
    Ok(())
}

fn run_database(bench: &Bench, table: &str) -> Result<()> {
    let mut requests = String::new();
    let mut expected = Vec::new();
    for row in table.lines().skip(1) {
        let [id, setup, to_cover, covered, to_solve, solvable] =
            Vec::from_iter(row.split('\t'))[..]
        else {
            bail!("a row has not six cells: {row:.40}");
        };
        let cover = json!({ "command": "cover", "pattern": to_cover, "setup": setup });
        let chance = json!({
            "command": "chance", "pattern": to_solve, "board": setup, "page": 1, "height": 4, "limit": 0,
        });
        for (mut request, key, rate) in
            [(cover, "covered", covered), (chance, "solvable", solvable)]
        {
            if rate != "-" {
                request["rules"] = "jstris".into();
                request["threads"] = 1.into();
                requests += &format!("{request}\n");
                expected.push((id, key, rate));
            }
        }
    }
    let path = bench.path("database.jsonl");
    fs::write(&path, requests)?;
    let cost = bench.ask(&path)?;
    let mut answers = cost.output.lines();
    for (id, key, rate) in expected {
        let answer: Value = serde_json::from_str(answers.next().context("an answer is missing")?)?;
        ensure!(format!("{}/{}", answer[key], answer["total"]) == rate, "{id} gave {answer}");
    }
    report_cost("the database of setups, in one process", &cost, 100.0);
    Ok(())
}
