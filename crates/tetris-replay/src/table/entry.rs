//! A row's game and its answer, as a line of a move list, and the way back from that line.

use std::ops::Range;

use tetris_notation::Excerpt;
use tetris_notation::line_ends::{self, is_end};
use tetris_notation::lines::{fumens, words};
use tetris_notation::list::Position;

use super::cells::BETWEEN;

/// A row that holds a game.
pub(super) struct Entry {
    /// What the user wrote, but for the quotes that only mark cells.
    pub(super) row: String,
    pub(super) game: Range<usize>,
    pub(super) answer: Option<Range<usize>>,
}

impl Entry {
    /// Whether the game is left out, and not written as the empty list.
    pub(super) fn lacks_game(&self) -> bool {
        self.has_no_word() && !self.game_text().starts_with('[')
    }

    fn has_no_word(&self) -> bool {
        self.game_text().split(BETWEEN).all(|cell| words(cell).next().is_none())
    }

    /// A comma at its end would join the game to the next.
    fn game_text(&self) -> &str {
        let is_padding = |c: char| c.is_whitespace() || [',', ';', BETWEEN].contains(&c);
        self.row[self.game.clone()].trim_end_matches(is_padding)
    }

    /// The line, without its end. It is made in place, since a row may be very long.
    pub(super) fn into_line(self) -> Vec<u8> {
        let answer = self.answer.clone().map(|span| self.row[span].trim());
        // Some spreadsheets write a decimal comma.
        let arrow = answer.map(|number| format!(" -> {number}").replace(',', "."));
        let mut line = if self.has_no_word() { b"[]".to_vec() } else { self.into_game() };
        line.extend(arrow.unwrap_or_default().replace(is_end, " ").bytes());
        line
    }

    fn into_game(self) -> Vec<u8> {
        let text = self.game_text();
        // A comment must end with its line of the cell. A fumen's link may hold a `#` of its own.
        let has_comments = text.contains('#') && fumens(text).is_empty();
        let len = text.len();
        let mut game = self.row.into_bytes();
        game.drain(..self.game.start);
        game.truncate(len);
        let mut in_comment = false;
        for byte in &mut game {
            let symbol = char::from(*byte);
            in_comment = has_comments && symbol == '#' || in_comment && !is_end(symbol);
            if in_comment || is_end(symbol) {
                *byte = b' ';
            } else if symbol == BETWEEN {
                *byte = b',';
            }
        }
        game
    }

    /// The place in `written`, the user's own row, for a position in the line.
    pub(super) fn excerpt(&self, written: &str, at: Position) -> Excerpt {
        let game = self.game_text();
        let in_game = game.char_indices().nth(at.column.saturating_sub(1) as usize);
        let span = match (in_game, &self.answer) {
            (Some((start, _)), _) => {
                let end = game.floor_char_boundary(start + at.len);
                self.game.start + start..self.game.start + end
            }
            (None, Some(answer)) if at.len > 0 => answer.clone(),
            (None, _) => self.game.start + game.len()..self.game.start + game.len(),
        };
        // The two texts differ only in quotes, so any other byte has the same rank in both.
        let rank = |offset: usize| self.row[..offset].bytes().filter(|&byte| byte != b'"').count();
        let offsets = || (0..written.len()).filter(|&offset| written.as_bytes()[offset] != b'"');
        let start = offsets().nth(rank(span.start)).unwrap_or(written.len());
        let end = offsets().take(rank(span.end)).last().map_or(start, |last| start.max(last + 1));

        let before = &written[..written.floor_char_boundary(start)];
        let line = at.line + line_ends::count(before.as_bytes()) as u64;
        let column = before.rsplit(is_end).next().map_or(0, |text| text.chars().count()) + 1;
        Excerpt::new(written.as_bytes(), start..end, line, column as u64)
    }
}
