//! What a program is asked to do, and one case of it.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_engine::Board;
use tetris_geometry::Move;
use tetris_notation::list::Notation;

/// The number that a program prints for a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    /// The rows that it completes.
    #[default]
    Lines,
    /// The height of the stack at its end.
    Height,
}

/// The task: a field 10 wide, moves in some notation, and a number to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exercise {
    /// How moves are spelt.
    pub notation: Notation,
    /// What to print.
    pub measure: Measure,
    /// The rows that a game may use, before rows clear. The challenge allows 22.
    pub rows: u32,
}

impl Default for Exercise {
    fn default() -> Self {
        Self { notation: Notation::Standard, measure: Measure::Lines, rows: 22 }
    }
}

impl Exercise {
    /// The fewest and the most rows that cases are made for.
    pub const ROWS: std::ops::RangeInclusive<u32> = 4..=100_000;

    /// The case for a game, unless a move is illegal or the notation cannot write it.
    pub fn case(&self, moves: Vec<Move>) -> Option<Case> {
        let mut board = Board::default().without_colours();
        let mut lines = 0;
        let mut peak = 0;
        let mut spelt = Vec::new();
        for &mv in &moves {
            let landing = board.play(mv).ok()?;
            lines += u64::from(landing.lines());
            peak = peak.max(landing.row() + mv.shape().height());
            spelt.push(self.notation.spell(mv)?);
        }
        let height = board.height();
        let answer = self.measure.of(lines, height);
        Some(Case { text: spelt.join(","), lines, height, moves, answer, peak })
    }
}

impl Measure {
    pub(crate) fn of(self, lines: u64, height: u32) -> u64 {
        match self {
            Self::Lines => lines,
            Self::Height => height.into(),
        }
    }
}

/// A game and its results. It displays as the challenge writes it: `"O00,T24" -> 0`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Case {
    /// The moves, in the exercise's notation.
    #[serde(rename = "moves")]
    pub text: String,
    /// The rows that they complete.
    pub lines: u64,
    /// The height of the stack at the end.
    pub height: u32,
    /// The moves.
    #[serde(skip)]
    pub moves: Vec<Move>,
    /// What a program must print.
    #[serde(skip)]
    pub answer: u64,
    /// The rows that the game uses, before rows clear.
    #[serde(skip)]
    pub peak: u32,
}

impl Case {
    /// The first line of a table of [`Case::to_csv`].
    pub const CSV_HEADER: &str = "moves,lines,height";

    /// The case as a row of a table.
    pub fn to_csv(&self) -> String {
        format!("\"{}\",{},{}", self.text, self.lines, self.height)
    }
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\" -> {}", self.text, self.answer)
    }
}
