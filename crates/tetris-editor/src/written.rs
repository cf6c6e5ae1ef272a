//! Where a game stands in the user's text, so that it can be edited there.

use std::ops::Range;

use tetris_geometry::{Move, Width};
use tetris_notation::line_ends::is_end;
use tetris_notation::list::{Event, Layout, Notation, Scanner};

const EMPTY_LIST: &str = "[]";

/// The bytes that one game takes.
#[derive(Debug, Default)]
pub(crate) struct Written {
    /// Its moves, up to any that is misspelt, with that one.
    moves: Vec<Range<usize>>,
    /// What they are.
    spelt: Vec<Move>,
    /// If it has none, and is written so, the brackets.
    empty_list: Option<Range<usize>>,
    /// Whether the text holds other games too.
    pub(crate) has_neighbours: bool,
    /// The fumen that stands for it.
    pub(crate) fumen: Option<Range<usize>>,
}

impl Written {
    /// The game in `text` that has `games_before` others before it.
    pub(crate) fn find(text: &str, width: Width, mut games_before: usize) -> Self {
        let mut scanner = Scanner::new(Notation::Standard, Layout::Lines, width);
        let mut rest = text.as_bytes();
        let mut game = Self::default();
        while let Some(event) = scanner.next(&mut rest, true) {
            let start = scanner.position().offset as usize;
            let span = start..start + scanner.position().len;
            match event {
                Event::GameEnd { .. } if games_before == 0 => {
                    let end = (text.len() - rest.len()).min(text.len());
                    game.empty_list = text
                        .get(..end)
                        .and_then(|it| it.rfind(EMPTY_LIST))
                        .map(|at| at..at + EMPTY_LIST.len());
                    break;
                }
                Event::GameEnd { .. } => games_before -= 1,
                Event::Move(mv) if games_before == 0 => {
                    game.moves.push(span);
                    game.spelt.push(mv);
                }
                Event::Problem(_) if games_before == 0 && is_a_word(text.get(span.clone())) => {
                    game.moves.push(span)
                }
                Event::Fumen(_) if games_before == 0 => game.fumen = Some(span),
                _ => {}
            }
        }
        game
    }

    pub(crate) fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Whether these are its first moves, but for their rows.
    pub(crate) fn starts_with(&self, moves: &[Move]) -> bool {
        let dropped = |mv: &Move| Move { row: None, ..*mv };
        self.spelt.iter().take(moves.len()).map(dropped).eq(moves.iter().map(dropped))
    }

    /// `text` with `mv` after so many moves of the game. A game without moves gets a new line.
    pub(crate) fn insert(&self, text: &str, moves_before: usize, mv: Move) -> String {
        let mut gaps = (1..self.moves.len()).filter_map(|index| self.gap_before(text, index));
        let usual_gap = gaps.find(|gap| !gap.is_empty() && !gap.contains(is_end)).unwrap_or(",");
        let mut edited = text.to_owned();
        match (self.moves.iter().take(moves_before).next_back(), self.moves.first()) {
            (Some(before), _) => edited.insert_str(before.end, &format!("{usual_gap}{mv}")),
            (None, Some(first)) => edited.insert_str(first.start, &format!("{mv}{usual_gap}")),
            (None, None) if let Some(span) = self.empty_list.clone() => {
                edited.replace_range(span, &mv.to_string())
            }
            (None, None) if text.is_empty() || text.ends_with(is_end) => edited += &mv.to_string(),
            (None, None) => edited += &format!("\n{mv}"),
        }
        edited
    }

    /// `text` without the move of this index, and without one of the gaps beside it.
    pub(crate) fn remove(&self, text: &str, index: usize) -> Option<String> {
        let mut cut = self.moves.get(index)?.clone();
        match (self.gap_before(text, index), self.gap_before(text, index + 1)) {
            // The line breaks stay where they were, unless a line loses its only move.
            (Some(before), Some(after)) if after.contains(is_end) => cut.start -= before.len(),
            (_, Some(after)) => cut.end += after.len(),
            (Some(before), None) => cut.start -= before.len(),
            // Nothing is known of what follows a misspelt move.
            (None, None) => {
                let after = &text[cut.end..];
                cut.end += after.len() - after.trim_start_matches([',', ';']).len();
            }
        }
        let mut edited = text.to_owned();
        // A game that vanished would leave another on the screen, to take the next edit.
        let line_start = text[..cut.start].rfind(is_end).map_or(0, |at| at + 1);
        let vanishes = self.moves.len() == 1 && text[line_start..cut.start].trim().is_empty();
        edited.replace_range(cut, if vanishes && self.has_neighbours { EMPTY_LIST } else { "" });
        Some(edited)
    }

    /// What parts a move from the one before, if that can be copied or cut without harm: it holds
    /// no comment, and closes each quote that it opens.
    fn gap_before<'a>(&self, text: &'a str, index: usize) -> Option<&'a str> {
        let gap = &text[self.moves.get(index.checked_sub(1)?)?.end..self.moves.get(index)?.start];
        let is_plain = gap.chars().all(|c| c.is_whitespace() || ",;\"'".contains(c));
        let quotes = gap.matches(['"', '\'']).count();
        (is_plain && quotes.is_multiple_of(2)).then_some(gap)
    }
}

fn is_a_word(text: Option<&str>) -> bool {
    text.is_some_and(|text| text.starts_with(char::is_alphanumeric))
}
