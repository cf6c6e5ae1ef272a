//! Two bots with the same pieces, who move in turn and send each other rows.

use std::time::Duration;

use super::attack::Garbage;
use super::session::{Session, Stop};
use super::{BotGame, Referee};
use crate::{Program, RunError};

/// One game between two bots. Bot 0 is the referee's own, and bot 1 its rival.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Duel {
    /// The bot that moved first.
    pub starter: usize,
    /// The bot that neither topped out nor forfeited, unless both lasted.
    pub winner: Option<usize>,
    /// Each bot's side of it.
    pub games: [BotGame; 2],
    /// The time that each took to answer, in all.
    pub times: [Duration; 2],
}

impl Duel {
    /// What the bots are called.
    pub const NAMES: [&str; 2] = ["A", "B"];
}

impl Referee {
    /// Has the bot play a rival, until one loses or both have played so many pieces.
    ///
    /// # Errors
    /// If either cannot be started, or the work is cancelled.
    pub fn duel(
        &self,
        rival: &Program,
        rival_starts: bool,
        seed: u64,
        pieces: u64,
    ) -> Result<Duel, RunError> {
        let starter = usize::from(rival_starts);
        let session = |bot: usize, program| {
            let name =
                format!("bot {}, seed {seed}, {} first", Duel::NAMES[bot], Duel::NAMES[starter]);
            Session::new(self, program, name, seed)
        };
        // The system may favour the process that starts first, so that changes sides too.
        let programs = [&self.bot, rival];
        let mut sessions =
            [session(starter, programs[starter])?, session(1 - starter, programs[1 - starter])?];
        sessions.rotate_left(starter);
        let loss = play(&mut sessions, [starter, 1 - starter], seed, pieces).err();
        let winner = loss.as_ref().map(|(loser, _)| 1 - loser);

        let mut stops = [None, None];
        if let Some((loser, stop)) = loss {
            stops[loser] = Some(stop);
        }
        let [own, other] = sessions;
        let (own_game, own_time) = own.finish(stops[0].take())?;
        let (other_game, other_time) = other.finish(stops[1].take())?;
        Ok(Duel { starter, winner, games: [own_game, other_game], times: [own_time, other_time] })
    }
}

/// The error has the bot that could not go on.
fn play(
    sessions: &mut [Session<'_>; 2],
    order: [usize; 2],
    seed: u64,
    pieces: u64,
) -> Result<(), (usize, Stop)> {
    for bot in order {
        sessions[bot].greet().map_err(|stop| (bot, stop))?;
    }
    let mut garbage = [Garbage::new(seed), Garbage::new(seed)];
    for bot in (0..pieces).flat_map(|_| order) {
        let (mv, turn) = sessions[bot].play_turn().map_err(|stop| (bot, stop))?;
        let sent = garbage[bot].cancel(turn.attack);
        garbage[1 - bot].receive(sent);
        if turn.landing.lines() > 0 {
            sessions[bot].tell_of(mv);
        } else {
            sessions[bot].raise(&mut garbage[bot], mv).map_err(|stop| (bot, stop))?;
        }
    }
    Ok(())
}
