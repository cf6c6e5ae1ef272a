//! Tables of solutions, minimal sets, saves and covers.

use anyhow::{Result, bail, ensure};
use tetris_api::clearing::{Clearing, CoverRequest, Queues, read_setups};
use tetris_api::{Context, Report, Status};
use tetris_geometry::Movement;

use super::clearing::{question, replay};
use super::table::Row;

pub(super) fn check_solutions(row: &Row<'_>) -> Result<()> {
    let context = Context::default();
    let (board, rules) = question(row)?;
    let clearing = Clearing::new(board.clone(), rules);
    let queues = Queues::new(row.get("pattern")?.parse()?);

    let solutions = clearing.solutions(&queues, &[], &context).found()?;
    row.expect("solvable", solutions.solvable().count)?;
    row.expect("total", solutions.solvable().total)?;
    row.expect("solutions", solutions.iter().len())?;
    row.expect("best", solutions.iter().next().map_or(0, |(_, queues)| queues))?;
    for (solution, _) in solutions.iter() {
        replay(&board, rules, &solution.moves)?;
    }
    let minimal = solutions.minimal(&context);
    ensure!(minimal.status() == Status::Done, "{minimal}");
    row.expect("minimal", minimal.iter().len())?;

    row.expect("solvable", clearing.chance(&queues, &[], &context).found()?.rate().count)?;
    if rules.hold {
        let chance = clearing.chance_with_saves(&queues, &context).found()?;
        let saves = chance.saves().iter().map(|(piece, count)| format!("{piece}:{count}"));
        row.expect("saves", Vec::from_iter(saves).join(" "))?;
    }
    Ok(())
}

pub(super) fn check_cover(row: &Row<'_>) -> Result<()> {
    let mut request = CoverRequest::default();
    request.setups = read_setups(row.get("setups")?)?;
    request.mirror = row.is_yes("mirror")?;
    request.building.hold = row.is_yes("hold")?;
    request.building.steering = row.parse::<Movement>("movement")?.into();
    request.building.spin_lines = match row.get("require")? {
        "-" => None,
        "tss" => Some(1),
        "tsd" => Some(2),
        "tst" => Some(3),
        other => bail!("malformed case: unknown spin {other}"),
    };
    let queues = Queues::new(row.get("pattern")?.parse()?);
    let cover = request.run(&queues, &Context::default()).found()?;
    row.expect("each", Vec::from_iter(cover.each().map(|count| count.to_string())).join(" "))?;
    row.expect("any", cover.any().count)?;
    row.expect("total", cover.any().total)
}
