//! How a bot's game went.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Serialize, Serializer};
use tetris_geometry::{Move, MoveList, TSpin};
use thiserror::Error;

use super::attack::Rise;
use crate::process::last_words;

/// Why a bot forfeits.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// None of its moves can be played. This is what is wrong with the first.
    #[error("no suggested move can be played: {0}")]
    IllegalMove(String),
    /// The same, where the first move is wrong only in the spin that it claims.
    #[error("no suggested move can be played: {0}")]
    FalseSpin(String),
    /// It kept suggesting no move until the time limit.
    #[error("the bot had no move to suggest within {0:?}")]
    NoMove(Duration),
    /// It did not send this message within the time limit.
    #[error("the bot sent no {0} within {1:?}")]
    Silent(&'static str, Duration),
    /// It ended, and this is the end of its standard error.
    #[error("the bot ended{}", last_words(.0))]
    Ended(String),
    /// It printed this, which is no message.
    #[error("the bot printed {0}, which is no message of the protocol")]
    Unreadable(String),
    /// It sent an error with this reason.
    #[error("the bot refused to play: {0}")]
    Refused(String),
}

/// The moves that cleared rows, counted by their kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clears([u64; Self::NAMES.len()]);

impl Clears {
    /// The kinds. The first four have no spin, and the last three a full T-spin.
    pub const NAMES: [&str; 8] =
        ["single", "double", "triple", "tetris", "mini", "tss", "tsd", "tst"];

    pub(super) fn of(lines: u32, spin: TSpin) -> Self {
        let kind = match (spin, lines as usize) {
            (_, 0) => return Self::default(),
            (TSpin::None, lines) => lines - 1,
            (TSpin::Mini, _) => 4,
            (_, lines) => 4 + lines,
        };
        Self(std::array::from_fn(|other| (other == kind).into()))
    }

    /// Each kind's name and count.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Self::NAMES.into_iter().zip(self.0)
    }
}

impl Serialize for Clears {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// What a game, or several, came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// The pieces played.
    pub pieces: u64,
    /// The rows completed.
    pub lines: u64,
    /// The full T-spins.
    pub full_spins: u64,
    /// The mini T-spins.
    pub mini_spins: u64,
    /// The times that the board was left empty.
    pub perfect_clears: u64,
    /// The points, which drops earn none of.
    pub score: u64,
    /// The rows that it would send in a duel, before any cancel.
    pub attack: u64,
    /// The clears of each kind.
    pub clears: Clears,
}

impl Totals {
    /// Adds another game's.
    pub fn add(&mut self, other: Self) {
        self.pieces += other.pieces;
        self.lines += other.lines;
        self.full_spins += other.full_spins;
        self.mini_spins += other.mini_spins;
        self.perfect_clears += other.perfect_clears;
        self.score += other.score;
        self.attack += other.attack;
        self.clears.0 = std::array::from_fn(|kind| self.clears.0[kind] + other.clears.0[kind]);
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pieces, lines, full_spins, mini_spins, perfect_clears, score, .. } = self;
        write!(
            f,
            "pieces {pieces}, lines {lines}, full T-spins {full_spins}, minis {mini_spins}, perfect clears {perfect_clears}, score {score}"
        )
    }
}

/// One game of a bot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BotGame {
    /// The moves, which replay under the same steering and with the same garbage.
    #[serde(serialize_with = "as_list")]
    pub moves: Vec<Move>,
    /// In a duel, the rows that rose between them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub garbage: Vec<Rise>,
    /// What they came to.
    #[serde(flatten)]
    pub totals: Totals,
    /// The height of the stack at the end.
    pub height: u32,
    /// The seed of the pieces.
    pub seed: u64,
    /// Whether it ended because the stack left no room. That is no forfeit.
    pub topped_out: bool,
    /// Why the bot forfeited, if it did.
    #[serde(rename = "reason", serialize_with = "as_text")]
    pub forfeit: Option<Forfeit>,
}

fn as_list<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    MoveList(moves).serialize(serializer)
}

fn as_text<S: Serializer>(forfeit: &Option<Forfeit>, serializer: S) -> Result<S::Ok, S::Error> {
    forfeit.as_ref().map(Forfeit::to_string).serialize(serializer)
}
