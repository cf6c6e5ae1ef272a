//! Counts packings with any number of each piece.
//!
//! How a partial packing can go on then depends on its window alone. So those with the same window
//! are counted together, spot by spot.

use rustc_hash::FxHashMap;
use tetris_search::Meter;

use super::filled_by;
use super::window::Windows;
use crate::{GaveUp, Puzzle};

/// A window and its count, with their share of a table's spare room.
const WINDOW_BYTES: usize = 89;

/// `None` is a count that has overflowed, which matters only if it leads to a packing.
type Ways = Option<u128>;

pub(crate) fn count_unlimited(puzzle: &Puzzle, mut meter: Meter<'_>) -> Result<u128, GaveUp> {
    let windows = Windows::new(puzzle).ok_or(GaveUp::TooWide)?;
    let blocked = windows.blocked(&filled_by(puzzle, &puzzle.placed));
    let mut by_spot = vec![FxHashMap::<u64, Ways>::default(); windows.spots + 1];
    let first = blocked.first_front();
    by_spot[first.spot].insert(first.window, Some(1));
    meter.check()?;
    for spot in first.spot..windows.spots {
        let here = windows.orientations.iter().zip(windows.placements_at(spot));
        let shapes = Vec::from_iter(here.filter(|(_, id)| id.is_some()).map(|(it, _)| it.cells));
        let arrived = std::mem::take(&mut by_spot[spot]);
        for (&window, &ways) in &arrived {
            meter.spend(1)?;
            for shape in shapes.iter().filter(|&shape| shape & window == 0) {
                let next = blocked.advance(spot, window | shape);
                if windows.has_pocket(next) {
                    continue;
                }
                let table = &mut by_spot[next.spot];
                let known = table.len();
                table.try_reserve(1).or(Err(GaveUp::Memory))?;
                let total = table.entry(next.window).or_insert(Some(0));
                *total = total.zip(ways).and_then(|(total, ways)| total.checked_add(ways));
                meter.take((table.len() - known) * WINDOW_BYTES)?;
            }
        }
        meter.give_back(arrived.len() * WINDOW_BYTES);
    }
    by_spot[windows.spots].values().next().map_or(Ok(0), |ways| ways.ok_or(GaveUp::Overflow))
}
