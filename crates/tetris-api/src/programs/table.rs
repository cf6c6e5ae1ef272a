//! The rules that `referee` and `duel` share.

use std::time::Duration;

use tetris_engine::Board;
use tetris_judge::{Program, Randomizer, Referee};
use tetris_notation::counted;

use crate::board::hold_in_words;
use crate::error::{Result, refused};
use crate::job::Job;
use crate::request::options::{BoardOptions, MovementOptions, Preset, steering_in_words, within};

const USUAL_PREVIEWS: u16 = 5;
const USUAL_HEIGHT: u32 = *Referee::HEIGHTS.end();
pub(super) const MOST_PIECES: u64 = 10_000_000;

/// The game that a bot plays.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[non_exhaustive]
pub struct TableOptions {
    /// Picks the pieces
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = 0))]
    pub seed: u64,
    /// The pieces that a bot sees beyond the current one
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = USUAL_PREVIEWS))]
    pub previews: u16,
    /// Let a bot think for so many milliseconds before it is asked for each move
    #[cfg_attr(feature = "clap", arg(long, value_name = "MS", default_value_t = 0))]
    pub think: u32,
    /// The rows of the field, 4 to 40. A game ends when its stack leaves no room
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = USUAL_HEIGHT))]
    pub height: u32,
    /// The board that each game starts on.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub board: BoardOptions,
    /// Take hold away
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_hold: bool,
    /// How pieces are drawn
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::randomizers(), default_value = "bag"))]
    pub randomizer: Randomizer,
    /// Play a move whose claimed spin is false, and count the true one
    #[cfg_attr(feature = "clap", arg(long))]
    pub true_spins: bool,
    /// Play by a game's rules; the other flags go before them
    #[cfg_attr(feature = "clap", arg(long, value_name = "GAME", ignore_case = true))]
    pub rules: Option<Preset>,
    /// How pieces move.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: MovementOptions,
}

impl Default for TableOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            previews: USUAL_PREVIEWS,
            think: 0,
            height: USUAL_HEIGHT,
            board: BoardOptions::default(),
            no_hold: false,
            randomizer: Randomizer::Bag,
            true_spins: false,
            rules: None,
            movement: MovementOptions::default(),
        }
    }
}

impl TableOptions {
    /// A referee for `bot`, and the board that it starts on.
    pub(super) fn referee(&self, bot: &Program, job: &mut Job<'_>) -> Result<(Referee, Board)> {
        let mut referee = Referee::new(bot.clone());
        referee.steering = self.movement.steering_under(self.rules, job)?;
        referee.previews = within("--previews", self.previews, 1..=1000)?.into();
        referee.think = Duration::from_millis(self.think.into());
        referee.hold = !self.no_hold;
        referee.randomizer = self.randomizer;
        referee.scoring = self.rules.map_or(referee.scoring, Preset::points);
        referee.corrects_spins = self.true_spins;
        let start = self.board.start(job)?;
        Ok((referee.on_field(start.clone(), self.height).map_err(refused)?, start))
    }
}

/// `aim` says what counts beside survival.
pub(super) fn rules_in_words(referee: &Referee, aim: &str) -> String {
    let steering = steering_in_words(&referee.steering);
    let previews = counted(referee.previews, "preview");
    format!("{steering}, {}, {aim}, {previews}", hold_in_words(referee.hold))
}
