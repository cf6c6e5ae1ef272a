//! A seeded game of seven-piece bags, played by a bot that speaks the Tetris Bot Protocol.

mod protocol;
mod table;

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use tetris_engine::{Landing, Steering};
use tetris_geometry::{Move, MoveList, TSpin};
use thiserror::Error;

use self::protocol::{BotMove, FromBot, ToBot};
use self::table::Table;
use crate::judge::last_words;
use crate::process::{Heard, Running, quoted};
use crate::{Program, RunError};

/// The wait before a bot that has no move yet is asked again.
const PAUSE: Duration = Duration::from_millis(2);
/// The time that a bot has to leave once it is told to.
const FAREWELL: Duration = Duration::from_millis(500);

/// A bot, and the rules that it plays by. It may always hold, and the field has 40 rows.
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
}

/// Why a bot's game ended early.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit {
    /// None of its moves can be played. This is what is wrong with the first.
    #[error("no suggested move can be played: {0}")]
    IllegalMove(String),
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
}

impl Totals {
    /// Adds another game's.
    pub fn add(&mut self, other: Self) {
        self.pieces += other.pieces;
        self.lines += other.lines;
        self.full_spins += other.full_spins;
        self.mini_spins += other.mini_spins;
        self.perfect_clears += other.perfect_clears;
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pieces, lines, full_spins, mini_spins, perfect_clears } = self;
        write!(
            f,
            "pieces {pieces}, lines {lines}, full T-spins {full_spins}, minis {mini_spins}, perfect clears {perfect_clears}"
        )
    }
}

/// One game of a bot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BotGame {
    /// The moves, which replay under the same steering.
    #[serde(serialize_with = "as_list")]
    pub moves: Vec<Move>,
    /// What they came to.
    #[serde(flatten)]
    pub totals: Totals,
    /// The height of the stack at the end.
    pub height: u32,
    /// The seed of the pieces.
    pub seed: u64,
    /// Why it ended early.
    #[serde(rename = "reason", serialize_with = "as_text")]
    pub forfeit: Option<Forfeit>,
}

fn as_list<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    MoveList(moves).serialize(serializer)
}

fn as_text<S: Serializer>(forfeit: &Option<Forfeit>, serializer: S) -> Result<S::Ok, S::Error> {
    forfeit.as_ref().map(Forfeit::to_string).serialize(serializer)
}

/// Why a game stops before its last piece.
enum Stop {
    Forfeit(Forfeit),
    Run(RunError),
}

impl From<RunError> for Stop {
    fn from(error: RunError) -> Self {
        Self::Run(error)
    }
}

impl From<Forfeit> for Stop {
    fn from(forfeit: Forfeit) -> Self {
        Self::Forfeit(forfeit)
    }
}

impl Referee {
    /// A referee with the usual rules, that asks for each move at once.
    pub fn new(bot: Program) -> Self {
        Self { bot, steering: Steering::SRS, previews: 5, think: Duration::ZERO }
    }

    /// Starts the bot, and has it play so many pieces.
    ///
    /// # Errors
    /// If it cannot be started, or the work is cancelled.
    pub fn play(&self, seed: u64, pieces: u64) -> Result<BotGame, RunError> {
        let mut session = Session {
            referee: self,
            bot: self.bot.start(None)?,
            table: Table::new(seed, self.previews, self.steering.clone()),
            game: BotGame { seed, ..BotGame::default() },
        };
        match session.play(pieces) {
            Ok(()) => {}
            Err(Stop::Forfeit(forfeit)) => session.game.forfeit = Some(forfeit),
            Err(Stop::Run(error)) => return Err(error),
        }
        // Its input stays open meanwhile, since some bots fail at the end of it.
        session.send(&ToBot::Stop);
        session.send(&ToBot::Quit);
        session.bot.wait(Instant::now() + FAREWELL)?;
        Ok(session.game)
    }
}

struct Session<'a> {
    referee: &'a Referee,
    bot: Running,
    table: Table,
    game: BotGame,
}

