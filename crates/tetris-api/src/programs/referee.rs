//! `referee`.

use std::time::Duration;

use tetris_engine::{Board, Steering};
use tetris_judge::{BotGame, Program, Randomizer};
use tetris_render::Style;

use super::summary::Summary;
use crate::answer::Answer;
use crate::board::hold_in_words;
use crate::error::{Result, ensure, refused};
use crate::host::Host;
use crate::job::{Command, Job, perform};
use crate::note::{Level, Note};
use crate::print::{Format, Look, Play, Print, Printer, game_as_text};
use crate::report::{Ruled, Status};
use crate::request::options::{
    BoardOptions, ColourOptions, MovementOptions, PictureOptions, steering_in_words, within,
};
use crate::request::{Scoring, points_in_words};
use tetris_notation::counted;

const USUAL_PIECES: u64 = 100;
const USUAL_PREVIEWS: u16 = 5;
const USUAL_HEIGHT: u32 = *tetris_judge::Referee::HEIGHTS.end();

/// Has a bot that speaks the Tetris Bot Protocol play games.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[non_exhaustive]
pub struct Refereeing {
    /// The bot.
    #[cfg_attr(feature = "clap", arg(skip = Program::new([""; 0])))]
    pub bot: Program,
    /// The pieces in a game, up to 10,000,000
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = USUAL_PIECES))]
    pub pieces: u64,
    /// Picks the pieces
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = 0))]
    pub seed: u64,
    /// Play N games, with one seed after another, and sum them up
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = 1))]
    pub games: u64,
    /// The pieces that the bot sees beyond the current one
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = USUAL_PREVIEWS))]
    pub previews: u16,
    /// Let the bot think for so many milliseconds before it is asked for each move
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
    /// Whose points to give [default: jstris]
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    pub scoring: Option<Scoring>,
    /// Play a move whose claimed spin is false, and count the true one
    #[cfg_attr(feature = "clap", arg(long))]
    pub true_spins: bool,
    /// How pieces move.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub movement: MovementOptions,
    /// How to draw the games.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub picture: PictureOptions,
    /// The colours.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Refereeing {
    /// One game of `bot` by the default rules.
    pub fn new(bot: Program) -> Self {
        Self {
            bot,
            pieces: USUAL_PIECES,
            seed: 0,
            games: 1,
            previews: USUAL_PREVIEWS,
            think: 0,
            height: USUAL_HEIGHT,
            board: BoardOptions::default(),
            no_hold: false,
            randomizer: Randomizer::Bag,
            scoring: None,
            true_spins: false,
            movement: MovementOptions::default(),
            picture: PictureOptions::default(),
            colours: ColourOptions::default(),
        }
    }

    /// A forfeit is an answer, with [`Status::No`]. Each game's totals are a note.
    ///
    /// # Errors
    /// If the options do not go together, or the bot cannot be started or is cancelled.
    pub fn run(&self, host: Host<'_>) -> Result<Answer> {
        perform(self, host)
    }
}

impl Command for Refereeing {
    fn look(&self, usual: Format) -> Result<Look> {
        let look = self.colours.on(self.picture.look(usual)?);
        ensure(
            self.games == 1 || look.format.holds_many(),
            "this format holds one game; for more, use text, json or fumen",
        )?;
        Ok(look)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let pieces = within("--pieces", self.pieces, 1..=10_000_000)?;
        ensure(self.games > 0, "--games must be 1 or more")?;
        let mut referee = tetris_judge::Referee::new(self.bot.clone());
        referee.steering = self.movement.steering(job)?.unwrap_or(referee.steering);
        referee.previews = within("--previews", self.previews, 1..=1000)?.into();
        referee.think = Duration::from_millis(self.think.into());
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
            forfeit.into_iter().for_each(|why| job.notes.add(why));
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
    fn forfeit(&self) -> Result<Option<Note>> {
        let Self { game, start, steering, .. } = self;
        let Some(reason) = &game.forfeit else { return Ok(None) };
        let play =
            Play { start: start.clone(), steering: steering.clone(), moves: game.moves.clone() };
        let board = game_as_text(play, &Style::default())?;
        let piece = game.totals.pieces + 1;
        let is_about_a_spin = reason.to_string().contains("with the spin");
        let hint = if is_about_a_spin { "; --true-spins plays such a move" } else { "" };
        Ok(Some(Note::new(
            Level::Block,
            format_args!("forfeit at piece {piece}: {reason}{hint}\n{board}"),
        )))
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
