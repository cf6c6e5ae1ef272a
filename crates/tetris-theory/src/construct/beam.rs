//! Rows built with few pieces, by a beam search that keeps several carries open at once.
//!
//! Only scaffolding costs extra pieces, and some carries suit the next row better than others.

use super::row::Row;
use super::scaffolding::{Builder, Built, MAX_SCAFFOLDING, Task};
use crate::GaveUp;

/// The rows after which one way is settled on.
const MOST_ROWS: usize = 20;
const OPEN_CARRIES: usize = 5;

/// One way to build a row.
struct Way {
    /// Which of the ways to build the row below it follows.
    parent: usize,
    built: Built,
}

/// Builds some of the first `rows`. The carry that it leaves may lead nowhere.
pub(super) fn build(
    builder: &mut Builder<'_>,
    base: &Row,
    carry: &Row,
    rows: &[Row],
) -> Result<Option<Built>, GaveUp> {
    let no_carry = [Row::empty(base.width())];
    let any_carry = [&no_carry[..], &Row::runs(base.width(), &[1, 2, 3, 4, 5])].concat();
    let mut base = base;
    let mut open_carries = vec![carry.clone()];
    let mut ways_by_row = Vec::new();
    for (index, target) in rows.iter().enumerate().take(MOST_ROWS) {
        let is_top = index + 1 == rows.len();
        let next_carries = if is_top { &no_carry[..] } else { &any_carry };
        let tasks = Vec::from_iter(open_carries.iter().map(|carry| Task { base, carry, target }));
        let ways = cheapest_ways(builder, &tasks, next_carries)?;
        if ways.is_empty() {
            break;
        }
        base = target;
        open_carries = ways.iter().map(|way| way.built.carry.clone()).collect();
        ways_by_row.push(ways);
    }
    Ok(first_way_up(&ways_by_row))
}

/// Ways with the least scaffolding that any of `tasks` needs, each of which leaves its own carry.
fn cheapest_ways(
    builder: &mut Builder<'_>,
    tasks: &[Task<'_>],
    next_carries: &[Row],
) -> Result<Vec<Way>, GaveUp> {
    let mut ways = Vec::new();
    for scaffolding in 0..=MAX_SCAFFOLDING {
        for next_carry in next_carries {
            for (parent, &task) in tasks.iter().enumerate() {
                if let Some(built) = builder.build_exactly(task, next_carry, scaffolding, 0)? {
                    ways.push(Way { parent, built });
                    break;
                }
            }
            if ways.len() == OPEN_CARRIES {
                break;
            }
        }
        if !ways.is_empty() {
            break;
        }
    }
    Ok(ways)
}

/// The first way to build the top row, with the ways below that lead to it.
fn first_way_up(ways_by_row: &[Vec<Way>]) -> Option<Built> {
    let carry = ways_by_row.last()?[0].built.carry.clone();
    let mut from_the_top = Vec::new();
    let mut chosen = 0;
    for ways in ways_by_row.iter().rev() {
        from_the_top.push(&ways[chosen].built.moves);
        chosen = ways[chosen].parent;
    }
    let moves = from_the_top.into_iter().rev().flatten().copied().collect();
    Some(Built { rows: ways_by_row.len(), moves, carry })
}
