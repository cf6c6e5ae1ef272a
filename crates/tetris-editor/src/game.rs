//! The game that the page's two text boxes describe.

use std::fmt::Display;

use tetris_engine::{Board, Steering};
use tetris_fumen::Page;
use tetris_notation::Lead;
use tetris_render::Clip;
use tetris_replay::{BadGame, Event, Game, ReplayError, Table};
use tetris_search::{GaveUp, Meter};

use crate::fault::{Fault, Field, board_in};
use crate::written::Written;
use tetris_api::Budget;
use tetris_api::for_editor::{QUIZ_PIECES_SHOWN, check_drawable, drawing_options, wrong_claim};

/// Each game copies the starting board, so their number is bounded.
const MAX_GAMES: usize = 100;
/// Each page is sent whole, on every keystroke.
const MAX_PAGES: usize = 10_000;
const MAX_NOTES_ON_LINES: usize = 3;

/// The game on the screen: the chosen one, or else the first bad one, or else the last. It is played up to any fault.
pub(crate) struct Played {
    pub(crate) clip: Clip,
    pub(crate) fault: Option<Fault>,
    pub(crate) notes: Vec<String>,
    pub(crate) written: Written,
    /// The pages, if it is written as a fumen.
    pub(crate) pages: Vec<Page>,
    /// Whether it is a fumen that can only be looked at, not played.
    pub(crate) is_diagrams: bool,
    /// Whether the fault is in this game.
    pub(crate) ends_in_fault: bool,
    pub(crate) games_before: usize,
    pub(crate) games: usize,
}

