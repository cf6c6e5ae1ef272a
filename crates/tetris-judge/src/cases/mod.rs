//! Test cases that tell a right engine from a wrong one.
//!
//! A wrong drop shows only if it changes the answer, and random games hardly ever clear a row. So
//! a [`player`] that clears well proposes games, and one is kept if it shows a [`rule`] that the
//! cases so far have not. Once every rule is shown, a new round begins.

mod deep;
mod player;
mod probes;
mod rule;
mod skyline;
mod tall;

use tetris_geometry::Move;
use tetris_search::Dice;

use self::player::Player;
use self::rule::Rule;
use crate::{Case, Exercise};

/// The games to propose for one rule. Few rows or a fixed notation put some rules out of reach.
const TRIES: usize = 400;
/// Each run of so many cases has one long game, and the tall ones.
const CASES_A_RUN: usize = 100;
const LONG_GAME_MOVES: usize = 1000;

impl Exercise {
    /// So many cases are enough for every fault that we know of.
    pub const USUAL_CASES: u32 = (CASES_A_RUN + deep::GAMES) as u32;

    /// Cases without end. A seed gives the same ones in every release. The first hundred are mostly
    /// short, and the next twenty go deep into a stack, up to its ceiling, or on for long.
    pub fn cases(&self, seed: u64) -> impl Iterator<Item = Case> + use<> {
        let rows = self.rows.clamp(*Self::ROWS.start(), *Self::ROWS.end());
        let exercise = Self { rows, ..*self };
        let player = Player::new(exercise);
        let rules = Rule::all(exercise, player.orientations());
        let mut writer =
            Writer { exercise, player, dice: Dice::new(seed), rules, unshown: Vec::new() };
        let mut deep_games = None;
        let game = move |index: usize| match index.checked_sub(CASES_A_RUN) {
            None => writer.game(index),
            Some(deep::GAMES..) => writer.game(index - deep::GAMES),
            Some(nth) => deep_games.get_or_insert_with(|| deep::games(exercise, seed))[nth].clone(),
        };
        (0..).map(game).filter_map(move |moves| exercise.case(moves))
    }
}

struct Writer {
    exercise: Exercise,
    player: Player,
    dice: Dice,
    /// All rules, less those that proved out of reach.
    rules: Vec<Rule>,
    unshown: Vec<Rule>,
}

impl Writer {
    /// Short games come first, since they make the best report of a fault.
    fn game(&mut self, index: usize) -> Vec<Move> {
        match index % CASES_A_RUN {
            16 => tall::cleared_on_top(self.exercise.rows),
            17 => tall::cleared_from_the_floor(self.exercise.rows),
            19 => self.player.long_game(LONG_GAME_MOVES, &mut self.dice),
            _ => self.short_game(),
        }
    }

    fn short_game(&mut self) -> Vec<Move> {
        loop {
            if self.unshown.is_empty() {
                self.unshown = self.rules.clone();
            }
            let wanted = self.dice.draw(&mut self.unshown);
            for _ in 0..TRIES {
                let game = self.player.game_for(wanted, &mut self.dice);
                let replay = rule::Replay::new(&game, self.exercise);
                if replay.shows(wanted) {
                    self.unshown.retain(|&rule| !replay.shows(rule));
                    return game;
                }
            }
            self.rules.retain(|&rule| rule != wanted);
        }
    }
}
