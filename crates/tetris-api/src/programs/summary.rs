//! What a bot's games come to together.

use std::fmt::{self, Display};
use std::time::Duration;

use tetris_judge::{BotGame, Totals};

/// A figure that each game has. It displays as its mean, and the standard error of that.
#[derive(Default)]
struct Figure {
    games: f64,
    mean: f64,
    /// The sum of the squares of the differences from the mean.
    spread: f64,
}

impl Figure {
    fn add(&mut self, value: f64) {
        self.games += 1.0;
        let difference = value - self.mean;
        self.mean += difference / self.games;
        self.spread += difference * (value - self.mean);
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let error = (self.spread / (self.games - 1.0) / self.games).sqrt();
        write!(f, "{:.1} ± {error:.1}", self.mean)
    }
}

#[derive(Default)]
pub(super) struct Summary {
    games: u64,
    pub(super) totals: Totals,
    pub(super) forfeits: u64,
    topped_out: u64,
    lines: Figure,
    score: Figure,
    spins: Figure,
    pub(super) time: Duration,
}

impl Summary {
    pub(super) fn add(&mut self, game: &BotGame, time: Duration) {
        self.games += 1;
        self.totals.add(game.totals);
        self.forfeits += u64::from(game.forfeit.is_some());
        self.topped_out += u64::from(game.topped_out);
        self.lines.add(game.totals.lines as f64);
        self.score.add(game.totals.score as f64);
        self.spins.add((game.totals.full_spins + game.totals.mini_spins) as f64);
        self.time += time;
    }

    /// The totals, the means, and the style of play. One game has no error, and gives only the last.
    pub(super) fn lines(&self) -> Vec<String> {
        let Self { games, totals, forfeits, topped_out, lines, score, spins, .. } = self;
        if *games < 2 {
            return vec![self.style()];
        }
        vec![
            format!("all {games} games: {totals}, topped out {topped_out}, forfeits {forfeits}"),
            format!("mean: lines {lines}, score {score}, T-spins {spins}"),
            self.style(),
        ]
    }

    /// The attack, the time, and the kinds of clears.
    pub(super) fn style(&self) -> String {
        let Self { totals, time, .. } = self;
        let kinds = totals.clears.iter().chain([("perfect", totals.perfect_clears)]);
        let made = kinds.filter(|&(_, count)| count > 0);
        let made = Vec::from_iter(made.map(|(name, count)| format!("{name} {count}")));
        let clears = if made.is_empty() { "none".to_owned() } else { made.join(", ") };
        let attack = attack_a_piece(totals);
        let time = ms_a_move(*time, totals);
        format!("attack {attack:.3} a piece, {time:.2} ms a move; clears: {clears}")
    }
}

pub(super) fn attack_a_piece(totals: &Totals) -> f64 {
    totals.attack as f64 / totals.pieces.max(1) as f64
}

pub(super) fn ms_a_move(time: Duration, totals: &Totals) -> f64 {
    1000.0 * time.as_secs_f64() / totals.pieces.max(1) as f64
}
