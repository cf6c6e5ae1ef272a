//! Tables of the setups that fill a shape, or begin a clear, and of what to learn.

use anyhow::Result;
use tetris_engine::Board;
use tetris_geometry::Movement;
use tetris_notation::{Keep, parse_board, parse_shape};
use tetris_solver::{Rules, ScoreTable, Scoring};
use tetris_study::{Budget, Openers, SetupList, SetupOptions, Target, Wish};

use super::clearing::{playing, question};
use super::patterns::{proved, study_of};
use super::table::Row;

pub(super) fn check_shape(row: &Row<'_>) -> Result<()> {
    let Target { board, shape, .. } = Target::new(&parse_shape(row.get("shape")?)?, false)?;
    let study = study_of(row, (board, playing(row)?))?;
    check(row, &study.setups_for(&shape, SetupOptions::default(), &Budget::new())?)
}

pub(super) fn check_openings(row: &Row<'_>) -> Result<()> {
    let study = study_of(row, question(row)?)?;
    let openers = Openers::new(row.parse("pieces")?);
    check(row, &study.openings(openers, SetupOptions::default(), &Budget::new())?)
}

pub(super) fn check_plan(row: &Row<'_>) -> Result<()> {
    let movement = row.parse::<Movement>("rules")?;
    let rules = Rules::default()
        .with_hold(true)
        .with_movement(movement)
        .with_lines(row.parse::<u32>("lines")?);
    let study = study_of(row, (Board::from_grid(&parse_board(row.get("board")?)?)?, rules))?;
    let budget = &Budget::new();

    let mut scoring = Scoring::default();
    scoring.table =
        if movement == Movement::Jstris { ScoreTable::Jstris } else { ScoreTable::Tetrio };
    row.expect(
        "score_minimal",
        study.scores(scoring, &[], None, budget)?.solutions.minimal(budget).listed.len(),
    )?;

    let keeps = Keep::list(&row.get("keep")?.replace(' ', ","))?;
    let kept = study.minimal_solutions(&Wish::Keep(keeps), budget)?;
    row.expect("kept", kept.solvable.count)?;
    row.expect("keep_minimal", kept.listed.len())?;

    let guide = study.guide(Openers::new(row.parse("pieces")?), budget)?;
    proved(guide.gave_up)?;
    row.expect("total", guide.solvable.total)?;
    row.expect("guided", guide.solvable.count)?;
    row.expect("guide_minimal", guide.setups.len())
}

fn check(row: &Row<'_>, found: &SetupList) -> Result<()> {
    proved(found.gave_up)?;
    row.expect("setups", found.listed.len())?;
    row.expect(
        "best",
        found.listed.first().map_or(0, |best| best.solvable.unwrap_or(best.covered)),
    )?;
    row.expect("total", found.total)
}
