//! The bot's side of the Tetris Bot Protocol: a JSON message a line, on standard input and output.

use std::collections::VecDeque;
use std::error::Error;
use std::io::{self, Write};

use serde_json::{Value, json};
use tetris_engine::geometry::{Block, Cell, Grid, Move, Piece, Turns};
use tetris_engine::{BitBoard, Board, Placement, Steering};

/// The protocol's names for our turns.
const ORIENTATIONS: [&str; 4] = ["south", "west", "north", "east"];

#[derive(Default)]
pub(crate) struct Position {
    pub(crate) board: BitBoard,
    queue: VecDeque<Piece>,
    hold: Option<Piece>,
}

impl Position {
    /// The current piece, and the one that hold would give.
    pub(crate) fn at_hand(&self) -> impl Iterator<Item = Piece> {
        let by_hold = self.hold.or(self.queue.get(1).copied());
        self.queue.front().copied().into_iter().chain(by_hold)
    }

    fn from_start(start: &Value) -> Option<Self> {
        let mut grid = Grid::default();
        for (cells, row) in start["board"].as_array()?.iter().zip(0..) {
            for (cell, column) in cells.as_array()?.iter().zip(0..) {
                grid.set(Cell::new(column, row), cell.as_str().map(|_| Block::Grey));
            }
        }
        Some(Self {
            board: Board::from_grid(&grid).ok()?.try_into().ok()?,
            queue: start["queue"].as_array()?.iter().filter_map(piece_in).collect(),
            hold: piece_in(&start["hold"]),
        })
    }

    fn play(&mut self, location: &Value) -> Option<()> {
        let piece = piece_in(&location["type"])?;
        let turns =
            Turns::ALL[ORIENTATIONS.iter().position(|&name| location["orientation"] == name)?];
        let centre = piece.centre(turns);
        let column = (location["x"].as_u64()? as u16).checked_sub(centre.column)?;
        let row = (location["y"].as_u64()? as u32).checked_sub(centre.row)?;
        self.board.play(Move::new(piece, turns, column).at_row(row)).ok()?;
        let current = self.queue.pop_front();
        if current != Some(piece) && std::mem::replace(&mut self.hold, current).is_none() {
            self.queue.pop_front();
        }
        Some(())
    }

    fn describe(&self, placement: Placement) -> Value {
        let Move { piece, turns, column, .. } = placement.mv();
        let centre = piece.centre(turns);
        let location = json!({
            "type": piece.letter(),
            "orientation": ORIENTATIONS[turns.index()],
            "x": column + centre.column,
            "y": placement.row() + centre.row,
        });
        json!({ "location": location, "spin": self.board.best_spin(placement, &Steering::SRS).to_string() })
    }
}

fn piece_in(letter: &Value) -> Option<Piece> {
    letter.as_str()?.parse().ok()
}

/// Answers a frontend with the moves that `choose` picks, until it says to quit.
pub(crate) fn serve(choose: impl Fn(&Position) -> Option<Placement>) -> Result<(), Box<dyn Error>> {
    let send = |message: Value| writeln!(io::stdout(), "{message}");
    send(
        json!({ "type": "info", "name": "greedy", "version": "1", "author": "", "features": [] }),
    )?;
    let mut position = Position::default();
    for line in io::stdin().lines() {
        let message: Value = serde_json::from_str(&line?)?;
        match message["type"].as_str().unwrap_or_default() {
            "rules" => send(json!({ "type": "ready" }))?,
            "start" => position = Position::from_start(&message).ok_or("a malformed start")?,
            "new_piece" => position.queue.extend(piece_in(&message["piece"])),
            "play" => position.play(&message["move"]["location"]).ok_or("an illegal move")?,
            "suggest" => {
                let moves = Vec::from_iter(choose(&position).map(|best| position.describe(best)));
                send(json!({ "type": "suggestion", "moves": moves }))?;
            }
            "quit" => break,
            _ => {}
        }
    }
    Ok(())
}
