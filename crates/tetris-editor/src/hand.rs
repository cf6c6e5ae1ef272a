//! The falling piece of a drill, with every place that the keys can take it to. The page only
//! follows this map, so it needs neither a rule nor a request for a key.

use rustc_hash::FxHashMap;
use serde::Serialize;
use tetris_engine::Key;
use tetris_geometry::{Cell, Move, Piece, Rotation, Turns};

use crate::position::Position;

const KEYS: [(&str, Key); 7] = [
    ("left", Key::Left),
    ("right", Key::Right),
    ("down", Key::Down),
    ("clockwise", Key::Turn(Rotation::Clockwise)),
    ("anticlockwise", Key::Turn(Rotation::Anticlockwise)),
    ("half", Key::Turn(Rotation::Half)),
    ("drop", Key::HardDrop),
];
/// In a narrow field, kicks could lift a piece without end.
const HEADROOM: u32 = 4;

#[derive(Serialize)]
pub(crate) struct Hand {
    hold: Option<Piece>,
    piece: Piece,
    /// The pieces after it that the player can see.
    next: Vec<Piece>,
    /// It starts in the first.
    poses: Vec<Pose>,
}

#[derive(Serialize)]
struct Pose {
    cells: [Cell; 4],
    /// The move that locks it here, if it rests.
    #[serde(rename = "move")]
    mv: Option<Move>,
    /// For each key that does something, the index of the pose that it leads to.
    #[serde(serialize_with = "crate::controls::as_object")]
    keys: Vec<(&'static str, usize)>,
}

/// The hand as it is dealt, and the one after a press of hold if there is that choice.
pub(crate) fn hands(position: &Position, in_sight: usize, spawn_row: u32) -> Vec<Hand> {
    let seen = &position.unplayed[..in_sight.min(position.unplayed.len())];
    let hand = |hold, piece, taken: usize| Hand {
        hold,
        piece,
        next: seen.get(taken..).unwrap_or_default().to_vec(),
        poses: poses(position, piece, spawn_row),
    };
    match *position.at_hand() {
        [first, second] if position.is_holding => {
            vec![hand(Some(first), second, 2), hand(Some(second), first, 2)]
        }
        [first, second] => vec![hand(None, first, 1), hand(Some(first), second, 2)],
        [only] => vec![hand(None, only, 1)],
        _ => Vec::new(),
    }
}

fn poses(Position { board, rules, .. }: &Position, piece: Piece, spawn_row: u32) -> Vec<Pose> {
    let ways_to_start = [board.spawn(piece), Move::new(piece, Turns::One, 0)];
    let start = ways_to_start.into_iter().find(|&mv| board.drop_row(mv).is_ok());
    let mut found = Vec::from_iter(start.map(|mv| mv.at_row(spawn_row)));
    let mut indices = FxHashMap::from_iter(found.iter().map(|&falling| (falling, 0)));
    let mut poses = Vec::new();
    while let Some(&falling) = found.get(poses.len()) {
        let mut keys = Vec::new();
        for (name, key) in KEYS {
            let after = board.steer(falling, key, &rules.steering);
            if let Some(after) = after.filter(|it| it.row <= Some(spawn_row + HEADROOM)) {
                let index = *indices.entry(after).or_insert(found.len());
                found.extend((index == found.len()).then_some(after));
                keys.push((name, index));
            }
        }
        let row = falling.row.unwrap_or(spawn_row);
        let rests = keys.contains(&("drop", poses.len()));
        let least_turned = Move { turns: piece.least_turns(falling.turns), ..falling };
        let is_hard_drop = board.drop_row(falling) == Ok(row);
        let mv = if is_hard_drop { least_turned.dropped() } else { least_turned };
        poses.push(Pose { cells: falling.cells(row), mv: rests.then_some(mv), keys });
    }
    poses
}
