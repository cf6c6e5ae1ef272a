//! The options that give move lists, and what to say about the lists.

use std::io::Read;
use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_engine::{MoveError, Refusal};
use tetris_notation::list::{Layout, ListProblem, Notice};
use tetris_replay::{
    BadGame, Cause, Column, Event, Game, Options, Replay, ReplayError, Table, take_board,
};

use super::board::BoardOptions;
use super::exercise::Notation;
use crate::board::full_rows_removed;
use crate::error::{Error, ErrorKind, Origin, Result};
use crate::games::wrong_claim;
use crate::input::{Document, Habits, cannot_read, missing};
use crate::job::Job;
use crate::key::Key;
use crate::note::{Level, Note, Notes};
use crate::request::lenient;
use crate::request::values::Spelt;

const EMPTY_GAME: &str = "[]";

/// The games to play.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct GameOptions {
    /// A move list such as O00,T24, or a fumen [default: standard input]
    #[serde(with = "lenient::text_in_words")]
    #[cfg_attr(feature = "clap", arg(value_name = "MOVES"))]
    pub moves: Vec<String>,
    /// How moves are spelled
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t))]
    pub notation: Notation,
    /// The column of a table that holds the games: its heading, or its number [default: moves]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME|N"))]
    pub column: Option<Spelt<Column>>,
    /// Read all the lines of each input as one game
    #[cfg_attr(feature = "clap", arg(long))]
    pub one_game: bool,
    /// Print "error" for a bad game and go on; exit 2 at the end
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep_going: bool,
    /// The most threads to use [default: one a core]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = crate::flags::positive::<NonZeroUsize>))]
    pub threads: Option<NonZeroUsize>,
}

