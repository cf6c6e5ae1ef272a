//! `duel`.

use std::fmt::{self, Display};
use std::num::NonZeroUsize;

use serde::Serialize;
use tetris_engine::{Board, ScoreTable, Steering};
use tetris_judge::{BotGame, Duel, Program};
use tetris_notation::counted;
use tetris_render::{Moment, write_side_by_side};
use tetris_search::Pool;

use super::referee::with_advice;
use super::standing::Standing;
use super::table::{MOST_PIECES, TableOptions, rules_in_words};
use crate::answer::Answer;
use crate::error::{Result, ensure, refused};
use crate::host::Host;
use crate::job::{Command, Job, perform};
use crate::print::{Data, Format, Look, Print, Printer, explain};
use crate::report::{Report, Ruled, Status};
use crate::request::options::{ColourOptions, within};

const USUAL_PIECES: u64 = 1000;
const USUAL_SEEDS: u64 = 10;
const MOST_PIECES_ON_A_PAGE: u64 = 10_000;
/// Games are printed in rounds of so many for each thread, which keeps the threads busy.
const GAMES_A_THREAD: usize = 8;

/// Has two bots that speak the Tetris Bot Protocol play each other, with garbage.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[non_exhaustive]
pub struct Duelling {
    /// The bots A and B.
    #[cfg_attr(feature = "clap", arg(skip = [Program::new([""; 0]), Program::new([""; 0])]))]
    pub bots: [Program; 2],
    /// The pieces of each bot after which a game is drawn
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = USUAL_PIECES))]
    pub pieces: u64,
    /// Play N seeds, each twice, with each bot first once [default: 10]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub games: Option<u64>,
    /// The most games to play at once [default: one a core]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = crate::flags::positive::<NonZeroUsize>))]
    pub threads: Option<NonZeroUsize>,
    /// The rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub table: TableOptions,
    /// What to print. HTML replays just one game, in which A moves first [default: text]
    #[cfg_attr(feature = "clap", arg(long, value_parser = crate::flags::formats(Self::FORMATS, None)))]
    pub format: Option<Format>,
    /// The colours.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub colours: ColourOptions,
}

impl Duelling {
    /// The forms that a duel can take.
    pub const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Html];

    /// A duel by the default rules.
    pub fn new(bots: [Program; 2]) -> Self {
        Self {
            bots,
            pieces: USUAL_PIECES,
            games: None,
            threads: None,
            table: TableOptions::default(),
            format: None,
            colours: ColourOptions::default(),
        }
    }

    /// Each game is a result, and then their sum. After any forfeit the status is [`Status::No`].
    ///
    /// # Errors
    /// If the options do not go together, or a bot cannot be started or is cancelled.
    pub fn run(&self, host: Host<'_>) -> Result<Answer> {
        perform(self, host)
    }
}

impl Command for Duelling {
    fn look(&self, usual: Format) -> Result<Look> {
        let look = self.colours.on(Look::new(self.format.unwrap_or(usual), Self::FORMATS)?);
        ensure(
            look.format != Format::Html || self.games.is_none_or(|games| games == 1),
            "a page replays one game; pick it with --seed, and leave out --games",
        )?;
        Ok(look)
    }

