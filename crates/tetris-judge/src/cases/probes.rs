//! Games that find the limits which a program has put on its input.

use tetris_search::Dice;

use super::player::Player;
use super::tall;
use crate::{Case, Exercise};

/// Its text is longer than the buffers that people choose, and still fits in an argument.
const VERY_LONG_GAME_MOVES: usize = 10_000;

impl Exercise {
    /// Games that use all the rows, and one of 10,000 moves. They catch a program that keeps a
    /// lower field, or reads only the start of its input.
    pub fn probes(&self, seed: u64) -> Vec<Case> {
        let rows = self.rows.clamp(*Self::ROWS.start(), *Self::ROWS.end());
        let player = Player::new(Self { rows, ..*self });
        let mut dice = Dice::in_series(seed, 1);
        // It ends in a heap, so that its start alone gives another height, as well as fewer lines.
        let mut long_game = tall::two_rows_at_a_time(VERY_LONG_GAME_MOVES, &mut dice);
        long_game.extend(tall::heaped(rows, player.orientations(), &mut dice));
        let games = [
            tall::cleared_on_top(rows),
            tall::cleared_from_the_floor(rows),
            tall::heaped(rows, player.orientations(), &mut dice),
            long_game,
        ];
        games.into_iter().filter_map(|moves| self.case(moves)).collect()
    }
}
