//! A board that stands above the moves or the queues of a text.

use std::ops::Range;

use nom::Offset;

use crate::board::{may_be_of_board, shows_board};
use crate::characters::is_quote;
use crate::line_ends::{self, is_end};
use crate::lines::{Line, lines};
use crate::list::is_title;
use crate::queue::{self, quiz_text};

/// The lines of a text above its first game or queue.
///
/// ```
/// use tetris_notation::Lead;
///
/// let text = "# two rows\n######....\n######....\nO06,O08\n";
/// let (board, moves) = Lead::above_moves(text).split(text).unwrap();
/// assert_eq!(board, "\n######....\n######....");
/// assert_eq!(moves.lines().nth(3), Some("O06,O08"));
/// assert_eq!(Lead::above_queues("##########\nOO\n").split("##########\nOO\n"), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lead {
    /// The bytes of a board among them.
    board: Option<Range<usize>>,
    is_whole: bool,
}

impl Lead {
    /// The lines above the first move list or fumen.
    pub fn above_moves(text: &str) -> Self {
        Self::above(text, &|line| {
            let content = line.content();
            let is_empty_game = content.contains(|c| c == '[' || is_quote(c))
                && !content.contains(char::is_alphabetic);
            is_empty_game || !is_title(line.text.as_bytes())
        })
    }

    /// The lines above the first queue.
    pub fn above_queues(text: &str) -> Self {
        Self::above(text, &|line| {
            let content = line.content();
            quiz_text(line.text).is_some() || !content.is_empty() && !queue::is_title(content)
        })
    }

    fn above(text: &str, ends_it: &dyn Fn(Line<'_>) -> bool) -> Self {
        let mut rows = None::<Range<usize>>;
        let mut has_board = false;
        let mut is_whole = false;
        for line in lines(text) {
            if may_be_of_board(line.text) {
                let start = text.offset(line.text);
                rows.get_or_insert(start..start).end = start + line.text.len();
                has_board |= shows_board(line.text);
            } else if ends_it(line) {
                is_whole = true;
                break;
            }
        }
        Self { board: rows.filter(|_| has_board), is_whole }
    }

    /// Whether a game or a queue was found, so that more text would add nothing.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether there is a board.
    pub fn has_board(&self) -> bool {
        self.board.is_some()
    }

    /// If there is a board: that, on the same lines as in `text`, and `text` with spaces in its place.
    pub fn split(&self, text: &str) -> Option<(String, String)> {
        let span = self.board.clone()?;
        let lines_above = line_ends::count(&text.as_bytes()[..span.start]);
        let board = "\n".repeat(lines_above) + &text[span.clone()];
        let blank = |byte: u8| if is_end(byte.into()) { char::from(byte) } else { ' ' };
        let mut rest = text.to_owned();
        rest.replace_range(span.clone(), &String::from_iter(text[span].bytes().map(blank)));
        Some((board, rest))
    }
}
