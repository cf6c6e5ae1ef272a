//! Which cells of a row hold the game and its answer.

use std::ops::Range;

use tetris_notation::lines::{every_line, fumens, words};
use tetris_notation::list::is_title;

use super::cells::{BETWEEN, Cells};
use super::columns::Columns;
use super::entry::Entry;
use super::moves::{is_list, is_long_list};

/// The words with which a spreadsheet labels a row that sums up the others.
const SUMMARY_WORDS: [&str; 14] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "count",
    "average",
    "avg",
    "mean",
    "median",
    "summe",
    "gesamt",
    "totale",
    "合計",
    "итого",
];

/// What a row turns out to be.
pub(super) enum Content {
    Game(Entry),
    /// A comment that has as many cells as a row.
    Doubtful,
    /// A blank row, a comment or a code fence.
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) enum Pick {
    Column(Columns),
    /// The one cell that holds moves.
    ByContent {
        has_answers: bool,
    },
}

impl Pick {
    /// What the row is, or why it is refused.
    pub(super) fn content(self, cells: Cells) -> Result<Content, String> {
        let first_line = every_line(&cells.0).next();
        if cells.filled() == 0
            || first_line.is_some_and(|it| it.is_code_fence())
            || is_summary(&cells)
        {
            return Ok(Content::Nothing);
        }
        // A cell may start with `#` too, as a number or a spreadsheet's `#N/A` does.
        let may_be_comment = cells.0.trim_start().starts_with("# ");
        match self {
            Self::Column(columns) => in_columns(cells, columns, may_be_comment),
            Self::ByContent { .. } if may_be_comment && !is_numbered_game(&cells) => {
                Ok(Content::Nothing)
            }
            Self::ByContent { has_answers } => Ok(Content::Game(by_content(cells, has_answers))),
        }
    }
}

fn in_columns(cells: Cells, columns: Columns, may_be_comment: bool) -> Result<Content, String> {
    if may_be_comment && cells.len() < columns.count.unwrap_or(columns.games + 1) {
        return Ok(Content::Nothing);
    }
    // A line of words that ends before the column of games is a footer.
    if cells.len() <= columns.games
        && cells.0.contains(' ')
        && is_title(cells.0.replace(BETWEEN, " ").as_bytes())
    {
        return Ok(Content::Doubtful);
    }
    let entry = columns.entry(cells)?;
    let game = entry.row[entry.game.clone()].trim();
    let is_prose = || !game.is_empty() && is_title(game.as_bytes());
    if may_be_comment && (columns.games == 0 || is_prose()) {
        return Ok(Content::Doubtful);
    }
    if is_formula_error(game) {
        return Err(format!(
            "the game is {game}, a spreadsheet's error; write [] for the empty game"
        ));
    }
    Ok(Content::Game(entry))
}

/// As `#N/A` or `#REF!`.
fn is_formula_error(cell: &str) -> bool {
    let is_one_word = cell.starts_with('#') && !cell.contains(char::is_whitespace);
    is_one_word && (cell == "#N/A" || cell.ends_with(['!', '?']))
}

/// Whether the row is labelled as a total, and has no game.
fn is_summary(cells: &Cells) -> bool {
    let label = cells.iter().find(|cell| !cell.trim().is_empty()).unwrap_or_default();
    let is_summary_word = |word: &str| {
        SUMMARY_WORDS.contains(&word.trim_end_matches([':', '.']).to_lowercase().as_str())
    };
    let holds_game =
        |cell: &str| cell.contains('[') || words(cell).any(is_list) || !fumens(cell).is_empty();
    // A label is short, and a game may be very long.
    label.len() < 64 && words(label).any(is_summary_word) && !cells.iter().any(holds_game)
}

fn by_content(cells: Cells, has_answers: bool) -> Entry {
    if let Some(game) = only_game(&cells) {
        let answer = only_number_after(&cells, game.end).filter(|_| has_answers);
        return Entry { row: cells.0, game, answer };
    }
    // In quotes, lists that stand side by side get a message.
    let has_lists = cells.iter().any(is_long_list);
    let row = match has_lists {
        true => format!("\"{}\"", cells.0.replace(BETWEEN, "\",\"")),
        false => cells.0,
    };
    Entry { game: 0..row.len(), row, answer: None }
}

/// With no header, an answer is the one number on the right of its game.
fn only_number_after(cells: &Cells, offset: usize) -> Option<Range<usize>> {
    let is_whole = |cell: &str| {
        let (whole, decimals) = cell.trim().split_once(['.', ',']).unwrap_or((cell.trim(), ""));
        whole.parse::<u64>().is_ok() && decimals.bytes().all(|digit| digit == b'0')
    };
    let after = cells.spans().filter(|span| span.start > offset);
    let mut numbers = after.filter(|span| is_whole(&cells.0[span.clone()]));
    numbers.next().filter(|_| numbers.next().is_none())
}

/// Whether a row that starts with `#` has a label there, and is no list that is commented out.
fn is_numbered_game(cells: &Cells) -> bool {
    let label = cells.iter().next().unwrap_or_default().replace('#', "");
    is_title(label.as_bytes()) && only_game(cells).is_some()
}

/// Whether the row has a game beside cells that are something else.
pub(super) fn is_mixed(cells: &Cells) -> bool {
    cells.filled() > 1 && (cells.iter().any(is_long_list) || only_game(cells).is_some())
}

/// The one cell of a row that holds moves, if no other could.
fn only_game(cells: &Cells) -> Option<Range<usize>> {
    let long_list = cells.iter().position(is_long_list);
    let game = long_list.or_else(|| cells.iter().position(is_list))?;
    // Beside a single move, a cell that only looks like one may be a slip in a list of several.
    let could_be_moves =
        |cell: &str| is_list(cell) || long_list.is_none() && !is_title(cell.as_bytes());
    let mut others = cells.iter().take(game).chain(cells.iter().skip(game + 1));
    if others.any(could_be_moves) { None } else { cells.spans().nth(game) }
}
