//! Scores, leftovers, and a whole database of setups.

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
    match env::var_os(DATABASE) {
        Some(path) => run_database(bench, &fs::read_to_string(path)?),
        None => {
            println!("  the database of setups is left out, since {DATABASE} is not set");
            Ok(())
        }
    }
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
