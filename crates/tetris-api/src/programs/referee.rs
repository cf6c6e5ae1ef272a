//! `referee`.

use std::time::Duration;

use tetris_engine::{Board, Steering};
use tetris_judge::{BotGame, Forfeit, Program};
use tetris_render::Style;

use super::summary::{Summary, ms_a_move};
use super::table::{MOST_PIECES, TableOptions, rules_in_words};
use crate::answer::Answer;
use crate::error::{Result, ensure};
use crate::host::Host;
use crate::job::{Command, Job, perform};
use crate::note::{Level, Note};
use crate::print::{Format, Look, Play, Print, Printer, game_as_text};
use crate::report::{Ruled, Status};
use crate::request::options::{ColourOptions, PictureOptions, within};
use crate::request::{Scoring, points_in_words};

const USUAL_PIECES: u64 = 100;
/// With more games than this, a note for each would bury the summary.
const MOST_GAMES_NOTED: u64 = 10;

/// Has a bot that speaks the Tetris Bot Protocol play games.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[cfg_attr(feature = "clap", command(mut_arg("format", |it| it.value_parser(crate::flags::formats(Self::FORMATS, Some("A row of figures for each game"))))))]
#[non_exhaustive]
pub struct Refereeing {
    /// The bot.
    #[cfg_attr(feature = "clap", arg(skip = Program::new([""; 0])))]
    pub bot: Program,
    /// The pieces in a game, up to 10,000,000
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = USUAL_PIECES))]
    pub pieces: u64,
    /// Play N games, with one seed after another, and sum them up
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = 1))]
    pub games: u64,
    /// The rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub table: TableOptions,
    /// Whose points to give [default: jstris]
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    pub scoring: Option<Scoring>,
    /// How to draw the games.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub picture: PictureOptions,
    /// The colours.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Refereeing {
    /// The forms that its games can take.
    pub const FORMATS: &[Format] = {
        use Format::*;
        &[Text, Json, Csv, Fumen, Svg, Png, Gif, Html]
    };

    /// One game of `bot` by the default rules.
    pub fn new(bot: Program) -> Self {
        Self {
            bot,
            pieces: USUAL_PIECES,
            games: 1,
            table: TableOptions::default(),
            scoring: None,
            picture: PictureOptions::default(),
            colours: ColourOptions::default(),
        }
    }

    /// A forfeit is an answer, with [`Status::No`]. The totals are notes.
    ///
    /// # Errors
    /// If the options do not go together, or the bot cannot be started or is cancelled.
    pub fn run(&self, host: Host<'_>) -> Result<Answer> {
        perform(self, host)
    }
}

impl Command for Refereeing {
    fn look(&self, usual: Format) -> Result<Look> {
        if self.picture.format.unwrap_or(usual) == Format::Csv {
            return Look::new(Format::Csv, Self::FORMATS);
        }
        let look = self.colours.on(self.picture.look(usual)?);
        ensure(
            self.games == 1 || look.format.holds_many(),
            "this format holds one game; for more, use text, json, csv or fumen",
        )?;
        Ok(look)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let pieces = within("--pieces", self.pieces, 1..=MOST_PIECES)?;
        ensure(self.games > 0, "--games must be 1 or more")?;
        let (mut referee, start) = self.table.referee(&self.bot, job)?;
        referee.scoring = self.scoring.map_or(referee.scoring, Into::into);
        let rules = rules_in_words(&referee, points_in_words(referee.scoring));
        job.name_rules(&rules);

        let mut summary = Summary::default();
        for nth in 0..self.games {
            let seed = self.table.seed.wrapping_add(nth);
            let (game, time) = referee.play_timed(seed, pieces)?;
            summary.add(&game, time);
            let ending = if game.topped_out { ", topped out" } else { "" };
            let note = format!("seed {seed}: {}{ending}", game.totals);
            let played = Played {
                game,
                start: start.clone(),
                steering: referee.steering.clone(),
                rules: rules.clone(),
                time,
                is_first: nth == 0,
            };
            let forfeit = played.forfeit()?;
            job.results.put(played)?;
            job.results.flush()?;
            if self.games <= MOST_GAMES_NOTED || forfeit.is_some() {
                job.notes.info(note);
            }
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
    time: Duration,
    is_first: bool,
}

/// Why a bot forfeited, with any flag that would have let it play on.
pub(super) fn with_advice(reason: &Forfeit) -> String {
    match reason {
        Forfeit::FalseSpin(_) => format!("{reason}; --true-spins plays such a move"),
        _ => reason.to_string(),
    }
}

impl Played {
    fn write_row(&self, printer: &mut Printer<'_>) -> Result<()> {
        let BotGame { seed, totals, topped_out, forfeit, .. } = &self.game;
        let counts = [
            ("seed", *seed),
            ("pieces", totals.pieces),
            ("lines", totals.lines),
            ("score", totals.score),
            ("attack", totals.attack),
            ("perfect_clears", totals.perfect_clears),
            ("topped_out", (*topped_out).into()),
            ("forfeit", forfeit.is_some().into()),
        ];
        let counts = counts.into_iter().chain(totals.clears.iter());
        let time = ("ms_a_move", format!("{:.3}", ms_a_move(self.time, totals)));
        let cells = counts.map(|(name, count)| (name, count.to_string())).chain([time]);
        let (names, values): (Vec<_>, Vec<_>) = cells.unzip();
        if self.is_first {
            printer.line(&names.join(","))?;
        }
        printer.line(&values.join(","))
    }

    /// Why the bot forfeited, with the board at that time.
    fn forfeit(&self) -> Result<Option<Note>> {
        let Self { game, start, steering, .. } = self;
        let Some(reason) = &game.forfeit else { return Ok(None) };
        let play =
            Play { start: start.clone(), steering: steering.clone(), moves: game.moves.clone() };
        let board = game_as_text(play, &Style::default())?;
        let piece = game.totals.pieces + 1;
        Ok(Some(Note::new(
            Level::Block,
            format_args!("forfeit at piece {piece}: {}\n{board}", with_advice(reason)),
        )))
    }
}

impl Print for Played {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        match printer.look.format {
            Format::Json => printer.json(&Ruled::new(&self.game, &self.rules)),
            Format::Csv => self.write_row(printer),
            // An empty line would be no game.
            Format::Text if self.game.moves.is_empty() => printer.line(&"[]"),
            _ => printer.solution(&self.start, &self.steering, &self.game.moves),
        }
    }
}
