//! A board is written as its [`Grid`] is: a list of rows, from the top.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tetris_geometry::Grid;

use crate::{BitBoard, Board};

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_grid().serialize(out)
    }
}

/// ```
/// use tetris_engine::{BitBoard, Board};
///
/// let mut board = Board::default();
/// board.play("T24".parse()?)?;
/// let json = serde_json::to_string(&board)?;
/// assert_eq!(json, r#"[".....T....","....TTT..."]"#);
/// assert_eq!(serde_json::from_str::<Board>(&json)?, board);
/// assert_eq!(serde_json::from_str::<BitBoard>(&json)?.height(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::from_grid(&Grid::deserialize(input)?).map_err(D::Error::custom)
    }
}

impl Serialize for BitBoard {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_grid().serialize(out)
    }
}

impl<'de> Deserialize<'de> for BitBoard {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::try_from(&Board::deserialize(input)?).map_err(D::Error::custom)
    }
}
