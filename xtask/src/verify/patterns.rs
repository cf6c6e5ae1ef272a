//! Tables about patterns: their queues, solutions, saves, scores, leftovers and covers.

use anyhow::Result;
use serde_json::{Value, json};
use tetris_geometry::Piece;
use tetris_notation::parse_moves;

use super::clearing::{question, replay};
use super::request::result_of;
use super::table::Row;

pub(super) fn check_solutions(row: &Row<'_>) -> Result<()> {
    let (board, rules) = question(row)?;
    let queues = queues_of(row)?;
    let goal = json!({ "board": row.get("board")?, "lines": rules.lines.most() });
    let ask = |command: Value| result_of(&[&queues, &goal, &command]);

    let all = ask(json!({ "command": "solutions" }))?;
    let solutions = items(&all["solutions"]);
    row.expect("solvable", &all["solvable"])?;
    row.expect("total", &all["total"])?;
    row.expect("solutions", solutions.len())?;
    row.expect("best", all["solutions"][0]["queues"].as_u64().unwrap_or(0))?;
    for solution in solutions {
        replay(&board, rules, &parse_moves(solution["moves"].as_str().unwrap_or_default())?)?;
    }
    let minimal = ask(json!({ "command": "solutions", "minimal": true }))?;
    row.expect("minimal", items(&minimal["solutions"]).len())?;

    let chance = ask(json!({ "command": "chance", "saves": rules.hold, "limit": 0 }))?;
    row.expect("solvable", &chance["solvable"])?;
    if rules.hold {
        let saves =
            Piece::ALL.map(|piece| format!("{piece}:{}", chance["saves"][piece.to_string()]));
        row.expect("saves", saves.join(" "))?;
    }
    Ok(())
}

pub(super) fn check_queues(row: &Row<'_>) -> Result<()> {
    let request = json!({ "command": "queues", "pattern": row.get("pattern")?, "count": true });
    row.expect("queues", &result_of(&[&request])?["count"])
}

pub(super) fn check_study(row: &Row<'_>) -> Result<()> {
    let (board, rules) = question(row)?;
    let queues = queues_of(row)?;
    let goal = json!({ "board": row.get("board")?, "lines": rules.lines.most() });
    let score = json!({ "command": "score", "scoring": row.get("scoring")? });

    let scores = result_of(&[&queues, &goal, &score])?;
    for key in ["solvable", "total", "points"] {
        row.expect(key, &scores[key])?;
    }
    for solution in items(&scores["solutions"]) {
        replay(&board, rules, &parse_moves(solution["moves"].as_str().unwrap_or_default())?)?;
    }
    let in_a_run = result_of(&[&queues, &goal, &score, &json!({ "b2b": true, "combo": 1 })])?;
    row.expect("points_b2b_combo_1", &in_a_run["points"])?;

    let previews =
        row.get("see").unwrap_or_default().split(' ').filter_map(|it| it.split_once(':'));
    let rate_with = |(see, _): (&str, _)| {
        let chance = json!({ "command": "chance", "see": see.parse::<usize>()?, "limit": 0 });
        Ok(format!("{see}:{}", result_of(&[&queues, &goal, &chance])?["solvable"]))
    };
    let rates = previews.map(rate_with).collect::<Result<Vec<_>>>()?;
    if !rates.is_empty() {
        row.expect("see", rates.join(" "))?;
    }

    let rates = row.get("keep")?.split(' ').filter_map(|rate| rate.rsplit_once(':'));
    let expressions = Vec::from_iter(rates.map(|(expression, _)| expression));
    if expressions.is_empty() {
        return Ok(());
    }
    let chance = json!({ "command": "chance", "keep": expressions, "limit": 0 });
    let chance = result_of(&[&queues, &goal, &chance])?;
    let rates = expressions.iter().zip(items(&chance["keeps"]));
    let rates = rates.map(|(expression, kept)| format!("{expression}:{}", kept["solvable"]));
    row.expect("keep", Vec::from_iter(rates).join(" "))
}

pub(super) fn check_cover(row: &Row<'_>) -> Result<()> {
    let request = json!({
        "command": "cover",
        "setup": row.get("setups")?,
        "mirror": row.is_yes("mirror")?,
        "require": Some(row.get("require")?).filter(|&spin| spin != "-"),
    });
    let cover = result_of(&[&queues_of(row)?, &request])?;
    let each = items(&cover["setups"]).iter().map(|setup| setup["covered"].to_string());
    row.expect("each", Vec::from_iter(each).join(" "))?;
    row.expect("any", &cover["covered"])?;
    row.expect("total", &cover["total"])
}

/// The keys that give the queues, and how they are played.
pub(super) fn queues_of(row: &Row<'_>) -> Result<Value> {
    Ok(json!({
        "pattern": row.get("pattern")?,
        "hold": row.is_yes("hold")?,
        "movement": row.get("movement")?,
    }))
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
