//! Free play with O alone or I alone, where only the number of pieces matters.

use rustc_hash::FxHashSet;
use tetris_geometry::{Move, Piece, Turns};
use tetris_notation::Letter;

use super::search::Search;
use super::{Clearable, Decided, Reason};
use crate::GaveUp;

/// The pieces side by side that fill whole rows, if the question is of that kind. A word then
/// clears exactly if its length is a multiple of this layer's.
pub(super) fn layer(search: &Search<'_, '_>) -> Option<Vec<Move>> {
    let [(Letter::Piece(piece), _)] = search.automaton.letters[..] else { return None };
    let width = search.board.width().get();
    let (turns, stride) = match piece {
        _ if !search.board.is_empty() => return None,
        Piece::O if width.is_multiple_of(2) => (Turns::Zero, 2),
        Piece::I if width.is_multiple_of(4) => (Turns::Zero, 4),
        Piece::I => (Turns::One, 1),
        _ => return None,
    };
    Some((0..width).step_by(stride).map(|column| Move::new(piece, turns, column)).collect())
}

/// Plays layer after layer until the automaton accepts, or is back in a state that it has been in.
pub(super) fn decide(search: &Search<'_, '_>, layer: &[Move]) -> Result<Decided, GaveUp> {
    let automaton = search.automaton;
    let mut meter = search.budget.meter();
    meter.check()?;
    let mut seen = FxHashSet::default();
    let mut state = automaton.start;
    while seen.insert(state) {
        meter.spend(layer.len())?;
        let Some(next) = layer.iter().try_fold(state, |state, _| automaton.next(state, 0)) else {
            break;
        };
        if automaton.accepts(next) {
            meter.take(seen.len() * size_of_val(layer))?;
            return Ok(Clearable::Yes { moves: layer.repeat(seen.len()), is_shortest: true }.into());
        }
        state = next;
    }
    Ok(Reason::Length(layer.len()).into())
}
