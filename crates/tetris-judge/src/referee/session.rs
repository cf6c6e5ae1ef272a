//! The talk with one bot, through one game.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::Value;
use tetris_geometry::{Move, TSpin};
use tetris_notation::printable;

use super::Referee;
use super::attack::Garbage;
use super::game::{BotGame, Clears, Forfeit, Totals};
use super::protocol::{BotMove, FromBot, ToBot};
use super::table::{Objection, Table, Turn};
use crate::process::{Heard, Running, quoted};
use crate::{Program, RunError};

/// The wait before a bot that has no move yet is asked again.
const PAUSE: Duration = Duration::from_millis(2);
/// A bot that has no move for so long, where its pieces would have no room to appear, has given up.
const LAST_CHANCE: Duration = Duration::from_secs(1);
/// The time that a bot has to leave once it is told to.
const FAREWELL: Duration = Duration::from_millis(500);
/// The characters of a move that a forfeit shows.
const LONGEST_QUOTE: usize = 200;

/// Why a game stops before its last piece.
pub(super) enum Stop {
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

pub(super) struct Session<'a> {
    referee: &'a Referee,
    program: &'a Program,
    bot: Running,
    table: Table,
    game: BotGame,
    time_taken: Duration,
}

impl<'a> Session<'a> {
    /// Starts a bot, which its listener knows as `name`.
    pub(super) fn new(
        referee: &'a Referee,
        program: &'a Program,
        name: String,
        seed: u64,
    ) -> Result<Self, RunError> {
        Ok(Self {
            referee,
            program,
            bot: program.start_as(name)?,
            table: Table::new(referee.rules(), referee.start.clone(), seed),
            game: BotGame { seed, ..BotGame::default() },
            time_taken: Duration::ZERO,
        })
    }

    /// Agrees on the rules, and gives the bot its board.
    pub(super) fn greet(&mut self) -> Result<(), Stop> {
        self.expect("info", self.program.deadline(), |it| {
            matches!(it, FromBot::Info).then_some(())
        })?;
        self.send(&ToBot::Rules { randomizer: self.table.randomizer().name() });
        self.expect("ready", self.program.deadline(), |it| {
            matches!(it, FromBot::Ready).then_some(())
        })?;
        self.send(&self.table.start_message());
        Ok(())
    }

    /// Has the bot play a piece. It must then be told of that, or of its garbage.
    pub(super) fn play_turn(&mut self) -> Result<(BotMove, Turn), Stop> {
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
        Ok((mv, turn))
    }

    /// Lets the rows that wait rise after the bot's move, and brings it up to date.
    pub(super) fn raise(&mut self, garbage: &mut Garbage, mv: BotMove) -> Result<(), Stop> {
        let risen_before = self.game.garbage.len();
        while let Some(rise) = garbage.rise(self.game.moves.len()) {
            self.game.garbage.push(rise);
            if !self.table.raise(rise) {
                return Err(Stop::ToppedOut);
            }
        }
        if self.game.garbage.len() == risen_before {
            self.tell_of(mv);
        } else {
            self.deal_and_restart();
        }
        Ok(())
    }

    /// Sends the bot away. Returns its game, and the time that it took to answer.
    pub(super) fn finish(mut self, stop: Option<Stop>) -> Result<(BotGame, Duration), RunError> {
        match stop {
            None => {}
            Some(Stop::ToppedOut) => self.game.topped_out = true,
            Some(Stop::Forfeit(forfeit)) => self.game.forfeit = Some(forfeit),
            Some(Stop::Run(error)) => return Err(error),
        }
        self.game.height = self.table.board.height();
        // Its input stays open meanwhile, since some bots fail at the end of it.
        self.send(&ToBot::Stop);
        self.send(&ToBot::Quit);
        self.bot.wait(Instant::now() + FAREWELL)?;
        // This waits until the listener has had the last of its standard error.
        self.bot.last_errors();
        Ok((self.game, self.time_taken))
    }

    /// A bot that is asked too early may have no move yet.
    fn ask_for_moves(&mut self) -> Result<Vec<Value>, Stop> {
        let asked = Instant::now();
        let deadline = self.program.deadline();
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
                return Err(Forfeit::NoMove(self.program.time_limit).into());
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
                Err(objection) => first_objection.get_or_insert((objection, written)),
            };
        }
        let Some((objection, written)) = first_objection else { return Err(Stop::ToppedOut) };
        let sent = String::from_iter(written.to_string().chars().take(LONGEST_QUOTE));
        let with_move = |fault| format!("{fault}; the bot sent {}", printable(&sent));
        Err(match objection {
            Objection::TooHigh => Stop::ToppedOut,
            Objection::FalseSpin(fault) => Forfeit::FalseSpin(with_move(fault)).into(),
            Objection::Illegal(fault) => Forfeit::IllegalMove(with_move(fault)).into(),
        })
    }

    fn record(&mut self, &Turn { landing, spin, points, attack }: &Turn) {
        let mv = landing.mv();
        self.game.moves.push(Move { turns: mv.piece.least_turns(mv.turns), ..mv });
        self.game.totals.add(Totals {
            pieces: 1,
            lines: landing.lines().into(),
            full_spins: (spin == TSpin::Full).into(),
            mini_spins: (spin == TSpin::Mini).into(),
            perfect_clears: self.table.board.is_empty().into(),
            score: points.into(),
            attack: attack.into(),
            clears: Clears::of(landing.lines(), spin),
        });
    }

    /// Deals, and brings the bot up to date. Without hold it starts anew, to learn what it "holds".
    pub(super) fn tell_of(&mut self, mv: BotMove) {
        if !self.referee.hold {
            return self.deal_and_restart();
        }
        self.send(&ToBot::Play { mv });
        for piece in self.table.deal() {
            self.send(&ToBot::NewPiece { piece });
        }
    }

    /// The protocol has no other way to tell of a change that is no move.
    fn deal_and_restart(&mut self) {
        self.table.deal();
        self.send(&ToBot::Stop);
        self.send(&self.table.start_message());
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
                    return Err(Forfeit::Silent(name, self.program.time_limit).into());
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
