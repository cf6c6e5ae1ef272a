//! The flags that give move lists, and what to say about the lists.

use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tetris_engine::{Board, MoveError, Refusal, Steering};
use tetris_notation::list::{Layout, ListProblem, Notice};
use tetris_replay::{BadGame, Cause, Column, Event, Game, Options, Replay, ReplayError, Table};

use crate::Status;
use crate::board::BoardArgs;
use crate::exercise::Spelling;
use crate::input::{Source, parse_positive};
use crate::output::Output;
use crate::report::{self, Diagnostic};
use crate::steering::SteeringArgs;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct GameArgs {
    /// A move list such as O00,T24, or a fumen [default: standard input]
    #[arg(id = "list", value_name = "MOVES")]
    moves: Vec<String>,
    /// Read games from FILE, one a line (repeatable; - is standard input)
    #[arg(short, long = "file", value_name = "FILE", conflicts_with = "list")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    steering: SteeringArgs,
    /// How moves are spelled
    #[arg(long, value_enum, default_value_t)]
    notation: Spelling,
    /// The column of a table that holds the games: its heading, or its number [default: moves]
    #[arg(long, value_name = "NAME|N")]
    column: Option<Column>,
    /// Read all the lines of each input as one game
    #[arg(long)]
    one_game: bool,
    /// Print "error" for a bad game and go on; exit 2 at the end
    #[arg(long)]
    keep_going: bool,
    /// The most threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    threads: Option<NonZeroUsize>,
}

pub(crate) type AnyReplay<'a> = Replay<Box<dyn Read + 'a>>;