/// What has happened in a game.
pub(crate) enum Seen<'a, 'r> {
    /// An event, and the replay just after it.
    Event(Event, &'a Replay<Box<dyn Read + 'r>>),
    /// A bad game that is passed over.
    Bad(&'a BadGame),
}

impl GameOptions {
    /// Plays every game of every text. With a board and no text, that is the empty game.
    pub(crate) fn play(
        &self,
        mut options: Options,
        (board, has_board): (&BoardOptions, bool),
        job: &mut Job<'_>,
        mut handle: impl FnMut(Seen<'_, '_>, &mut Job<'_>) -> Result<()>,
    ) -> Result<()> {
        options.threads = self.threads;
        options.notation = self.notation.of_lists();
        let mut sources = job.inputs.all(Key::Moves, &self.moves);
        if sources.is_empty() && has_board {
            sources.push(job.inputs.literal(Key::Moves, EMPTY_GAME));
        } else if sources.is_empty() {
            return Err(missing(Key::Moves));
        }
        for source in sources {
            let habits = source.habits;
            let (origin, reader) = source.open()?;
            let (lead, reader) = take_board(reader).map_err(|error| cannot_read(&origin, error))?;
            let may_be_blank = habits.may_be_blank || lead.is_some();
            let mut options = options.clone();
            if let Some(text) = lead {
                let lead = Document { origin: origin.clone(), text, lines_before: 0 };
                let start = board.read_lead(&lead, has_board, job, |it| it.start(job.notes))?;
                options.start = if options.follow_moves { start } else { start.without_colours() };
            }
            let text = (&origin, habits, Box::new(reader) as _);
            let has_game = self.play_text(text, options.clone(), job, &mut handle)?;
            if !has_game && may_be_blank {
                let empty_game = (&origin, Habits::default(), Box::new(EMPTY_GAME.as_bytes()) as _);
                self.play_text(empty_game, options, job, &mut handle)?;
            } else if !has_game {
                job.notes.warning(format_args!("{origin} holds no game"));
            }
        }
        Ok(())
    }

    /// Returns whether the text holds any game.
    fn play_text(
        &self,
        (origin, habits, reader): (&Origin, Habits, Box<dyn Read + '_>),
        mut options: Options,
        job: &mut Job<'_>,
        handle: &mut impl FnMut(Seen<'_, '_>, &mut Job<'_>) -> Result<()>,
    ) -> Result<bool> {
        let is_spreadsheet = habits.is_spreadsheet;
        if self.one_game {
            options.layout = Layout::OneGame;
        } else if is_spreadsheet {
            options.layout = Layout::Rows;
        }
        options.reads_ahead = habits.never_waits;
        let mut table = Table::default();
        table.column = self.column.as_ref().map(|column| column.value().clone());
        table.is_spreadsheet = is_spreadsheet;
        let mut replay =
            table.replay(reader, options).map_err(|error| cannot_read(origin, error))?;
        let mut has_game = false;
        let mut title = None;
        while let Some(event) = replay.next() {
            match event {
                Ok(Event::Waiting) => {
                    job.results.flush()?;
                    job.check_budget()?;
                }
                Ok(Event::FullRowsRemoved(rows)) => {
                    job.notes.add(full_rows_removed(rows));
                }
                // One warning covers a title of any length, and only if a game follows.
                Ok(Event::Notice(Notice::TitleSkipped, Some(line))) => {
                    title = Some((title.map_or(line, |(first, _)| first), line));
                }
                Ok(Event::Notice(notice, line)) => tell(origin, notice, line, job.notes),
                Ok(event) => {
                    if let Some(lines) = title.take() {
                        warn_of_title(origin, lines, job.notes);
                    }
                    if let Event::Game(game) = &event {
                        self.check_expectation(origin, game, job.notes);
                    }
                    has_game = true;
                    handle(Seen::Event(event, &replay), job)?;
                }
                Err(ReplayError::Game(bad)) if self.keep_going => {
                    job.results.flush()?;
                    job.notes.error(diagnose(origin, is_spreadsheet, &bad));
                    has_game = true;
                    handle(Seen::Bad(&bad), job)?;
                }
                Err(ReplayError::Game(bad)) => return Err(diagnose(origin, is_spreadsheet, &bad)),
                Err(error) => return Err(cannot_read(origin, error)),
            }
        }
        Ok(has_game)
    }

    /// The number after an arrow is the lines, or in the exercise in fixed notation the height.
    #[inline]
    fn check_expectation(&self, origin: &Origin, game: &Game, notes: &Notes<'_>) {
        let is_height =
            |expected| self.notation == Notation::Fixed && expected == u64::from(game.height);
        if let Some(expected) = game.expected.filter(|&it| it != game.lines && !is_height(it)) {
            let Game { line, lines, .. } = game;
            notes.warning(format_args!("{origin}:{line}: {}", wrong_claim(expected, *lines)));
        }
    }
}

fn warn_of_title(origin: &Origin, (first, last): (u64, u64), notes: &Notes<'_>) {
    let lines =
        if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
    notes.warning(format_args!("{origin}: skipped {lines} as a title, with no moves in it"));
}

fn tell(origin: &Origin, notice: Notice, line: Option<u64>, notes: &Notes<'_>) {
    match line {
        Some(line) => notes.info(format_args!("{origin}:{line}: {notice}")),
        None => {
            let warning = Note::new(Level::Warning, format_args!("{origin}: {notice}"));
            notes.add(warning.with_hint("pass --one-game to read them as one"));
        }
    }
}

/// Puts a bad game's fault in its place, with the option that might have been meant.
pub(crate) fn diagnose(origin: &Origin, is_spreadsheet: bool, bad: &BadGame) -> Error {
    let hint = match bad.cause {
        Cause::Syntax(ListProblem::LooksFixed) => {
            Some("for lists like Q0,I2,L6, pass --notation fixed")
        }
        Cause::Syntax(ListProblem::SeveralLists) if is_spreadsheet => {
            Some("to pick the column that holds the games, pass --column N")
        }
        Cause::Syntax(ListProblem::EndsInComma) => Some("--one-game reads them as one game"),
        Cause::Syntax(ListProblem::SeveralLists) => Some("to join the lists, pass --one-game"),
        Cause::Move(MoveError { refusal: Refusal::Unreachable, .. }) => {
            Some("for half turns, pass --movement jstris or --movement tetrio")
        }
        _ => None,
    };
    let is_syntax = matches!(bad.cause, Cause::Syntax(_));
    Error::new(bad)
        .of_kind(if is_syntax { ErrorKind::Syntax } else { ErrorKind::Refused })
        .at(origin, bad.excerpt.clone())
        .with_help(bad.cause.help())
        .with_hint(hint)
}
