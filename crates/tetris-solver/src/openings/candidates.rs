//! The sets of placed pieces that some clear begins with.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tetris_search::{GaveUp, Meter};

use crate::atlas::{Link, Trails};
use crate::multiset::Multiset;
use crate::spot::Spot;

pub(super) struct Candidate {
    /// They are sorted.
    pub(super) spots: Vec<Spot>,
    /// The tilings that pass through its board.
    pub(super) uses: u32,
}

/// Where some placed pieces lead.
#[derive(Clone, Copy)]
struct Outcome {
    board: Link,
    /// A bit for each row that has cleared, numbered as the spots' are.
    cleared: u128,
    unplayed: Multiset,
}

/// The ways to place `pieces`. Those that the most tilings begin with come first, since they are
/// likely to be good.
pub(super) fn of_pieces(
    pieces: Multiset,
    trails: &mut Trails<'_>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Candidate>, GaveUp> {
    let first = Outcome { board: trails.enter(&[]), cleared: 0, unplayed: pieces };
    let mut level = FxHashMap::from_iter([(Vec::new(), first)]);
    for _ in 0..pieces.len() {
        let mut next_level = FxHashMap::default();
        for (spots, Outcome { board, cleared, unplayed }) in level {
            for piece in unplayed.kinds() {
                let unplayed = unplayed.without(piece).unwrap_or_default();
                for step in trails.steps(board, piece) {
                    let (spot, filled) = Spot::of_move(step.mv, step.row, step.fills, cleared);
                    let (before, after) = spots.split_at(spots.partition_point(|it| *it < spot));
                    let more = [before, &[spot], after].concat();
                    let bytes = size_of_val(&more[..]);
                    meter.step(bytes)?;
                    meter.make_room(&mut next_level)?;
                    let outcome = Outcome { board: step.to, cleared: cleared | filled, unplayed };
                    if next_level.insert(more, outcome).is_none() {
                        meter.take(bytes)?;
                    }
                }
            }
            meter.give_back(size_of_val(&spots[..]));
        }
        level = next_level;
    }
    let candidate = |(spots, outcome): (_, Outcome)| Candidate { spots, uses: outcome.board.uses };
    let mut all = Vec::from_iter(level.into_iter().map(candidate));
    all.sort_unstable_by(|a, b| (Reverse(a.uses), &a.spots).cmp(&(Reverse(b.uses), &b.spots)));
    Ok(all)
}