impl Session<'_> {
    fn play(&mut self, pieces: u64) -> Result<(), Stop> {
        self.expect("info", self.referee.bot.deadline(), |it| {
            matches!(it, FromBot::Info).then_some(())
        })?;
        self.send(&ToBot::Rules { randomizer: "seven_bag" });
        self.expect("ready", self.referee.bot.deadline(), |it| {
            matches!(it, FromBot::Ready).then_some(())
        })?;
        self.send(&self.table.start_message());
        for _ in 0..pieces {
            let suggested = self.ask_for_moves()?;
            let (mv, landing) = self.first_legal(&suggested)?;
            self.record(&landing, mv.spin);
            self.send(&ToBot::Play { mv });
            for piece in self.table.deal() {
                self.send(&ToBot::NewPiece { piece });
            }
        }
        Ok(())
    }

    /// A bot that is asked too early may have no move yet.
    fn ask_for_moves(&mut self) -> Result<Vec<Value>, Stop> {
        self.bot.let_run(Instant::now() + self.referee.think)?;
        let deadline = self.referee.bot.deadline();
        let no_move = Forfeit::NoMove(self.referee.bot.time_limit);
        let mut has_answered = false;
        loop {
            self.send(&ToBot::Suggest);
            let moves_of = |message| {
                if let FromBot::Suggestion { moves } = message { Some(moves) } else { None }
            };
            match self.expect("suggestion", deadline, moves_of) {
                Ok(moves) if moves.is_empty() => has_answered = true,
                Err(Stop::Forfeit(Forfeit::Silent(..))) if has_answered => {
                    return Err(no_move.into());
                }
                result => return result,
            }
            self.bot.let_run(Instant::now() + PAUSE)?;
        }
    }

    fn first_legal(&mut self, suggested: &[Value]) -> Result<(BotMove, Landing), Forfeit> {
        let mut first_fault = None;
        for written in suggested {
            let mv = BotMove::deserialize(written)
                .map_err(|error| format!("it is malformed: {}", quoted(&error.to_string())));
            match mv.and_then(|mv| Ok((mv, self.table.play(mv)?))) {
                Ok(played) => return Ok(played),
                Err(fault) => first_fault.get_or_insert(fault),
            };
        }
        Err(Forfeit::IllegalMove(first_fault.unwrap_or_default()))
    }

    fn record(&mut self, landing: &Landing, spin: TSpin) {
        let mv = landing.mv();
        self.game.moves.push(Move { turns: mv.piece.least_turns(mv.turns), ..mv });
        self.game.height = self.table.board.height();
        self.game.totals.add(Totals {
            pieces: 1,
            lines: landing.lines().into(),
            full_spins: (spin == TSpin::Full).into(),
            mini_spins: (spin == TSpin::Mini).into(),
            perfect_clears: self.table.board.is_empty().into(),
        });
    }

    fn send(&self, message: &ToBot) {
        self.bot.send(serde_json::to_string(message).unwrap_or_default() + "\n");
    }

    /// Waits for a message that `wanted` takes. Others are ignored, as the protocol asks.
    fn expect<T>(
        &mut self,
        name: &'static str,
        deadline: Instant,
        wanted: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, Stop> {
        loop {
            let line = match self.bot.hear(deadline)? {
                Heard::Line(line) if line.trim().is_empty() => continue,
                Heard::Line(line) => line,
                Heard::LongLine => {
                    return Err(Forfeit::Unreadable("a line of more than 1 MiB".to_owned()).into());
                }
                Heard::TimeUp => {
                    return Err(Forfeit::Silent(name, self.referee.bot.time_limit).into());
                }
                Heard::End => return Err(Forfeit::Ended(self.bot.last_errors()).into()),
            };
            match serde_json::from_str(&line).map_err(|_| Forfeit::Unreadable(quoted(&line)))? {
                FromBot::Error { reason } => return Err(Forfeit::Refused(quoted(&reason)).into()),
                message => {
                    if let Some(found) = wanted(message) {
                        return Ok(found);
                    }
                }
            }
        }
    }
}
