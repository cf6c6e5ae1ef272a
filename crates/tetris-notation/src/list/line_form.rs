//! The punctuation that the lines of a batch have in common, for the shortcut.

use tetris_geometry::Width;

use super::{Event, Gap, Layout, Notation, Scanner};
use crate::line_ends;

const MAX_MARGIN: usize = 32;

/// How a game is written on one line: `"O00,T24"` has a quote, moves with commas, and a quote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineForm {
    before: Vec<u8>,
    gap: Gap,
    after: Vec<u8>,
}

impl LineForm {
    /// The form of `line`, if the grammar reads every line of that form as one game and no more.
    pub fn of(line: &[u8], notation: Notation, layout: Layout, width: Width) -> Option<Self> {
        let line = line_ends::trim(line);
        let start = line.iter().position(u8::is_ascii_alphanumeric)?;
        let end = line.iter().rposition(u8::is_ascii_alphanumeric)? + 1;
        let moves = &line[start..end];
        let first_len = moves.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        let (first, rest) = moves.split_at(first_len);
        let gap_len = rest.iter().take_while(|byte| !byte.is_ascii_alphanumeric()).count();
        // A game of one move shows no gap, so it gets the usual one.
        let gap = Gap::new(if rest.is_empty() { b"," } else { &rest[..gap_len] })?;
        if start.max(line.len() - end).max(first_len) > MAX_MARGIN {
            return None;
        }
        // Another line end, as in CR CR LF, would put the numbers of later lines out.
        if line_ends::first_len(line).is_some() {
            return None;
        }
        let form = Self { before: line[..start].to_vec(), gap, after: line[end..].to_vec() };
        // The grammar tells one move from several, and what one gap does from what two do. It counts no further.
        let is_a_game =
            |count| form.is_a_game(&vec![first; count], Scanner::new(notation, layout, width));
        (1..=3).all(is_a_game).then_some(form)
    }

    fn is_a_game(&self, moves: &[&[u8]], mut scanner: Scanner) -> bool {
        let line =
            [&self.before[..], &moves.join(self.gap.as_bytes()), &self.after, b"\n"].concat();
        let mut rest = &line[..];
        let mut next = || scanner.next(&mut rest, false);
        moves.iter().all(|_| matches!(next(), Some(Event::Move(_))))
            && next() == Some(Event::GameEnd { expected: None })
            && scanner.position().line == 1
            && rest.is_empty()
    }

    /// What stands between two moves.
    pub fn gap(&self) -> &Gap {
        &self.gap
    }

    /// The moves and gaps of a line, if it starts and ends as this form does.
    #[inline]
    pub fn inside<'a>(&self, line: &'a [u8]) -> Option<&'a [u8]> {
        let line = line_ends::trim(line);
        if self.before.is_empty() && self.after.is_empty() {
            return Some(line);
        }
        line.strip_prefix(&self.before[..])?.strip_suffix(&self.after[..])
    }
}
