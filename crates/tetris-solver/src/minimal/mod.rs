//! A smallest set of solutions that covers every queue that any of them does.
//!
//! That is the set cover problem. Choices that are forced or dominated are removed, a local search
//! finds a good cover, and branch and bound then proves it smallest or finds a better one.

mod bound;
mod branch;
mod local;
mod problem;

use tetris_search::{Budget, GaveUp};

use self::problem::Problem;
use crate::QueueSet;

/// Sets that together cover all that the given ones do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MinimalSet {
    /// Their indices, ascending.
    pub chosen: Vec<usize>,
    /// No cover has fewer sets. Unless the search gave up, that is the number chosen.
    pub lower_bound: usize,
    /// Why the search stopped before it had proved the cover smallest.
    pub gave_up: Option<GaveUp>,
}

/// Chooses as few of `sets` as cover their union.
///
/// ```
/// use tetris_solver::{Budget, QueueSet, minimal_set};
///
/// let sets = [&[1, 2, 3, 4][..], &[0, 1, 2], &[3, 4, 5]].map(|numbers| {
///     let mut set = QueueSet::none_of(6);
///     for &number in numbers {
///         set.insert(number);
///     }
///     set
/// });
/// assert_eq!(minimal_set(&sets.each_ref(), &Budget::new()).chosen, [1, 2]);
/// ```
pub fn minimal_set(sets: &[&QueueSet], budget: &Budget<'_>) -> MinimalSet {
    let mut best = Best { cover: greedy_cover(sets), lower_bound: 0 };
    best.lower_bound = best.cover.len().min(1);
    let gave_up =
        improve(sets, &mut best, budget).err().filter(|_| best.lower_bound < best.cover.len());
    best.cover.sort_unstable();
    MinimalSet { chosen: best.cover, lower_bound: best.lower_bound, gave_up }
}

/// What is known so far.
struct Best {
    cover: Vec<usize>,
    lower_bound: usize,
}

/// One pass, so that there is a cover however soon time runs out.
fn greedy_cover(sets: &[&QueueSet]) -> Vec<usize> {
    let Some(&first) = sets.first() else { return Vec::new() };
    let mut covered = first.clone();
    let mut cover = Vec::from_iter((!first.is_empty()).then_some(0));
    for (index, set) in sets.iter().enumerate() {
        if set.iter().any(|number| !covered.contains(number)) {
            covered.add_all(set);
            cover.push(index);
        }
    }
    cover
}

fn improve(sets: &[&QueueSet], best: &mut Best, budget: &Budget<'_>) -> Result<(), GaveUp> {
    let meter = &mut budget.meter();
    meter.check()?;
    let mut problem = Problem::new(sets, meter)?;
    let forced = problem.reduce(meter)?;
    let whole = |columns: &[usize]| {
        Vec::from_iter(columns.iter().map(|&it| problem.names[it]).chain(forced.clone()))
    };

    let mut core = Best { cover: Vec::from_iter(0..problem.columns.len()), lower_bound: 0 };
    let result = local::shrink(&problem, &mut core.cover, meter)
        .and_then(|()| branch::prove(&problem, &mut core, meter));
    best.lower_bound = best.lower_bound.max(forced.len() + core.lower_bound);
    if forced.len() + core.cover.len() <= best.cover.len() {
        best.cover = whole(&core.cover);
    }
    result
}