/// Why reading ended early.
enum Stop {
    Fault(Fault),
    GaveUp(GaveUp),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Played {
    pub(crate) fn new(
        moves: &str,
        board: &str,
        steering: Option<Steering>,
        chosen: Option<usize>,
        budget: &Budget<'_>,
    ) -> Result<Self, GaveUp> {
        let mut played = Self {
            clip: Clip::new(Board::default()),
            fault: None,
            notes: Vec::new(),
            written: Written::default(),
            pages: Vec::new(),
            is_diagrams: false,
            ends_in_fault: false,
            games_before: 0,
            games: 0,
        };
        let lead = Lead::above_moves(moves).split(moves);
        let (start, moves) = match &lead {
            None => (played.read_start(Field::Board, board), moves),
            Some((rows, rest)) if board.trim().is_empty() => {
                (played.read_start(Field::Moves, rows), rest.as_str())
            }
            Some(_) => {
                let twice = "a board stands above these moves, and another is given; keep only one";
                (Err(Fault::new(Field::Moves, twice)), moves)
            }
        };
        let start = match start {
            Ok(start) => start,
            Err(fault) => return Ok(Self { fault: Some(fault), ..played }),
        };
        match played.play(moves, start.clone(), steering, chosen, &mut budget.meter()) {
            Ok(()) => {}
            Err(Stop::Fault(fault)) => played.fault = Some(fault),
            Err(Stop::GaveUp(why)) => return Err(why),
        }
        played.written = Written::find(moves, start.width(), played.games_before);
        played.written.has_neighbours = played.games > 1;
        if let Some(span) = played.written.fumen.clone() {
            played.read_pages(&moves[span], &start);
        }
        played.notes.dedup();
        Ok(played)
    }

    fn read_start(&mut self, field: Field, text: &str) -> Result<Board, Fault> {
        let grid = board_in(text).grid().map_err(|error| Fault::in_board(field, text, &error))?;
        self.note_full_rows(grid.full_rows().count());
        Board::from_grid(&grid).map_err(|error| Fault::new(field, error))
    }

    fn play(
        &mut self,
        moves: &str,
        start: Board,
        steering: Option<Steering>,
        chosen: Option<usize>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        self.clip = Clip::new(start.clone());
        let mut options = drawing_options(start, steering);
        options.fumens_ignore_start = true;
        let replay = Table::default().replay(moves.as_bytes(), options);
        let mut replay = replay.map_err(|error| Fault::new(Field::Moves, error))?;
        while let Some(event) = replay.next() {
            meter.check().map_err(Stop::GaveUp)?;
            let is_past = chosen.map_or(self.ends_in_fault, |number| self.games >= number.max(1));
            let event = match event {
                Ok(event) => Some(event),
                Err(ReplayError::Game(bad)) => {
                    self.end_badly(&bad, replay.board(), is_past);
                    None
                }
                Err(error) => return Err(Fault::new(Field::Moves, error).into()),
            };
            match event {
                Some(Event::Game(game)) => self.end(&game),
                Some(Event::Notice(notice, Some(line))) => self.note_on(line, notice),
                Some(Event::Diagrams { .. }) if is_past => self.games += 1,
                _ if is_past => {}
                Some(Event::Start) => self.begin(replay.board(), replay.steering()),
                Some(Event::Diagrams { .. }) => {
                    self.begin(&Board::default(), Steering::SRS);
                    self.is_diagrams = true;
                    self.games += 1;
                }
                Some(Event::Move(landing)) => {
                    check_drawable(replay.board()).map_err(|why| Fault::new(Field::Moves, why))?;
                    self.clip.play(landing.mv()).map_err(|why| Fault::new(Field::Moves, why))?;
                }
                Some(Event::Comment(text)) => self.clip.comment(&text),
                Some(Event::FullRowsRemoved(rows)) => self.note_full_rows(rows),
                _ => {}
            }
            if self.games > MAX_GAMES {
                return Err(
                    Fault::new(Field::Moves, format!("the limit is {MAX_GAMES} games")).into()
                );
            }
        }
        if self.games > 1 {
            let advice = "To join two lines, end the first with a comma.";
            let Self { games, games_before, .. } = self;
            self.notes.push(format!("This is game {} of {games}. {advice}", *games_before + 1));
        }
        Ok(())
    }

    fn end(&mut self, game: &Game) {
        self.games += 1;
        if let Some(expected) = game.expected.filter(|&expected| expected != game.lines) {
            self.note_on(game.line, wrong_claim(expected, game.lines));
        }
    }

    fn note_on(&mut self, line: u64, text: impl Display) {
        if self.notes.len() < MAX_NOTES_ON_LINES {
            self.notes.push(format!("Line {line}: {text}."));
        }
    }

    fn begin(&mut self, board: &Board, steering: Steering) {
        self.games_before = self.games;
        self.clip = Clip::new(board.clone()).steered_by(steering);
        self.is_diagrams = false;
        self.ends_in_fault = false;
        // Another game's fault does not keep this one from being changed or saved.
        if self.fault.take().is_some() {
            self.note_bad_game(self.games);
        }
    }

    fn note_bad_game(&mut self, number: usize) {
        if self.notes.len() < MAX_NOTES_ON_LINES {
            self.notes.push(format!("Game {number} has a mistake."));
        }
    }

    /// `is_past` says that the game to show has ended before it.
    fn end_badly(&mut self, bad: &BadGame, board: &Board, is_past: bool) {
        if is_past {
            self.note_bad_game(self.games + 1);
        } else {
            // A game that fails at once reports no start.
            if bad.move_number == 1 {
                self.begin(board, Steering::SRS);
            }
            let fault = Fault::new(Field::Moves, bad).at(&bad.excerpt);
            self.fault = Some(fault.with_help(bad.cause.help()));
            self.ends_in_fault = true;
        }
        self.games += 1;
    }

    /// A malformed fumen has no pages here, since playing it has already found the fault.
    fn read_pages(&mut self, fumen: &str, start: &Board) {
        let pages = tetris_fumen::pages(fumen).and_then(|pages| {
            pages.with_quizzes_cut_to(QUIZ_PIECES_SHOWN).take(MAX_PAGES + 1).collect()
        });
        self.pages = pages.unwrap_or_default();
        if self.pages.len() > MAX_PAGES {
            self.pages.truncate(MAX_PAGES);
            self.notes.push(format!("Only the first {MAX_PAGES} pages can be shown as pages."));
        }
        let Some(first) = self.pages.first() else { return };
        if self.is_diagrams {
            self.clip = Clip::new(Board::from_grid(&first.field).unwrap_or_default());
        }
        if !start.is_empty() && !start.to_grid().same_cells(&self.clip.start().to_grid()) {
            self.notes.push("A fumen has its own board, so the starting board is not used.".into());
        }
    }

    fn note_full_rows(&mut self, rows: usize) {
        if rows > 0 {
            self.notes
                .push(format!("Full rows removed from the starting board, not counted: {rows}."));
        }
    }
}
