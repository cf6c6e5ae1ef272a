//! The messages of the Tetris Bot Protocol, with its extension for randomisers.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use tetris_geometry::{Move, Piece, TSpin, Turns};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToBot {
    Rules {
        randomizer: &'static str,
    },
    Start {
        hold: Option<Piece>,
        queue: Vec<Piece>,
        combo: u32,
        back_to_back: bool,
        /// Rows from the floor. A block is its piece's letter, or `G`.
        board: Vec<[Option<char>; 10]>,
        randomizer: Randomizer,
    },
    Suggest,
    Play {
        #[serde(rename = "move")]
        mv: BotMove,
    },
    NewPiece {
        piece: Piece,
    },
    Stop,
    Quit,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Randomizer {
    SevenBag { bag_state: Vec<Piece> },
    Uniform,
}

impl Randomizer {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::SevenBag { .. } => "seven_bag",
            Self::Uniform => "uniform",
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromBot {
    Info,
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    /// Each move is read on its own, so that a malformed one does not hide the next.
    Suggestion {
        moves: Vec<Value>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct BotMove {
    pub(super) location: Location,
    pub(super) spin: TSpin,
}

/// A piece by its centre, which for I and O moves with the orientation.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Location {
    #[serde(rename = "type")]
    pub(super) piece: Piece,
    orientation: Orientation,
    #[serde(deserialize_with = "whole_number")]
    x: i64,
    #[serde(deserialize_with = "whole_number")]
    y: i64,
}

/// JSON has one kind of number, and some languages write 4 as `4.0`.
fn whole_number<'de, D: Deserializer<'de>>(input: D) -> Result<i64, D::Error> {
    match f64::deserialize(input)? {
        number if number.fract() == 0.0 => Ok(number as i64),
        number => Err(D::Error::invalid_value(Unexpected::Float(number), &"a whole number")),
    }
}

/// In the order of our turns.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Orientation {
    South,
    West,
    North,
    East,
}

impl Location {
    /// The move with its row, unless it crosses the left wall or the floor.
    pub(super) fn to_move(self) -> Option<Move> {
        let turns = Turns::ALL[self.orientation as usize];
        let centre = self.piece.centre(turns);
        let column = self.x.checked_sub(centre.column.into())?.try_into().ok()?;
        let row = self.y.checked_sub(centre.row.into())?.try_into().ok()?;
        Some(Move::new(self.piece, turns, column).at_row(row))
    }
}

/// The expected cells are those of the protocol's own text.
#[test]
fn the_centres_of_i_and_o_move_with_the_orientation() {
    let corner = |piece, orientation| {
        let mv = Location { piece, orientation, x: 4, y: 4 }.to_move().unwrap();
        (mv.column, mv.row.unwrap())
    };
    let all = [Orientation::North, Orientation::East, Orientation::South, Orientation::West];
    assert_eq!(all.map(|it| corner(Piece::O, it)), [(4, 4), (4, 3), (3, 3), (3, 4)]);
    assert_eq!(all.map(|it| corner(Piece::I, it)), [(3, 4), (4, 2), (2, 4), (4, 3)]);
    assert_eq!(all.map(|it| corner(Piece::T, it)), [(3, 4), (4, 3), (3, 3), (3, 3)]);
}
