//! Free play with O alone or I alone, where only the number of pieces matters.

use rustc_hash::FxHashSet;
use tetris_geometry::{Move, Piece, Turns};
use tetris_notation::Letter;

use super::Answer;
use super::search::Search;
use crate::GaveUp;

/// `None` if the question is not of that kind.
pub(super) fn decide(search: &Search<'_, '_>) -> Option<Result<Answer, GaveUp>> {
    let [(Letter::Piece(piece), _)] = search.automaton.letters[..] else { return None };
    let width = search.board.width().get();
    // A word clears exactly if its length is a multiple of this one layer's.
    let (turns, stride) = match piece {
        _ if !search.board.is_empty() => return None,
        Piece::O if width % 2 == 1 => return Some(Ok(Answer::No)),
        Piece::O => (Turns::Zero, 2),
        Piece::I if width.is_multiple_of(4) => (Turns::Zero, 4),
        Piece::I => (Turns::One, 1),
        _ => return None,
    };
    let layer =
        Vec::from_iter((0..width).step_by(stride).map(|column| Move::new(piece, turns, column)));
    Some(count_layers(search, &layer))
}

fn count_layers(search: &Search<'_, '_>, layer: &[Move]) -> Result<Answer, GaveUp> {
    let automaton = search.automaton;
    let mut meter = (search.new_meter)();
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
            return Ok(Answer::Yes { moves: layer.repeat(seen.len()), is_shortest: true });
        }
        state = next;
    }
    Ok(Answer::No)
}
