//! Kick files, as solution-finder reads them: `T.NE=(0,0)(-1,0)`, and `J.NE=&T.NE` to copy.

mod grammar;
mod problem;

use std::collections::HashMap;

use tetris_geometry::{Kick, KickTable, Piece, Rotation, Turns};

use self::grammar::{Entry, Key, Value};
use self::problem::Fault;
pub use self::problem::KickProblem;
use crate::ParseError;

/// Reads a kick file. Of two entries with the same key the later holds, as in any Java properties.
///
/// ```
/// use tetris_notation::{KickProblem, parse_kicks};
///
/// let error = parse_kicks("T.NE = (0,0)(-1,0)").unwrap_err();
/// assert!(matches!(error.problem, KickProblem::Missing(_)));
/// ```
///
/// # Errors
/// If a line is malformed, a key is missing, copies form a cycle, or kicks pass a limit.
pub fn parse_kicks(text: &str) -> Result<KickTable, ParseError<KickProblem>> {
    read_table(text).map_err(|(at, problem)| ParseError::at(text, at, problem))
}

fn read_table(text: &str) -> Result<KickTable, Fault<'_>> {
    let in_order = grammar::entries(text)?;
    let entries = HashMap::from_iter(in_order.iter().map(|entry| (entry.key, entry)));
    let has_half_turns = in_order.iter().any(|entry| entry.key.rotation == Rotation::Half);

    let mut table = KickTable::EMPTY;
    for key in all_keys().filter(|key| has_half_turns || key.rotation != Rotation::Half) {
        let Some(entry) = entries.get(&key) else {
            // The line nearest to where it belongs.
            let of_same_piece = in_order.iter().rfind(|entry| entry.key.piece == key.piece);
            let at = of_same_piece.or(in_order.last()).map_or(&text[..0], |entry| entry.key_text);
            return Err((at, KickProblem::Missing(key.to_string())));
        };
        let (written, offsets) = follow_copies(entry, &entries)?;
        // A copy takes the offsets as written, so they become a box's only now.
        let to_box = |kick: &Kick| kick.about_centre(key.piece, key.from, key.rotation);
        table
            .set(key.piece, key.from, key.rotation, &Vec::from_iter(offsets.iter().map(to_box)))
            .map_err(|limit| (written, KickProblem::Limit(limit)))?;
    }
    Ok(table)
}

fn all_keys() -> impl Iterator<Item = Key> {
    let of_state = |piece, from| Rotation::ALL.map(|rotation| Key { piece, from, rotation });
    Piece::ALL
        .into_iter()
        .flat_map(move |piece| Turns::ALL.into_iter().flat_map(move |from| of_state(piece, from)))
}

/// The offsets that an entry stands for, and the text that gives them.
fn follow_copies<'e, 'a>(
    mut entry: &'e Entry<'a>,
    entries: &HashMap<Key, &'e Entry<'a>>,
) -> Result<(&'a str, &'e [Kick]), Fault<'a>> {
    // A chain with more links than there are keys has come round again.
    for _ in 0..=entries.len() {
        match &entry.value {
            Value::Offsets(offsets) => return Ok((entry.value_text, offsets)),
            Value::Copy(key) => {
                let missing = || (entry.value_text, KickProblem::Missing(key.to_string()));
                entry = entries.get(key).ok_or_else(missing)?;
            }
        }
    }
    Err((entry.value_text, KickProblem::Cycle(entry.key.to_string())))
}