    fn answer(&self, job: &mut Job<'_>) -> Result<Status> {
        let is_page = job.look.format == Format::Html;
        let most_pieces = if is_page { MOST_PIECES_ON_A_PAGE } else { MOST_PIECES };
        let pieces = within("--pieces", self.pieces, 1..=most_pieces)?;
        let seeds = self.games.unwrap_or(USUAL_SEEDS);
        ensure(seeds > 0, "--games must be 1 or more")?;
        let (mut referee, start) = self.table.referee(&self.bots[0], job)?;
        // This table counts every spin, so back to back is what the bots take it to be.
        referee.scoring = ScoreTable::Tetrio;
        let rules = rules_in_words(&referee, "battletris's attack");
        job.name_rules(&rules);

        let both_ways =
            |nth| [false, true].map(|b_starts| (self.table.seed.wrapping_add(nth), b_starts));
        let mut games = (0..seeds).flat_map(both_ways).take(if is_page { 1 } else { usize::MAX });
        let pool = Pool::new(self.threads);
        let play = |&(seed, b_starts): &_| referee.duel(&self.bots[1], b_starts, seed, pieces);
        let mut standing = Standing::default();
        while let round @ [_, ..] =
            &Vec::from_iter(games.by_ref().take(GAMES_A_THREAD * pool.threads()))[..]
        {
            for duel in pool.map(round, play) {
                let duel = duel?;
                standing.add(&duel);
                let played =
                    Played { duel, start: start.clone(), steering: referee.steering.clone() };
                if is_page {
                    job.notes.info(&played);
                }
                job.results.put(played)?;
            }
            job.results.flush()?;
        }
        let status = standing.status();
        if !is_page {
            job.results.put(Data(Ruled::new(standing, &rules)))?;
        }
        Ok(status)
    }
}

struct Played {
    duel: Duel,
    start: Board,
    steering: Steering,
}

#[derive(Serialize)]
struct Json<'a> {
    seed: u64,
    starter: usize,
    winner: Option<usize>,
    bots: &'a [BotGame; 2],
}

impl Played {
    /// The board at the start, with each piece before its rows clear, and at the end.
    fn moments(&self, game: &BotGame) -> Result<Vec<Moment>> {
        let at_rest = |board: &Board, comment: &str| Moment {
            grid: board.to_grid(),
            piece: None,
            comment: comment.to_owned(),
        };
        let mut board = self.start.clone();
        let mut moments = vec![at_rest(&board, "The start")];
        let mut garbage = game.garbage.iter().peekable();
        for (&mv, number) in game.moves.iter().zip(1..) {
            let mut grid = board.to_grid();
            let landing = board.play_with(mv, &self.steering).map_err(refused)?;
            landing.draw_on(&mut grid);
            let mut risen = 0;
            while let Some(rise) = garbage.next_if(|rise| rise.after == number) {
                board = rise.under(&board);
                risen += rise.rows as usize;
            }
            let comment = match (landing.lines() as usize, risen) {
                (0, 0) => format!("Move {number}"),
                (0, _) => format!("Move {number}, and then {} from below", counted(risen, "row")),
                (lines, _) => format!("Move {number} clears {}", counted(lines, "row")),
            };
            moments.push(Moment { grid, piece: Some(landing.cells()), comment });
        }
        moments.push(at_rest(&board, if game.topped_out { "Topped out" } else { "The end" }));
        Ok(moments)
    }
}

impl Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Duel { starter, winner, games, .. } = &self.duel;
        write!(f, "seed {}, {} first: ", games[0].seed, Duel::NAMES[*starter])?;
        let Some(winner) = *winner else { return f.write_str("a draw") };
        let lost = &games[1 - winner];
        let pieces = counted(lost.moves.len(), "piece");
        write!(f, "{} wins; {} ", Duel::NAMES[winner], Duel::NAMES[1 - winner])?;
        match &lost.forfeit {
            Some(reason) => write!(f, "forfeits after {pieces}: {}", with_advice(reason)),
            None => write!(f, "tops out after {pieces}"),
        }
    }
}

impl Print for Played {
    fn print(&self, printer: &mut Printer<'_>) -> Result<()> {
        let Duel { starter, winner, ref games, .. } = self.duel;
        match printer.look.format {
            Format::Text => printer.line(self),
            Format::Json => {
                printer.json(&Json { seed: games[0].seed, starter, winner, bots: games })
            }
            Format::Html => {
                let left = self.moments(&games[0])?;
                let right = self.moments(&games[1])?;
                let sides = [(Duel::NAMES[0], &left[..]), (Duel::NAMES[1], &right[..])];
                let palette = printer.look.theme.palette;
                write_side_by_side(&self.to_string(), sides, palette, &mut printer.out)
                    .map_err(explain)
            }
            _ => Err(printer.no_such_form()),
        }
    }
}
