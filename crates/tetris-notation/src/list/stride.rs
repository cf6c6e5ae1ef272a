//! Watches the text between moves for a gap that the shortcut may repeat.

use super::punctuation::Punctuation;
use super::{Gap, Position};

/// A gap that the grammar has accepted, and what it does to a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    pub(super) gap: Gap,
    lines: u64,
    /// The columns that it adds, or after a line break the column at which it ends.
    columns: u64,
}

impl Stride {
    /// The position after `text`, which is `count` times the gap and a move.
    pub(super) fn after(&self, text: &[u8], count: u64, mut position: Position) -> Position {
        position.offset += text.len() as u64;
        position.line += count * self.lines;
        // Moves are ASCII, so their bytes are their columns.
        if self.lines == 0 {
            let move_bytes = text.len() as u64 - count * self.gap.as_bytes().len() as u64;
            position.column += count * self.columns + move_bytes;
        } else {
            let is_in_move = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'@';
            position.column =
                self.columns + text.iter().rev().take_while(is_in_move).count() as u64;
        }
        position
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct GapWatch {
    /// The game after its last move, and where that move ended.
    last_move: Option<(Punctuation, Position)>,
    /// The text since then, cut just past the longest gap.
    text: Vec<u8>,
    stride: Option<Stride>,
}

impl GapWatch {
    /// What may be repeated from here. There is something only right after a move.
    pub(super) fn stride(&self) -> Option<&Stride> {
        self.stride.as_ref()
    }

    /// Notes text that is no move.
    pub(super) fn pass(&mut self, text: &[u8]) {
        let room = (Gap::MAX_LEN + 1).saturating_sub(self.text.len());
        self.text.extend(text.iter().take(room));
        self.stride = None;
    }

    /// Notes the move at `place`, which has made the game what it is now.
    ///
    /// If the gap and the move have only added a move to the game, then so will the same gap again.
    pub(super) fn note_move(&mut self, game: &Punctuation, place: Position, end: Position) {
        let before = self.last_move.replace((game.clone(), end));
        self.stride = before.and_then(|(before, start)| {
            let lines = place.line - start.line;
            let columns = if lines == 0 { place.column - start.column } else { place.column };
            let gap = Gap::new(&self.text)?;
            game.is_one_move_after(&before).then_some(Stride { gap, lines, columns })
        });
        self.text.clear();
    }

    /// Notes moves that the shortcut has read. They have brought the game and the position to these.
    pub(super) fn note_run(&mut self, game: &Punctuation, end: Position) {
        self.last_move = Some((game.clone(), end));
    }

    pub(super) fn end_game(&mut self) {
        self.last_move = None;
        self.stride = None;
    }
}
