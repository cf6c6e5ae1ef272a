//! `referee`.

use std::ops::RangeInclusive;
use std::time::Duration;

use tetris_engine::{Board, Steering};
use tetris_judge::{BotGame, Program, Totals};

use crate::answer::Answer;
use crate::error::{Result, ensure};
use crate::host::Host;
use crate::job::{Command, Job, perform};
use crate::note::{Note, Remark};
use crate::print::{Format, Look, Print, Printer, game_as_text};
use crate::report::Status;
use crate::request::options::{MovementOptions, PictureOptions, within};

/// Has a bot that speaks the Tetris Bot Protocol play games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Referee {
    /// The bot.
    pub bot: Program,
    /// The pieces in a game.
    pub pieces: u64,
    /// Picks the pieces of the first game. The default is 0.
    pub seed: u64,
    /// How many games, with one seed after another. The default is 1.
    pub games: u64,
    /// The pieces that the bot sees beyond the current one.
    pub previews: u16,
    /// The time that the bot gets before it is asked for each move. The default is none.
    pub think: Duration,
    /// How pieces move.
    pub movement: MovementOptions,
    /// How to draw the games.
    pub picture: PictureOptions,
}

impl Referee {
    /// The default for `pieces`.
    pub const USUAL_PIECES: u64 = 100;
    /// The default for `previews`.
    pub const USUAL_PREVIEWS: u16 = 5;
    /// What `pieces` may be.
    pub const PIECES: RangeInclusive<u64> = 1..=10_000_000;
    /// What `previews` may be.
    pub const PREVIEWS: RangeInclusive<u16> = 1..=1000;

    /// One game of `bot` by the default rules.
    pub fn new(bot: Program) -> Self {
        Self {
            bot,
            pieces: Self::USUAL_PIECES,
            seed: 0,
            games: 1,
            previews: Self::USUAL_PREVIEWS,
            think: Duration::ZERO,
            movement: MovementOptions::default(),
            picture: PictureOptions::default(),
        }
    }

    /// A forfeit is an answer, with [`Status::No`]. Each game's totals are a note.
    ///
    /// # Errors
    /// If the options do not go together, or the bot cannot be started or is cancelled.
    pub fn run(&self, host: Host<'_>) -> Result<Answer> {
        perform(self, Format::Text, host)
    }
}

impl Command for Referee {
    fn look(&self, usual: Format) -> Result<Look> {
        let look = self.picture.look(usual)?;
        ensure(
            self.games == 1 || look.format.holds_many(),
            "this format holds one game; for more, use text, json or fumen",
        )?;
        Ok(look)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let pieces = within("--pieces", self.pieces, Self::PIECES)?;
        let mut referee = tetris_judge::Referee::new(self.bot.clone());
        referee.steering = self.movement.steering(job)?.unwrap_or(referee.steering);
        referee.previews = within("--previews", self.previews, Self::PREVIEWS)?.into();
        referee.think = self.think;

        let mut totals = Totals::default();
        let mut forfeits = 0;
        for seed in (0..self.games).map(|game| self.seed.wrapping_add(game)) {
            let played =
                Played { game: referee.play(seed, pieces)?, steering: referee.steering.clone() };
            let own_totals = played.game.totals;
            let forfeit = played.forfeit()?;
            job.results.put(played)?;
            job.results.flush()?;
            job.notes.info(format_args!("seed {seed}: {own_totals}"));
            if let Some(forfeit) = forfeit {
                job.notes.add(Note::Block(forfeit));
                forfeits += 1;
            }
            totals.add(own_totals);
        }
        if self.games > 1 {
            job.notes.info(format_args!("all {} games: {totals}, forfeits {forfeits}", self.games));
        }
        Ok(if forfeits > 0 { Status::No } else { Status::Done })
    }
}

struct Played {
    game: BotGame,
    steering: Steering,
}

impl Played {
    /// Why the game ended early, with the board at that time.
    fn forfeit(&self) -> Result<Option<Remark>> {
        let Some(reason) = &self.game.forfeit else { return Ok(None) };
        let board = game_as_text(&self.game.moves, &self.steering, false)?;
        let piece = self.game.totals.pieces + 1;
        Ok(Some(Remark::new(format_args!("forfeit at piece {piece}: {reason}\n{board}"))))
    }
}

impl Print for Played {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match printer.look.format {
            Format::Json => printer.json(&self.game),
            // An empty line would be no game.
            Format::Text if self.game.moves.is_empty() => printer.line(&"[]"),
            _ => printer.solution(&Board::default(), &self.steering, &self.game.moves),
        }
    }
}
