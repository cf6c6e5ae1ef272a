//! The steps of a trace: each move of a game, and what it did.

use std::io::{self, Write};

use serde::Serialize;
use tetris_engine::Landing;
use tetris_geometry::{Cell, Move, TSpin};

use super::line::Line;
use crate::json::Cleared;

/// One move of a game, and what it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Step {
    game: u64,
    index: u64,
    #[serde(rename = "move")]
    mv: Move,
    cells: [Cell; 4],
    cleared: Cleared,
    spin: TSpin,
    lines: u64,
    height: u32,
}

impl Step {
    /// Writes the step as a line of text. A formatter would take several times as long.
    ///
    /// # Errors
    /// If writing fails.
    #[inline]
    pub(crate) fn write_line(&self, out: &mut impl Write) -> io::Result<()> {
        // With every number at its greatest, this is under 180 bytes.
        let mut line = Line::new();
        line.push_number(self.game);
        line.push(b'\t');
        line.push_number(self.index);
        line.push(b'\t');
        self.mv.with_bytes(|text| line.push_all(text));
        for (cell, &before) in self.cells.iter().zip(b"\t   ") {
            line.push(before);
            line.push_cell(*cell);
        }
        for (row, &before) in self.cleared.0.cleared().zip(b"\t   ") {
            line.push(before);
            line.push_number(row.into());
        }
        if self.cleared.0.lines() == 0 {
            line.push_all(b"\t-");
        }
        line.push(b'\n');
        out.write_all(line.as_bytes())
    }

    /// Writes the step as it serialises, and a line break. No value needs escaping, and for a long
    /// trace this is faster.
    ///
    /// # Errors
    /// If writing fails.
    #[inline]
    pub(crate) fn write_json_line(&self, out: &mut impl Write) -> io::Result<()> {
        // With every number at its greatest, this is 292 bytes.
        let mut line = Line::new();
        line.push_all(br#"{"game":"#);
        line.push_number(self.game);
        line.push_all(br#","index":"#);
        line.push_number(self.index);
        line.push_all(br#","move":""#);
        self.mv.with_bytes(|text| line.push_all(text));
        line.push_all(br#"","cells":"#);
        for (cell, &before) in self.cells.iter().zip(b"[,,,") {
            line.push(before);
            line.push(b'[');
            line.push_cell(*cell);
            line.push(b']');
        }
        line.push_all(br#"],"cleared":["#);
        for (index, row) in self.cleared.0.cleared().enumerate() {
            if index > 0 {
                line.push(b',');
            }
            line.push_number(row.into());
        }
        line.push_all(br#"],"spin":""#);
        line.push_all(self.spin.name().as_bytes());
        line.push_all(br#"","lines":"#);
        line.push_number(self.lines);
        line.push_all(br#","height":"#);
        line.push_number(self.height.into());
        line.push_all(b"}\n");
        out.write_all(line.as_bytes())
    }
}

/// Numbers the moves of one game after another, and keeps each game's running lines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    games_before: u64,
    moves: u64,
    lines: u64,
}

impl Trace {
    /// A trace that joins the game after `games_before` others, when it has these moves and lines.
    pub(super) fn joining(games_before: u64, moves: u64, lines: u64) -> Self {
        Self { games_before, moves, lines }
    }

    /// The step for the next move, which left a stack of this height.
    pub(crate) fn step(&mut self, landing: Landing, height: u32) -> Step {
        self.moves += 1;
        self.lines += u64::from(landing.lines());
        Step {
            game: self.games_before + 1,
            index: self.moves,
            mv: landing.mv(),
            cells: landing.cells(),
            cleared: Cleared(landing),
            spin: landing.spin(),
            lines: self.lines,
            height,
        }
    }

    /// Goes on to the next game.
    pub(crate) fn end_game(&mut self) {
        *self = Self { games_before: self.games_before + 1, ..Self::default() };
    }
}