/// Receives each event, or `Err` for a bad game that is passed over, with the replay at that time.
pub(crate) trait Handler:
    FnMut(Result<Event, &BadGame>, &AnyReplay<'_>, &mut Output) -> Result<()>
{
}
impl<F: FnMut(Result<Event, &BadGame>, &AnyReplay<'_>, &mut Output) -> Result<()>> Handler for F {}

impl GameArgs {
    /// Whether a board is all that was asked for, so that waiting for typed moves would surprise.
    fn gives_only_a_board(&self) -> bool {
        let stdin_is_free = || !std::io::IsTerminal::is_terminal(&std::io::stdin());
        let no_moves = self.moves.is_empty() && self.files.is_empty();
        no_moves
            && self.board.source().is_some_and(|it| matches!(it, Source::Stdin) || !stdin_is_free())
    }

    /// Plays every game of every input.
    pub(crate) fn play(
        &self,
        new_options: impl FnOnce(Board, Option<Steering>) -> Options,
        out: &mut Output,
        mut handle: impl Handler,
    ) -> Result<Status> {
        let mut options = new_options(self.board.board()?, self.steering.steering()?);
        options.threads = self.threads;
        options.notation = self.notation.into();
        let empty_game = || Source::Argument("[]".to_owned());
        let sources = if self.gives_only_a_board() {
            vec![empty_game()]
        } else {
            Source::all(&self.moves, &self.files)
        };
        let is_stdin = |source: &Source| matches!(source, Source::Stdin);
        let shares_stdin = self.board.source().iter().any(is_stdin) && sources.iter().any(is_stdin);
        ensure!(!shares_stdin, "the board and the moves cannot both come from standard input");

        let mut status = Status::Done;
        for source in &sources {
            match self.play_source(source, options.clone(), out, &mut handle)? {
                Some(result) => status = status.max(result),
                None if !self.moves.is_empty()
                    || self.files.is_empty() && self.board.source().is_some() =>
                {
                    self.play_source(&empty_game(), options.clone(), out, &mut handle)?;
                }
                None => report::warning(format_args!("{source} holds no game")),
            }
        }
        Ok(status)
    }

    /// Returns `None` if the source holds no game.
    fn play_source(
        &self,
        source: &Source,
        mut options: Options,
        out: &mut Output,
        handle: &mut impl Handler,
    ) -> Result<Option<Status>> {
        if self.one_game {
            options.layout = Layout::OneGame;
        } else if source.is_spreadsheet() {
            options.layout = Layout::Rows;
        }
        options.reads_ahead = matches!(source, Source::File(path) if path.is_file());
        let mut table = Table::default();
        table.column = self.column.clone();
        table.is_spreadsheet = source.is_spreadsheet();
        let games = table.games(source.open()?).with_context(|| source.cannot_read())?;
        let mut replay = Replay::new(games, options);
        let mut status = None;
        let mut title = None;
        while let Some(event) = replay.next() {
            match event {
                Ok(Event::Waiting) => out.flush()?,
                Ok(Event::FullRowsRemoved(count)) => {
                    report::notice(tetris_api::Notice::FullRowsRemoved(count))
                }
                // One warning covers a title of any length, and only if a game follows.
                Ok(Event::Notice(Notice::TitleSkipped, Some(line))) => {
                    title = Some((title.map_or(line, |(first, _)| first), line));
                }
                Ok(Event::Notice(notice, line)) => tell(source, notice, line),
                Ok(event) => {
                    if let Some(lines) = title.take() {
                        warn_of_title(source, lines);
                    }
                    if let Event::Game(game) = &event {
                        self.check_expectation(source, game);
                    }
                    status.get_or_insert(Status::Done);
                    handle(Ok(event), &replay, out)?;
                }
                Err(ReplayError::Game(bad)) if self.keep_going => {
                    out.flush()?;
                    diagnose(source, &bad).emit();
                    status = Some(Status::Failed);
                    handle(Err(&bad), &replay, out)?;
                }
                Err(ReplayError::Game(bad)) => return Err(diagnose(source, &bad).into()),
                Err(error) => return Err(error).with_context(|| source.cannot_read()),
            }
        }
        Ok(status)
    }

    /// The number after an arrow is the lines, or in the exercise in fixed notation the height.
    #[inline]
    fn check_expectation(&self, source: &Source, game: &Game) {
        let is_height =
            |expected| self.notation == Spelling::Fixed && expected == u64::from(game.height);
        if let Some(expected) = game.expected.filter(|&it| it != game.lines && !is_height(it)) {
            let Game { line, lines, .. } = game;
            report::warning(format_args!(
                "{source}:{line}: the line says -> {expected}, but the game completes {lines}"
            ));
        }
    }
}

fn warn_of_title(source: &Source, (first, last): (u64, u64)) {
    let lines =
        if first == last { format!("line {first}") } else { format!("lines {first} to {last}") };
    report::warning(format_args!("{source}: skipped {lines} as a title, with no moves in it"));
}

fn tell(source: &Source, notice: Notice, line: Option<u64>) {
    match line {
        Some(line) => report::note(format_args!("{source}:{line}: {notice}")),
        None => {
            report::warning(format_args!("{source}: {notice}; pass --one-game to read them as one"))
        }
    }
}

pub(crate) fn diagnose(source: &Source, bad: &BadGame) -> Diagnostic {
    let flag_hint = match bad.cause {
        Cause::Syntax(ListProblem::LooksFixed) => {
            Some("for lists like Q0,I2,L6, pass --notation fixed")
        }
        Cause::Syntax(ListProblem::SeveralLists) if source.is_spreadsheet() => {
            Some("to pick the column that holds the games, pass --column N")
        }
        Cause::Syntax(ListProblem::SeveralLists) => Some("to join the lists, pass --one-game"),
        Cause::Move(MoveError { refusal: Refusal::Unreachable, .. }) => {
            Some("for half turns, pass --movement jstris or --movement tetrio")
        }
        _ => None,
    };
    let is_syntax = matches!(bad.cause, Cause::Syntax(_));
    let command_hint =
        matches!(source, Source::Argument(text) if is_syntax && starts_with_word(text))
            .then_some("a command comes before any flags; tetris --help lists the commands");
    Diagnostic::new(bad)
        .at(&source.to_string(), bad.excerpt.clone())
        .help(bad.cause.help())
        .help(flag_hint)
        .help(source.file_hint("-f").or(command_hint.map(str::to_owned)))
}

fn starts_with_word(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_lowercase).count() >= 3
}
