//! A seeded game, played by a bot that speaks the Tetris Bot Protocol.

mod attack;
mod duel;
mod game;
mod protocol;
mod session;
mod table;

use std::ops::RangeInclusive;
use std::time::Duration;

use tetris_engine::{BitBoard, Board, ScoreTable, Steering};
use tetris_geometry::Width;
use tetris_player::Randomizer;
use thiserror::Error;

pub use self::attack::Rise;
pub use self::duel::Duel;
pub use self::game::{BotGame, Clears, Forfeit, Totals};
use self::session::Session;
use self::table::Rules;
use crate::{Program, RunError};

/// A bot, and the rules that it plays by.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Referee {
    /// The bot.
    pub bot: Program,
    /// How pieces move. The default is SRS.
    pub steering: Steering,
    /// The pieces that it sees beyond the current one. The default is 5.
    pub previews: usize,
    /// The time that it gets before it is asked for each move.
    pub think: Duration,
    /// Whether it may hold. The default is that it may.
    pub hold: bool,
    /// How pieces are drawn. The default is from bags.
    pub randomizer: Randomizer,
    /// Whose points to give.
    pub scoring: ScoreTable,
    /// Whether a move that cannot arrive with the spin that the bot claims is played all the same,
    /// with the best spin that it can have. The default is a forfeit.
    pub corrects_spins: bool,
    start: Board,
    height: u32,
}

/// Why a game cannot start on some field.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum StartError {
    /// The protocol has no other width.
    #[error("the board is {0} wide, and the bot protocol knows only 10")]
    Width(Width),
    /// The field would have so many rows.
    #[error("the height is {0}, and must be 4 to {most}", most = BitBoard::ROWS)]
    Height(u32),
    /// The board has so many rows, which is more than the field.
    #[error("the board has {0} rows, which is more than the field's height")]
    TooTall(u32),
}

impl Referee {
    /// The rows that a field may have.
    pub const HEIGHTS: RangeInclusive<u32> = 4..=BitBoard::ROWS;

    /// A referee with the usual rules and an empty field of 40 rows, that asks for each move at once.
    pub fn new(bot: Program) -> Self {
        Self {
            bot,
            steering: Steering::SRS,
            previews: 5,
            think: Duration::ZERO,
            hold: true,
            randomizer: Randomizer::Bag,
            scoring: ScoreTable::default(),
            corrects_spins: false,
            start: Board::default(),
            height: BitBoard::ROWS,
        }
    }

    /// Starts each game on this board, in a field of so many rows. A move must leave no cell above
    /// those, even before its rows clear.
    ///
    /// # Errors
    /// If the board is not 10 wide, or it or the height is out of range.
    pub fn on_field(self, start: Board, height: u32) -> Result<Self, StartError> {
        if start.width() != Width::STANDARD {
            Err(StartError::Width(start.width()))
        } else if !Self::HEIGHTS.contains(&height) {
            Err(StartError::Height(height))
        } else if start.height() > height {
            Err(StartError::TooTall(start.height()))
        } else {
            Ok(Self { start, height, ..self })
        }
    }

    /// Starts the bot, and has it play so many pieces.
    ///
    /// # Errors
    /// If it cannot be started, or the work is cancelled.
    pub fn play(&self, seed: u64, pieces: u64) -> Result<BotGame, RunError> {
        Ok(self.play_timed(seed, pieces)?.0)
    }

    /// As [`Referee::play`], with the time that the bot took to answer, in all.
    ///
    /// # Errors
    /// As there.
    pub fn play_timed(&self, seed: u64, pieces: u64) -> Result<(BotGame, Duration), RunError> {
        let mut session = Session::new(self, &self.bot, format!("seed {seed}"), seed)?;
        let played = session.greet().and_then(|()| {
            (0..pieces).try_for_each(|_| session.play_turn().map(|(mv, _)| session.tell_of(mv)))
        });
        session.finish(played.err())
    }

    fn rules(&self) -> Rules {
        Rules {
            height: self.height,
            steering: self.steering.clone(),
            previews: self.previews,
            hold: self.hold,
            randomizer: self.randomizer,
            scoring: self.scoring,
            corrects_spins: self.corrects_spins,
        }
    }
}
