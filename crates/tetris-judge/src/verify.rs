//! Checking the answers that a file gives for its games.

use std::fmt::{self, Display};
use std::io::{self, Read};

use serde::Serialize;
use tetris_geometry::Move;
use tetris_notation::list::Notice;
use tetris_replay::{BadGame, Event, Game, Options, Replay, ReplayError, Table, TableError};
use thiserror::Error;

use crate::{Case, Exercise, Measure};

/// Why a file of cases cannot be read.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is a table without the column that was asked for.
    #[error(transparent)]
    Table(#[from] TableError),
    /// A game cannot be played.
    #[error(transparent)]
    Game(Box<BadGame>),
}

/// What a line of a file turned out to be.
#[derive(Debug)]
#[non_exhaustive]
pub enum Finding {
    /// A game with its right answer.
    Right,
    /// A game with another.
    Wrong(WrongCase),
    /// The game that starts on this line has no answer.
    Unanswered(u64),
    /// A game that cannot be played.
    Malformed(Box<BadGame>),
}

/// A case whose answer is not the engine's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WrongCase {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// What the file says.
    pub expected: u64,
    /// What the engine gets.
    pub got: u64,
}

impl Display for WrongCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: the file says {}, but the right answer is {}",
            self.line, self.expected, self.got
        )
    }
}

/// Reads cases: lines like `"O00,T24" -> 0`, a table with a column of answers, or a JSON object a line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verifier {
    /// The notation, and what the answers measure.
    pub exercise: Exercise,
    /// Which column holds the games, and whether the input is known to be a table.
    pub table: Table,
}

impl Verifier {
    /// A verifier that finds a table's columns by their headings.
    pub fn new(exercise: Exercise) -> Self {
        let mut table = Table::default();
        table.result_headings = match exercise.measure {
            Measure::Lines => &["lines", "expected", "answer", "result"],
            Measure::Height => &["height", "expected", "answer", "result"],
        };
        Self { exercise, table }
    }

    /// Calls `visit` with what each game turns out to be.
    ///
    /// Each is played move by move, and then as a clean line through the path that only counts.
    /// Both must give its answer, so a file of cases also tests the engine's shortcuts.
    ///
    /// # Errors
    /// If reading fails.
    pub fn check(&self, reader: impl Read, visit: impl FnMut(Finding)) -> Result<(), ReadError> {
        self.check_and_tell(reader, visit, |_, _| {})
    }

    /// As [`Verifier::check`], where `tell` hears of each row with no moves, and of its line.
    ///
    /// # Errors
    /// If reading fails.
    pub fn check_and_tell(
        &self,
        reader: impl Read,
        mut visit: impl FnMut(Finding),
        mut tell: impl FnMut(Notice, u64),
    ) -> Result<(), ReadError> {
        self.each_game(reader, &mut tell, |played| {
            visit(match played {
                Ok((game, moves)) => self.judge(&game, &moves),
                Err(bad) => Finding::Malformed(bad),
            });
            Ok(())
        })
    }

    /// The games, with the engine's answers in place of the file's.
    ///
    /// # Errors
    /// If reading fails, or a game cannot be played.
    pub fn read_cases(&self, reader: impl Read) -> Result<Vec<Case>, ReadError> {
        let mut cases = Vec::new();
        self.each_game(reader, &mut |_, _| {}, |played| {
            cases.extend(self.exercise.case(played.map_err(ReadError::Game)?.1));
            Ok(())
        })?;
        Ok(cases)
    }

    fn each_game(
        &self,
        reader: impl Read,
        tell: &mut dyn FnMut(Notice, u64),
        mut visit: impl FnMut(Result<(Game, Vec<Move>), Box<BadGame>>) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut options = Options::default();
        options.notation = self.exercise.notation;
        options.follow_moves = true;
        let mut moves = Vec::new();
        for event in self.table.replay(reader, options)? {
            match event {
                Ok(Event::Start) => moves.clear(),
                Ok(Event::Move(landing)) => moves.push(landing.mv()),
                Ok(Event::Game(game)) => visit(Ok((game, std::mem::take(&mut moves))))?,
                Ok(Event::Notice(
                    notice @ (Notice::EmptyCell | Notice::RowSkipped),
                    Some(line),
                )) => {
                    tell(notice, line);
                }
                Err(ReplayError::Game(bad)) => visit(Err(bad))?,
                Err(ReplayError::Io(error)) => return Err(error.into()),
                _ => {}
            }
        }
        Ok(())
    }

    fn judge(&self, game: &Game, moves: &[Move]) -> Finding {
        let Some(expected) = game.expected else { return Finding::Unanswered(game.line) };
        let clean_line = format!("{}\n", tetris_geometry::MoveList(moves));
        let counted =
            Replay::new(clean_line.as_bytes(), Options::default()).filter_map(
                |event| match event {
                    Ok(Event::Game(game)) => Some(game),
                    _ => None,
                },
            );
        let mut answers = std::iter::once(*game)
            .chain(counted)
            .map(|it| self.exercise.measure.of(it.lines, it.height));
        match answers.find(|&got| got != expected) {
            Some(got) => Finding::Wrong(WrongCase { line: game.line, expected, got }),
            None => Finding::Right,
        }
    }
}
