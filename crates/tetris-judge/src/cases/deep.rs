//! Games for the faults that show only deep in a stack, near its ceiling, or late.

use tetris_geometry::Move;
use tetris_search::Dice;

use super::player::Player;
use super::rule::{MOST_ROWS, Replay, patterns_of_clears};
use super::{TRIES, tall};
use crate::Exercise;

pub(super) const GAMES: usize = 20;
/// It passes the 4,096th move, and the 1,024th line.
const LONGEST_GAME_MOVES: usize = 5000;
/// Enough to reach the ceiling, and to dig back down.
const MOVES_A_CLIMB: usize = 150;
/// These games have dice of their own, so that the others of a seed do not depend on them.
const SERIES: u64 = 2;

/// The shorter games come first.
pub(super) fn games(exercise: Exercise, seed: u64) -> Vec<Vec<Move>> {
    let player = Player::new(exercise);
    let dice = &mut Dice::in_series(seed, SERIES);
    let mut games = vec![
        tall::cleared_beside_a_tower(exercise.rows),
        tall::tower_cleared_away(exercise.rows),
        tall::lid_lifted(exercise.rows),
    ];
    let ceiling = exercise.rows.min(MOST_ROWS);
    for rows in patterns_of_clears(exercise.notation) {
        let mut tries = (0..TRIES).map(|_| player.game_at_the_ceiling(rows, dice));
        games
            .extend(tries.find(|game| Replay::new(game, exercise).ends_by_clearing(rows, ceiling)));
    }
    games.resize_with(GAMES - 1, || player.climbing_game(MOVES_A_CLIMB, dice));
    // On a low field the player runs out of room, and its game ends early.
    let longest = Some(player.long_game(LONGEST_GAME_MOVES, dice))
        .filter(|it| it.len() == LONGEST_GAME_MOVES);
    games.push(longest.unwrap_or_else(|| tall::two_rows_at_a_time(LONGEST_GAME_MOVES, dice)));
    games
}
