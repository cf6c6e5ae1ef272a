//! A seeded game, played by a bot that speaks the Tetris Bot Protocol.

mod game;
mod protocol;
mod table;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;
use tetris_engine::{BitBoard, Board, ScoreTable, Steering};
use tetris_geometry::{Move, TSpin, Width};
use tetris_player::Randomizer;
use thiserror::Error;

pub use self::game::{BotGame, Forfeit, Totals};
use self::protocol::{BotMove, FromBot, ToBot};
use self::table::{Objection, Rules, Table, Turn};
use crate::process::{Heard, Running, quoted};
use crate::{Program, RunError};

/// The wait before a bot that has no move yet is asked again.
const PAUSE: Duration = Duration::from_millis(2);
/// A bot that has no move for so long, where its pieces would have no room to appear, has given up.
const LAST_CHANCE: Duration = Duration::from_secs(1);
/// The time that a bot has to leave once it is told to.
const FAREWELL: Duration = Duration::from_millis(500);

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

/// Why a game stops before its last piece.
enum Stop {
    ToppedOut,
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
        let mut session = Session {
            referee: self,
            bot: self.bot.start(None)?,
            table: Table::new(self.rules(), self.start.clone(), seed),
            game: BotGame { seed, height: self.start.height(), ..BotGame::default() },
            time_taken: Duration::ZERO,
        };
        match session.play(pieces) {
            Ok(()) => {}
            Err(Stop::ToppedOut) => session.game.topped_out = true,
            Err(Stop::Forfeit(forfeit)) => session.game.forfeit = Some(forfeit),
            Err(Stop::Run(error)) => return Err(error),
        }
        // Its input stays open meanwhile, since some bots fail at the end of it.
        session.send(&ToBot::Stop);
        session.send(&ToBot::Quit);
        session.bot.wait(Instant::now() + FAREWELL)?;
        Ok((session.game, session.time_taken))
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

struct Session<'a> {
    referee: &'a Referee,
    bot: Running,
    table: Table,
    game: BotGame,
    time_taken: Duration,
}

impl Session<'_> {
    fn play(&mut self, pieces: u64) -> Result<(), Stop> {
        self.expect("info", self.referee.bot.deadline(), |it| {
            matches!(it, FromBot::Info).then_some(())
        })?;
        self.send(&ToBot::Rules { randomizer: self.table.randomizer().name() });
        self.expect("ready", self.referee.bot.deadline(), |it| {
            matches!(it, FromBot::Ready).then_some(())
        })?;
        self.send(&self.table.start_message());
        for _ in 0..pieces {
            if !self.table.has_room() {
                return Err(Stop::ToppedOut);
            }
            self.bot.let_run(Instant::now() + self.referee.think)?;
            let asked = Instant::now();
            let suggested = self.ask_for_moves()?;
            let time_taken = asked.elapsed();
            let (mv, turn) = self.first_legal(&suggested)?;
            self.time_taken += time_taken;
            self.record(&turn);
            self.tell_of(mv);
        }
        Ok(())
    }

    /// A bot that is asked too early may have no move yet.
    fn ask_for_moves(&mut self) -> Result<Vec<Value>, Stop> {
        let asked = Instant::now();
        let deadline = self.referee.bot.deadline();
        let mut has_answered = false;
        loop {
            self.send(&ToBot::Suggest);
            let moves_of = |message| {
                if let FromBot::Suggestion { moves } = message { Some(moves) } else { None }
            };
            let is_out_of_time = match self.expect("suggestion", deadline, moves_of) {
                Ok(moves) if moves.is_empty() => false,
                Err(Stop::Forfeit(Forfeit::Silent(..))) if has_answered => true,
                result => return result,
            };
            if (is_out_of_time || asked.elapsed() > LAST_CHANCE) && self.table.reaches_spawn() {
                return Err(Stop::ToppedOut);
            }
            if is_out_of_time {
                return Err(Forfeit::NoMove(self.referee.bot.time_limit).into());
            }
            has_answered = true;
            self.bot.let_run(Instant::now() + PAUSE)?;
        }
    }

    /// A bot does not know the field's height, so a move that is only too high is no forfeit.
    fn first_legal(&mut self, suggested: &[Value]) -> Result<(BotMove, Turn), Stop> {
        let mut first_objection = None;
        for written in suggested {
            let mv = BotMove::deserialize(written).map_err(|error| {
                Objection::Illegal(format!("it is malformed: {}", quoted(&error.to_string())))
            });
            match mv.and_then(|mv| Ok((mv, self.table.play(mv)?))) {
                Ok(played) => return Ok(played),
                Err(objection) => first_objection.get_or_insert(objection),
            };
        }
        Err(match first_objection {
            Some(Objection::Illegal(fault)) => Forfeit::IllegalMove(fault).into(),
            _ => Stop::ToppedOut,
        })
    }

    fn record(&mut self, &Turn { landing, spin, points }: &Turn) {
        let mv = landing.mv();
        self.game.moves.push(Move { turns: mv.piece.least_turns(mv.turns), ..mv });
        self.game.height = self.table.board.height();
        self.game.totals.add(Totals {
            pieces: 1,
            lines: landing.lines().into(),
            full_spins: (spin == TSpin::Full).into(),
            mini_spins: (spin == TSpin::Mini).into(),
            perfect_clears: self.table.board.is_empty().into(),
            score: points.into(),
        });
    }

    /// Deals, and brings the bot up to date. Without hold it starts anew, to learn what it "holds".
    fn tell_of(&mut self, mv: BotMove) {
        let dealt = self.table.deal();
        if self.referee.hold {
            self.send(&ToBot::Play { mv });
            dealt.into_iter().for_each(|piece| self.send(&ToBot::NewPiece { piece }));
        } else {
            self.send(&ToBot::Stop);
            self.send(&self.table.start_message());
        }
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
