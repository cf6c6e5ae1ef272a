//! The cells of a game in a table whose column of games is known.
//!
//! A list without quotes spills into the cells on its right, whatever their headings say.

use tetris_notation::lines::words;

use super::cells::Cells;
use super::entry::Entry;
use super::moves::{goes_on_from, is_list, moves_in};

/// Words in the heading of a column whose cells, such as `T01`, only look like moves.
const LABEL_WORDS: [&str; 3] = ["id", "case", "test"];

/// Where a table keeps its games and answers. Columns count from 0.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) games: usize,
    answers: Option<usize>,
    /// How many there are, if a header says so.
    pub(super) count: Option<usize>,
    /// The last column before the next heading.
    last_of_games: usize,
    /// Whether that next heading is one of labels.
    is_before_labels: bool,
    /// Whether the heading before that of the games is.
    is_after_labels: bool,
    /// Whether the user has named the column of games.
    is_chosen: bool,
}

impl Columns {
    /// For a table with no header.
    pub(super) fn numbered(games: usize) -> Self {
        Self {
            games,
            answers: None,
            count: None,
            last_of_games: games,
            is_before_labels: false,
            is_after_labels: false,
            is_chosen: true,
        }
    }

    pub(super) fn headed(
        header: &Cells,
        games: usize,
        answers: Option<usize>,
        is_chosen: bool,
    ) -> Self {
        let mut later = header.iter().skip(games + 1);
        let unheaded = later.clone().take_while(|heading| heading.trim().is_empty()).count();
        let heading_before = games.checked_sub(1).and_then(|index| header.iter().nth(index));
        Self {
            games,
            answers,
            count: Some(header.len()),
            last_of_games: games + unheaded,
            is_before_labels: later.nth(unheaded).is_some_and(is_of_labels),
            is_after_labels: heading_before.is_some_and(is_of_labels),
            is_chosen,
        }
    }

    /// The game of a row, or why it is in doubt.
    pub(super) fn entry(self, cells: Cells) -> Result<Entry, String> {
        let last = self.last_cell_of_game(&cells)?;
        let span_of = |index| cells.spans().nth(index);
        let end = cells.0.len();
        let game = span_of(self.games).zip(span_of(last));
        let game = game.map_or(end..end, |(first, last)| first.start..last.end);
        let pushed_right = last.saturating_sub(self.last_of_games);
        let answer = self.answers.map(|at| if at > self.games { at + pushed_right } else { at });
        let answer =
            answer.and_then(span_of).filter(|span| !cells.0[span.clone()].trim().is_empty());
        Ok(Entry { row: cells.0, game, answer })
    }

    fn last_cell_of_game(self, cells: &Cells) -> Result<usize, String> {
        let cell = |index| cells.iter().nth(index).unwrap_or_default();
        let first = cell(self.games);
        if let Some(before) = self.games.checked_sub(1).map(cell)
            && !(self.is_after_labels || self.is_chosen)
            && moves_in(before) == 1
            && moves_in(first) == 1
            && goes_on_from(first, before)
        {
            return Err(in_doubt(before));
        }
        // The cells that the row has beyond the header's can only be the game's.
        let spilt = self.count.map_or(0, |count| cells.len().saturating_sub(count));
        let unheaded = cells.iter().enumerate().take(self.last_of_games + 1).skip(self.games + 1);
        let last = match spilt {
            0 => unheaded.filter(|(_, cell)| is_list(cell)).last().map_or(self.games, |it| it.0),
            _ => self.last_of_games + spilt,
        };
        let next = cell(last + 1);
        if self.is_before_labels || !goes_on_from(first, next) {
            return Ok(last);
        }
        match moves_in(first) {
            // A list in the next column is another one.
            _ if last == self.games && moves_in(next) > 1 && moves_in(first) != 1 => Ok(last),
            2.. if last == self.games && self.is_chosen => Ok(last),
            2.. if last == self.games => Err(in_doubt(next)),
            _ => {
                let later = cells.iter().skip(last + 1);
                Ok(last + later.take_while(|cell| goes_on_from(first, cell)).count())
            }
        }
    }
}

fn is_of_labels(heading: &str) -> bool {
    let is_label = |word: &str| LABEL_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
    words(&heading.replace(['_', '-'], " ")).any(is_label)
}

fn in_doubt(cell: &str) -> String {
    format!(
        "{} may be a move of the game beside it, or belong to its own column; put it in the game's cell, or choose the column of games by its heading",
        cell.trim()
    )
}
