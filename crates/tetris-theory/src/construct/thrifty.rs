//! Rows built with few pieces, by keeping several carries open at once.
//!
//! Only scaffolding costs extra pieces, and some carries suit the next row better than others.

use super::picture::Row;
use super::step::{MAX_SCAFFOLDING, Step, Stepper, runs};
use crate::GaveUp;

/// The rows after which one way is settled on.
const ROWS: usize = 20;
const OPEN_CARRIES: usize = 5;

/// A step, and which of the row before's it follows.
type Way = (usize, Step);

/// How many of the first `rows` it built, and how. The carry that it leaves may lead nowhere.
pub(super) fn build(
    stepper: &mut Stepper<'_>,
    base: &Row,
    carry: &Row,
    rows: &[Row],
) -> Result<Option<(usize, Step)>, GaveUp> {
    let none = vec![false; base.len()];
    let choices = Vec::from_iter([none].into_iter().chain(runs(base.len(), &[1, 2, 3, 4, 5])));
    let mut ways = vec![vec![(0, Step { moves: Vec::new(), carry: carry.clone() })]];
    for (built, target) in rows.iter().enumerate().take(ROWS) {
        let base = built.checked_sub(1).map_or(base, |below| &rows[below]);
        let choices = if built + 1 == rows.len() { &choices[..1] } else { &choices };
        match cheapest(stepper, base, &ways[built], target, choices)? {
            next if next.is_empty() => break,
            next => ways.push(next),
        }
    }
    let (built, carry) = (ways.len() - 1, ways[ways.len() - 1][0].1.carry.clone());
    let (mut chosen, mut steps) = (0, Vec::new());
    for mut row in ways.into_iter().rev() {
        let (parent, step) = row.swap_remove(chosen);
        steps.push(step.moves);
        chosen = parent;
    }
    let moves = steps.into_iter().rev().flatten().collect();
    Ok((built > 0).then_some((built, Step { moves, carry })))
}

/// Steps to `target` with the least scaffolding that any of `ways` needs, each with its own carry.
fn cheapest(
    stepper: &mut Stepper<'_>,
    base: &Row,
    ways: &[Way],
    target: &Row,
    choices: &[Row],
) -> Result<Vec<Way>, GaveUp> {
    let mut found = Vec::new();
    for full in 0..=MAX_SCAFFOLDING {
        for left in choices {
            for (parent, (_, before)) in ways.iter().enumerate() {
                if let Some(moves) =
                    stepper.scaffolded([base, &before.carry, target, left], full, 0)?
                {
                    found.push((parent, Step { moves, carry: left.clone() }));
                    break;
                }
            }
            if found.len() == OPEN_CARRIES {
                break;
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    Ok(found)
}
