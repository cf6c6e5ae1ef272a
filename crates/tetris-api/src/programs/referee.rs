//! `referee`.

use std::ops::RangeInclusive;
use std::time::Duration;

use tetris_engine::{Board, Steering};
use tetris_judge::{BotGame, Program, Randomizer};
use tetris_render::Style;

use super::summary::Summary;
use crate::answer::Answer;
use crate::error::{Result, ensure, refused};
use crate::host::Host;
use crate::job::{Command, Job, perform};
use crate::note::{Note, Remark};
use crate::notice::counted;
use crate::print::{Format, Look, Play, Print, Printer, game_as_text};
use crate::report::{Ruled, Status};
use crate::request::options::{
    BoardOptions, MovementOptions, PictureOptions, steering_in_words, within,
};
use crate::request::{Scoring, points_in_words};
use crate::work::stated::hold_in_words;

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
    /// The rows of the field. A game ends when its stack leaves no room.
    pub height: u32,
    /// The board that each game starts on.
    pub board: BoardOptions,
    /// Takes hold away.
    pub no_hold: bool,
    /// How pieces are drawn. The default is from bags.
    pub randomizer: Randomizer,
    /// Whose points to give. The default is Jstris's.
    pub scoring: Option<Scoring>,
    /// Plays a move whose claimed spin is false, and counts the true one.
    pub true_spins: bool,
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
    /// What `height` may be. The default is the most.
    pub const HEIGHTS: RangeInclusive<u32> = tetris_judge::Referee::HEIGHTS;

    /// One game of `bot` by the default rules.
    pub fn new(bot: Program) -> Self {
        Self {
            bot,
            pieces: Self::USUAL_PIECES,
            seed: 0,
            games: 1,
            previews: Self::USUAL_PREVIEWS,
            think: Duration::ZERO,
            height: *Self::HEIGHTS.end(),
            board: BoardOptions::default(),
            no_hold: false,
            randomizer: Randomizer::Bag,
            scoring: None,
            true_spins: false,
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
        referee.hold = !self.no_hold;
        referee.randomizer = self.randomizer;
        referee.scoring = self.scoring.map_or(referee.scoring, Into::into);
        referee.corrects_spins = self.true_spins;
        let start = self.board.start(job)?;
        let referee = referee.on_field(start.clone(), self.height).map_err(refused)?;

        let rules = format!(
            "{}, {}, {}, {}",
            steering_in_words(&referee.steering),
            hold_in_words(referee.hold),
            points_in_words(referee.scoring),
            counted(referee.previews, "preview"),
        );
        job.name_rules(&rules);

        let mut summary = Summary::default();
        for seed in (0..self.games).map(|game| self.seed.wrapping_add(game)) {
            let (game, time) = referee.play_timed(seed, pieces)?;
            summary.add(&game, time);
            let ending = if game.topped_out { ", topped out" } else { "" };
            let note = format!("seed {seed}: {}{ending}", game.totals);
            let played = Played {
                game,
                start: start.clone(),
                steering: referee.steering.clone(),
                rules: rules.clone(),
            };
            let forfeit = played.forfeit()?;
            job.results.put(played)?;
            job.results.flush()?;
            job.notes.info(note);
            forfeit.into_iter().for_each(|why| job.notes.add(Note::Block(why)));
        }
        summary.lines().into_iter().for_each(|line| job.notes.info(line));
        Ok(if summary.forfeits > 0 { Status::No } else { Status::Done })
    }
}

struct Played {
    game: BotGame,
    start: Board,
    steering: Steering,
    rules: String,
}

impl Played {
    /// Why the bot forfeited, with the board at that time.
    fn forfeit(&self) -> Result<Option<Remark>> {
        let Self { game, start, steering, .. } = self;
        let Some(reason) = &game.forfeit else { return Ok(None) };
        let play =
            Play { start: start.clone(), steering: steering.clone(), moves: game.moves.clone() };
        let board = game_as_text(play, &Style::default())?;
        let piece = game.totals.pieces + 1;
        let is_about_a_spin = reason.to_string().contains("with the spin");
        let hint = if is_about_a_spin { "; --true-spins plays such a move" } else { "" };
        Ok(Some(Remark::new(format_args!("forfeit at piece {piece}: {reason}{hint}\n{board}"))))
    }
}

impl Print for Played {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match printer.look.format {
            Format::Json => printer.json(&Ruled::new(&self.game, &self.rules)),
            // An empty line would be no game.
            Format::Text if self.game.moves.is_empty() => printer.line(&"[]"),
            _ => printer.solution(&self.start, &self.steering, &self.game.moves),
        }
    }
}
