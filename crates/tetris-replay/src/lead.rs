//! A board that stands above the games of a stream.

use std::io::{self, Cursor, Read};

use tetris_notation::Lead;
use tetris_notation::line_ends::whole_lines;

use crate::text::{decoded, read_sample};

/// The most bytes above the first game in which a board is looked for.
const LONGEST_LEAD: usize = 1 << 20;

/// Takes the board from above the first game, if there is one. It keeps its line numbers, and so
/// does the rest, which has blank lines in its place.
///
/// ```
/// use std::io::read_to_string;
///
/// let (board, games) = tetris_replay::take_board(&b"....######\nI00"[..])?;
/// assert_eq!((board.unwrap().as_str(), read_to_string(games)?.trim()), ("....######", "I00"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If reading fails.
pub fn take_board(reader: impl Read) -> io::Result<(Option<String>, impl Read)> {
    let mut reader = decoded(reader);
    let lead_of = |lines: &[u8]| Lead::above_moves(&String::from_utf8_lossy(lines));
    // A row is at most 1024 cells, so a longer line needs no end to show that it is none.
    let is_enough = |sample: &[u8]| {
        let lines = whole_lines(sample);
        let lead = lead_of(lines);
        lead.is_whole() || !lead.has_board() && sample.len() - lines.len() > 1 << 14
    };
    let (mut sample, is_all) = read_sample(&mut reader, LONGEST_LEAD, &is_enough)?;
    let lines_len = if is_all { sample.len() } else { whole_lines(&sample).len() };
    let lines = String::from_utf8_lossy(&sample[..lines_len]);
    let (board, rest) = Lead::above_moves(&lines).split(&lines).unzip();
    if let Some(rest) = rest {
        sample = [rest.as_bytes(), &sample[lines_len..]].concat();
    }
    // A keyboard would wait for a second end of input.
    let more = reader.take(if is_all { 0 } else { u64::MAX });
    Ok((board, Cursor::new(sample).chain(more)))
}
