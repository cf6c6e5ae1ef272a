//! Pieces that are drawn beside each other, on the same lines.

use std::ops::Range;

use super::problem::MAX_CELLS;
use super::symbols::is_gap;
use crate::characters::is_blank;
use crate::lines::Line;

/// The lines of each piece, if columns with nothing in them part the block.
pub(super) fn cut<'a>(block: &[Line<'a>]) -> Option<Vec<Vec<Line<'a>>>> {
    let has_names = block.len() > 1 && block[0].text.split(is_blank).any(is_name);
    let rows = &block[usize::from(has_names)..];
    // With these, a symbol's place on the page is not its column.
    let is_aligned = !rows.iter().any(|row| row.text.contains(['/', ':', '\t']));
    if !is_aligned || block.len() > MAX_CELLS {
        return None;
    }
    let is_spaced =
        rows.iter().all(|row| row.text.split(is_blank).all(|it| it.chars().count() < 2));
    let spans = drawn_spans(block, if is_spaced || has_names { 2 } else { 1 });
    if !(2..=MAX_CELLS).contains(&spans.len()) {
        return None;
    }
    let mut pieces = vec![Vec::new(); spans.len()];
    for line in block {
        let starts = Vec::from_iter(characters(line).map(|(at, _)| at));
        let offset = |column: usize| starts.get(column).copied().unwrap_or(line.text.len());
        for (piece, span) in pieces.iter_mut().zip(&spans) {
            piece.push(Line { text: &line.text[offset(span.start)..offset(span.end)], ..*line });
        }
    }
    pieces.into_iter().map(|piece| without_empty_lines(piece, has_names)).collect()
}

/// Whether what was taken for a name is rather the top row of some pieces, as `III LLL DD` is.
pub(super) fn is_top_row(name: &str) -> bool {
    let words = || name.split(is_blank).filter(|word| !word.is_empty());
    words().count() > 1 && !words().any(is_name) && words().any(|word| word.chars().count() > 1)
}

/// A row of a piece has one symbol, but for its gaps.
fn is_name(word: &str) -> bool {
    let mut letters = word.chars().filter(|c| c.is_alphabetic());
    word.ends_with(':') || letters.next().is_some_and(|first| letters.any(|other| other != first))
}

fn characters<'a>(line: &Line<'a>) -> impl Iterator<Item = (usize, char)> + use<'a> {
    line.text.char_indices().filter(|&(_, c)| c != '\u{feff}')
}

fn is_drawn(c: char) -> bool {
    !is_blank(c) && !is_gap(c)
}

/// The columns of each piece, where at least `gutter` empty ones part two.
fn drawn_spans(block: &[Line<'_>], gutter: usize) -> Vec<Range<usize>> {
    let mut is_used = Vec::new();
    for (column, (_, c)) in block.iter().flat_map(|line| characters(line).enumerate()) {
        is_used.resize(is_used.len().max(column + 1), false);
        is_used[column] |= is_drawn(c);
    }
    let mut spans = Vec::<Range<usize>>::new();
    for column in (0..is_used.len()).filter(|&column| is_used[column]) {
        match spans.last_mut().filter(|span| column - span.end < gutter) {
            Some(span) => span.end = column + 1,
            None => spans.push(column..column + 1),
        }
    }
    spans
}

/// `None` if an empty line lies inside the piece, since its parts could be anything.
fn without_empty_lines(mut piece: Vec<Line<'_>>, has_name: bool) -> Option<Vec<Line<'_>>> {
    let is_used = |line: &Line<'_>| line.text.contains(is_drawn);
    let rows = piece[usize::from(has_name)..].iter();
    let mut after_piece = rows.skip_while(|it| !is_used(it)).skip_while(|it| is_used(it));
    if after_piece.any(is_used) {
        return None;
    }
    piece.retain(is_used);
    Some(piece)
}
