//! What the games of a duel come to, and whether that says which bot is better.

use std::fmt::{self, Display};

use serde::Serialize;
use tetris_judge::{Duel, Totals};
use tetris_notation::counted;

use super::summary::{Summary, attack_a_piece, ms_a_move};
use crate::report::{Report, Status};

/// The normal distribution has 95% within so many standard deviations.
const DEVIATIONS: f64 = 1.959_964;

#[derive(Default)]
pub(super) struct Standing {
    wins: [u64; 2],
    draws: u64,
    bots: [Summary; 2],
}

#[derive(Serialize)]
struct Json<'a> {
    wins: [u64; 2],
    draws: u64,
    interval: [f64; 2],
    bots: [BotJson<'a>; 2],
}

#[derive(Serialize)]
struct BotJson<'a> {
    #[serde(flatten)]
    totals: &'a Totals,
    attack_a_piece: f64,
    ms_a_move: f64,
    forfeits: u64,
}

impl Standing {
    pub(super) fn add(&mut self, duel: &Duel) {
        match duel.winner {
            Some(bot) => self.wins[bot] += 1,
            None => self.draws += 1,
        }
        for (bot, summary) in self.bots.iter_mut().enumerate() {
            summary.add(&duel.games[bot], duel.times[bot]);
        }
    }

    /// Wilson's interval, at 95%, for the first bot's share of the wins.
    fn interval(&self) -> [f64; 2] {
        let [won, lost] = self.wins.map(|wins| wins as f64);
        if won + lost == 0.0 {
            return [0.0, 1.0];
        }
        let square = DEVIATIONS * DEVIATIONS;
        let reach = DEVIATIONS * (won * lost / (won + lost) + square / 4.0).sqrt();
        [-reach, reach]
            .map(|it| ((won + square / 2.0 + it) / (won + lost + square)).clamp(0.0, 1.0))
    }
}

impl Serialize for Standing {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let bots = self.bots.each_ref().map(|Summary { totals, time, forfeits, .. }| BotJson {
            totals,
            attack_a_piece: attack_a_piece(totals),
            ms_a_move: ms_a_move(*time, totals),
            forfeits: *forfeits,
        });
        Json { wins: self.wins, draws: self.draws, interval: self.interval(), bots }.serialize(out)
    }
}

impl Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = Duel::NAMES;
        for (name, summary) in Duel::NAMES.iter().zip(&self.bots) {
            writeln!(f, "{name}: {}", summary.style())?;
        }
        let [won, lost] = self.wins;
        writeln!(f, "{a} won {won} and {b} {lost}, with {}", counted(self.draws as usize, "draw"))?;
        let [low, high] = self.interval().map(|share| 100.0 * share);
        write!(f, "{a}'s share of the wins is {low:.1}% to {high:.1}%, at 95% confidence: ")?;
        match () {
            () if low > 50.0 => write!(f, "{a} is better"),
            () if high < 50.0 => write!(f, "{b} is better"),
            () if self.draws > won + lost => {
                f.write_str("that settles nothing; try more --pieces, or a lower --height")
            }
            () => f.write_str("that settles nothing; try more --games"),
        }
    }
}

impl Report for Standing {
    fn status(&self) -> Status {
        if self.bots.iter().any(|bot| bot.forfeits > 0) { Status::No } else { Status::Done }
    }
}
