//! The game that the page's two text boxes describe.

use serde::Serialize;
use tetris_engine::Board;
use tetris_geometry::Grid;
use tetris_notation::Excerpt;
use tetris_render::Clip;
use tetris_replay::{Event, Replay, ReplayError};

use crate::Context;
use crate::board::{BoardError, BoardRequest};
use crate::games::replay_options;

/// Each game copies the starting board, so their number is bounded.
const MAX_GAMES: usize = 100;

/// A fault in one of the boxes.
#[derive(Serialize)]
pub(crate) struct Fault {
    field: &'static str,
    pub(crate) message: String,
    help: Option<String>,
    /// The line, column and length of the text to mark, in characters.
    mark: Option<[u64; 3]>,
}

impl Fault {
    fn new(field: &'static str, message: &dyn ToString, at: Option<&Excerpt>) -> Self {
        let length = |at: &Excerpt| at.text[at.marked.clone()].chars().count() as u64;
        let mark = at.map(|at| [at.line, at.column, length(at)]);
        Self { field, message: message.to_string(), help: None, mark }
    }
}

pub(crate) struct Played {
    /// The last game, or the first bad one up to its fault.
    pub(crate) clip: Clip,
    pub(crate) fault: Option<Fault>,
    pub(crate) notes: Vec<String>,
}

pub(crate) fn play(moves: &str, board: &str) -> Played {
    let mut played = Played { clip: Clip::new(Board::default()), fault: None, notes: Vec::new() };
    played.fault = played.read(moves, board).err();
    played.notes.dedup();
    played
}

impl Played {
    fn read(&mut self, moves: &str, board: &str) -> Result<(), Fault> {
        let grid = read_board(board)?;
        self.note_full_rows(grid.full_rows().count());
        let start = Board::from_grid(&grid).map_err(|error| Fault::new("board", &error, None))?;
        let mut options = replay_options(start, None);
        options.follow_moves = true;
        self.clip = Clip::new(options.start.clone());

        let mut replay = Replay::new(moves.as_bytes(), options);
        let mut games = 0;
        while let Some(event) = replay.next() {
            match event {
                Ok(Event::Start) => {
                    self.clip = Clip::new(replay.board().clone()).steered_by(replay.steering())
                }
                Ok(Event::Move(landing)) => {
                    self.clip
                        .play(landing.mv())
                        .map_err(|error| Fault::new("moves", &error, None))?;
                }
                Ok(Event::Comment(text)) => self.clip.comment(&text),
                Ok(Event::FullRowsRemoved(rows)) => self.note_full_rows(rows),
                Ok(Event::Notice(notice, Some(line))) if self.notes.len() < 3 => {
                    self.notes.push(format!("Line {line}: {notice}."));
                }
                Ok(Event::Game(_)) if games == MAX_GAMES => {
                    return Err(Fault::new(
                        "moves",
                        &format!("the limit is {MAX_GAMES} games"),
                        None,
                    ));
                }
                Ok(Event::Game(_)) => games += 1,
                Ok(_) => {}
                Err(ReplayError::Game(bad)) => {
                    if bad.move_number == 1 {
                        self.clip = Clip::new(replay.board().clone());
                    }
                    let fault = Fault::new("moves", &bad, Some(&bad.excerpt));
                    return Err(Fault { help: bad.cause.help(), ..fault });
                }
                Err(error) => return Err(Fault::new("moves", &error, None)),
            }
        }
        if games > 1 {
            let advice = "To join two lines, end the first with a comma.";
            self.notes.push(format!("These are {games} games, and the last is shown. {advice}"));
        }
        Ok(())
    }

    fn note_full_rows(&mut self, rows: usize) {
        if rows > 0 {
            self.notes
                .push(format!("Full rows removed from the starting board, not counted: {rows}."));
        }
    }
}

fn read_board(text: &str) -> Result<Grid, Fault> {
    if text.trim().is_empty() {
        return Ok(Grid::default());
    }
    BoardRequest::new(text).grid(&Context::default()).map_err(|error| match &error {
        BoardError::Rows(malformed) => Fault::new("board", &error, Some(&malformed.excerpt(text))),
        _ => Fault::new("board", &error, None),
    })
}
