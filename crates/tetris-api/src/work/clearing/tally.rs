//! Counting the queues that clear as wished, for a player who sees all the queue or only some.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Serialize;
use tetris_geometry::{Move, Piece};
use tetris_notation::Keep;
use tetris_search::GaveUp;
use tetris_solver::{Preview, QueueList, QueueSet, Solver};

use super::Wishes;
use super::keep::{keeping, own_leftover_meets};
use super::starts::Starts;
use crate::Context;

/// The queues that can keep what an expression asks for.
#[derive(Debug, Serialize)]
pub(super) struct Kept {
    pub(super) keep: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    pub(super) solvable: u64,
    /// Those that meet this expression or an earlier one.
    pub(super) running: u64,
}

impl Kept {
    fn new(keep: &Keep, solvable: u64, running: u64) -> Self {
        Self {
            keep: keep.text().to_owned(),
            label: keep.label().map(str::to_owned),
            solvable,
            running,
        }
    }

    /// Its label, or else the expression.
    pub(super) fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.keep)
    }
}

/// The queues that succeed, and the other figures that were wished for.
pub(super) struct Tally {
    pub(super) succeeding: QueueSet,
    pub(super) saves: BTreeMap<Piece, u64>,
    pub(super) keeps: Vec<Kept>,
    pub(super) next_move: Option<Move>,
    /// Why they may be too low.
    pub(super) gave_up: Option<GaveUp>,
}

pub(super) fn with_full_sight(
    solver: &Solver<'_>,
    starts: &Starts<'_>,
    wishes: &Wishes<'_>,
    context: &Context<'_>,
) -> Result<Tally, GaveUp> {
    let mut keeps = Vec::new();
    let succeeding = if wishes.keeps.is_empty() {
        solver.clearing(starts, wishes.saves)?
    } else {
        let expressions = Vec::from_iter(wishes.keeps.iter());
        let sets = keeping(solver, starts, &expressions, &mut context.budget.meter())?;
        let mut any = QueueSet::none_of(starts.count());
        for (keep, set) in wishes.keeps.iter().zip(sets) {
            any.add_all(&set);
            let solvable = starts.rate(&set).count;
            let running = starts.rate(&any).count;
            keeps.push(Kept::new(keep, solvable, running));
        }
        any
    };
    let mut saves = BTreeMap::new();
    for &piece in wishes.each_saved {
        saves.insert(piece, starts.rate(&solver.clearing(starts, &[piece])?).count);
    }
    Ok(Tally { succeeding, saves, keeps, next_move: None, gave_up: None })
}

/// Each figure is that of its own best strategy, which ends with one leftover for a queue.
pub(super) fn with_preview(
    solver: &Solver<'_>,
    starts: &Starts<'_>,
    wishes: &Wishes<'_>,
    see: NonZeroUsize,
) -> Result<Tally, GaveUp> {
    let mut gave_up = None;
    let mut best = |saves: &[Piece], keeps: &[Keep]| {
        let is_kept = own_leftover_meets(keeps.iter().collect(), starts);
        let mut preview = Preview::new(see);
        preview.saves = saves;
        preview.keeps = (!keeps.is_empty()).then_some(&is_kept);
        let best = solver.strategy(starts, preview)?;
        gave_up = gave_up.or(best.gave_up);
        Ok::<_, GaveUp>(best.found)
    };
    let overall = best(wishes.saves, wishes.keeps)?;
    let mut count = |saves: &[Piece], keeps: &[Keep]| {
        let is_overall = saves == wishes.saves && keeps.len() == wishes.keeps.len();
        let clearing = if is_overall { &overall.clearing } else { &best(saves, keeps)?.clearing };
        Ok::<_, GaveUp>(starts.rate(clearing).count)
    };
    let mut keeps = Vec::new();
    for (index, keep) in wishes.keeps.iter().enumerate() {
        let solvable = count(&[], &wishes.keeps[index..=index])?;
        let running = if index == 0 { solvable } else { count(&[], &wishes.keeps[..=index])? };
        keeps.push(Kept::new(keep, solvable, running));
    }
    let mut saves = BTreeMap::new();
    for &piece in wishes.each_saved {
        saves.insert(piece, count(&[piece], &[])?);
    }
    Ok(Tally { succeeding: overall.clearing, saves, keeps, next_move: overall.first_move, gave_up })
}
