//! Tables about patterns: their queues, rates, solutions, saves, scores, leftovers and covers.

use anyhow::{Result, bail, ensure};
use tetris_engine::Board;
use tetris_notation::{Keep, Pattern};
use tetris_solver::{Requirement, Rules, ScoreTable, Scoring};
use tetris_study::{Budget, CoverOptions, GaveUp, Rate, SolutionSet, Study, Wish, read_setups};

use super::clearing::{playing, question, replay};
use super::table::Row;

pub(super) fn study_of(row: &Row<'_>, (board, rules): (Board, Rules)) -> Result<Study> {
    Ok(Study::with_rules(row.parse::<Pattern>("pattern")?.into(), board, rules))
}

/// A result that is only the best so far checks nothing.
pub(super) fn proved(gave_up: Option<GaveUp>) -> Result<()> {
    gave_up.map_or(Ok(()), |why| Err(why.into()))
}

fn expect_rate(row: &Row<'_>, rate: Rate) -> Result<()> {
    row.expect("total", rate.total)?;
    row.expect("solvable", rate.count)
}

fn replay_all(study: &Study, solutions: &SolutionSet) -> Result<()> {
    solutions.listed.iter().try_for_each(|it| replay(&study.board, &study.rules, &it.moves()))
}

pub(super) fn check_queues(row: &Row<'_>) -> Result<()> {
    row.expect("queues", row.parse::<Pattern>("pattern")?.total())
}

pub(super) fn check_rate(row: &Row<'_>) -> Result<()> {
    expect_rate(row, study_of(row, question(row)?)?.rate(&Budget::new())?)
}

pub(super) fn check_solutions(row: &Row<'_>) -> Result<()> {
    let study = study_of(row, question(row)?)?;
    let budget = &Budget::new();
    let all = study.solutions(&Wish::Any, None, budget)?;
    expect_rate(row, all.solvable)?;
    row.expect("solutions", all.listed.len())?;
    row.expect("best", all.listed.first().map_or(0, |best| all.starts.rate(best.queues()).count))?;
    replay_all(&study, &all)?;

    let minimal = study.minimal_solutions(&Wish::Any, budget)?;
    proved(minimal.fewest.and_then(|fewest| fewest.gave_up))?;
    row.expect("minimal", minimal.listed.len())?;

    expect_rate(row, study.rate(budget)?)?;
    if study.rules.hold {
        let saves = study.saves(None, budget)?.found;
        let saves = saves.iter().map(|(piece, rate)| format!("{piece}:{}", rate.count));
        row.expect("saves", Vec::from_iter(saves).join(" "))?;
    }
    Ok(())
}

pub(super) fn check_study(row: &Row<'_>) -> Result<()> {
    let study = study_of(row, question(row)?)?;
    let budget = &Budget::new();
    let mut scoring = Scoring::default();
    scoring.table = match row.get("scoring")? {
        "jstris" => ScoreTable::Jstris,
        "tetrio" => ScoreTable::Tetrio,
        _ => bail!("malformed case: bad scoring"),
    };
    let scores = study.scores(scoring, &[], None, budget)?;
    expect_rate(row, scores.solutions.solvable)?;
    row.expect("points", scores.points)?;
    replay_all(&study, &scores.solutions)?;
    scoring.back_to_back = true;
    scoring.combo = 1;
    row.expect("points_b2b_combo_1", study.scores(scoring, &[], None, budget)?.points)?;

    expect_each(row, "see", &|see| {
        let clears = study.chance(&Wish::Any, Some(see.parse()?), budget)?;
        proved(clears.gave_up).map(|()| clears.rate)
    })?;
    expect_each(row, "keep", &|keep| {
        Ok(study.chance(&Wish::Keep(vec![keep.parse::<Keep>()?]), None, budget)?.rate)
    })
}

/// Checks a cell such as `2:260 3:342`, which has a count for each of some questions.
fn expect_each(row: &Row<'_>, column: &str, rate_of: &dyn Fn(&str) -> Result<Rate>) -> Result<()> {
    let pairs = row.get(column).unwrap_or_default().split(' ').filter_map(|it| it.rsplit_once(':'));
    for (asked, expected) in pairs {
        let got = rate_of(asked)?.count;
        ensure!(expected == got.to_string(), "{column} {asked}: expected {expected}, got {got}");
    }
    Ok(())
}

pub(super) fn check_cover(row: &Row<'_>) -> Result<()> {
    let requirement = match row.get("require")? {
        "-" => None,
        "tsm" => Some(Requirement::AnySpin),
        "tss" => Some(Requirement::FullSpin(1)),
        "tsd" => Some(Requirement::FullSpin(2)),
        "tst" => Some(Requirement::FullSpin(3)),
        "tetris" => Some(Requirement::Tetris),
        "tetris-end" => Some(Requirement::TetrisAtEnd),
        "b2b" => Some(Requirement::BackToBack),
        _ => bail!("malformed case: bad require"),
    };
    let study = study_of(row, (Board::default(), playing(row)?.with_requirement(requirement)))?;
    let setups =
        Vec::from_iter(read_setups(row.get("setups")?)?.into_iter().map(|given| given.setup));
    let mut options = CoverOptions::default();
    options.mirror = row.is_yes("mirror")?;
    let coverage = study.cover(&setups, options, &Budget::new())?;
    let each = coverage.listed.iter().map(|setup| setup.rate.count.to_string());
    row.expect("each", Vec::from_iter(each).join(" "))?;
    row.expect("any", coverage.any.count)?;
    row.expect("total", coverage.any.total)
}
