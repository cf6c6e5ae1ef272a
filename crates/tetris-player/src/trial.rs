//! Many seeded games by one player.

use tetris_search::{Budget, GaveUp, Meter};

use crate::{Dealer, Field, Player, Randomizer};

/// A piece takes about as long as so many steps of a search.
const STEPS_A_PIECE: usize = 16;
/// Short games are shared out in about so many runs, so that no thread waits for another's lock.
const TASKS: usize = 1 << 12;

/// Games to play. A seed gives every player the same pieces, on any number of threads.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The field that each starts on.
    pub field: Field,
    /// How pieces are drawn.
    pub randomizer: Randomizer,
    /// The number of games.
    pub games: usize,
    /// Game `n` has the pieces of [`Dealer::new`] with this seed and that number.
    pub seed: u64,
    /// A game is stopped after so many pieces. On 20 rows, a good player lasts for millions.
    pub max_pieces: u64,
}

/// How one game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The rows that were cleared.
    pub lines: u64,
    /// The pieces that were placed.
    pub pieces: u64,
    /// Whether a piece had no room, so that the game was not merely stopped.
    pub topped_out: bool,
}

impl Trial {
    /// One game with uniform pieces, of seed 0, to its end.
    pub fn new(field: Field) -> Self {
        Self { field, randomizer: Randomizer::Uniform, games: 1, seed: 0, max_pieces: u64::MAX }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// If the budget stops them, or has no room for so many results.
    pub fn run(&self, player: &Player, budget: &Budget<'_>) -> Result<Vec<Played>, GaveUp> {
        budget.meter().take(self.games.saturating_mul(2 * size_of::<Played>()))?;
        let games_a_task = self.games.div_ceil(TASKS).max(1);
        let firsts = Vec::from_iter((0..self.games).step_by(games_a_task));
        let runs = budget.pool().map(&firsts, |&first| {
            let mut meter = budget.meter();
            meter.check()?;
            let games = first..self.games.min(first + games_a_task);
            games.map(|game| self.play(player, game, &mut meter)).collect::<Result<Vec<_>, _>>()
        });
        Ok(runs.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn play(&self, player: &Player, game: usize, meter: &mut Meter<'_>) -> Result<Played, GaveUp> {
        let mut dealer = Dealer::new(self.randomizer, self.seed, game as u64);
        let mut field = self.field;
        let mut played = Played::default();
        while played.pieces < self.max_pieces {
            meter.spend(STEPS_A_PIECE)?;
            let Some(landed) = player.choose(&field, dealer.deal()).and_then(|mv| field.play(mv))
            else {
                return Ok(Played { topped_out: true, ..played });
            };
            played.lines += u64::from(landed.lines);
            played.pieces += 1;
        }
        Ok(played)
    }
}
