//! Spreadsheets, in which one column holds the games.

use std::convert::Infallible;
use std::io::{self, Cursor, Read};
use std::num::NonZeroUsize;
use std::str::FromStr;

use csv::ReaderBuilder;
use tetris_notation::line_ends::whole_lines;
use tetris_notation::lines::{Line, every_line, lines, words};
use tetris_notation::list::is_title;
use tetris_notation::{parse_fixed_moves, parse_moves};
use thiserror::Error;

use crate::WholeLines;
use crate::text::decoded;

/// So much of the input is looked at, to see what kind of table it is.
const SAMPLE_BYTES: usize = 1 << 16;
/// The most bytes in a row, which is held whole.
const LONGEST_ROW: usize = 64 << 20;
const MOVES: &str = "moves";

/// A column. `FromStr` reads its number, or else its heading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// The one with this heading, in either case.
    Headed(String),
    /// The one with this number, from 1.
    Numbered(NonZeroUsize),
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Headed(text.trim().to_owned()), Self::Numbered))
    }
}

/// Why a table cannot be read.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The first row has no such heading.
    #[error("no column has the heading {0:?}")]
    NoSuchColumn(String),
}

/// What to look for in input that may be a table.
///
/// ```
/// use std::io::read_to_string;
///
/// let games = tetris_replay::Table::default().games(&b"id\tMoves\nT01\tO00,O02\n"[..])?;
/// assert_eq!(read_to_string(games)?.trim(), "O00,O02");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Table {
    /// The column of the games. By default it is the one headed `moves`, if there is one.
    pub column: Option<Column>,
    /// Whether the input is known to be a spreadsheet, so that it may be a table with no header.
    pub is_spreadsheet: bool,
    /// Headings for a column of results. The first that is found is given after `->`.
    pub result_headings: &'static [&'static str],
}

impl Table {
    /// The games of a table, each on the line of its row. Input that is no table passes through.
    ///
    /// # Errors
    /// If reading fails, or the column is not there.
    pub fn games<'r>(&self, reader: impl Read + 'r) -> Result<Box<dyn Read + 'r>, TableError> {
        let mut reader = decoded(reader);
        let sample = self.read_sample(&mut reader)?;
        let plan = self.plan(&String::from_utf8_lossy(&sample))?;
        let source = Cursor::new(sample).chain(reader);
        Ok(match plan {
            Some(plan) => Box::new(Games::new(source, plan)),
            None => Box::new(source),
        })
    }

    /// A pipe may have nothing after its first line until that is answered.
    fn read_sample(&self, reader: &mut impl Read) -> io::Result<Vec<u8>> {
        let has_a_row = |sample: &[u8]| {
            lines(&String::from_utf8_lossy(whole_lines(sample)))
                .any(|line| !line.content().is_empty())
        };
        let mut sample = Vec::new();
        let mut chunk = [0; 4096];
        while sample.len() < SAMPLE_BYTES && (self.is_spreadsheet || !has_a_row(&sample)) {
            match reader.read(&mut chunk)? {
                0 => break,
                count => sample.extend_from_slice(&chunk[..count]),
            }
        }
        Ok(sample)
    }

    fn plan(&self, sample: &str) -> Result<Option<Plan>, TableError> {
        let rows = || lines(sample).filter(|line| !line.content().is_empty());
        let Some(first) = rows().next() else { return Ok(None) };
        let heading = match &self.column {
            Some(Column::Headed(heading)) => heading,
            Some(Column::Numbered(number)) => {
                let pick = Pick::Column { games: number.get() - 1, results: None, columns: None };
                return Ok(Some(Plan {
                    delimiter: delimiter_of(first.text),
                    header_line: 0,
                    pick,
                }));
            }
            None => MOVES,
        };
        // Titles may stand above the header.
        let may_be_header =
            |line: &Line<'_>| self.column.is_some() || words(line.text).all(|word| !is_list(word));
        for line in rows().take_while(may_be_header) {
            let delimiter = delimiter_of(line.text);
            let cells = cells_of(line.text, delimiter);
            let find =
                |heading: &str| cells.iter().position(|it| it.trim().eq_ignore_ascii_case(heading));
            let Some(games) = find(heading) else { continue };
            if cells.len() == 1 && self.column.is_none() {
                // Under a lone heading each line is a game, of any length.
                return Ok(None);
            }
            let results = self.result_headings.iter().find_map(|heading| find(heading));
            let pick = Pick::Column { games, results, columns: Some(cells.len()) };
            return Ok(Some(Plan { delimiter, header_line: line.number, pick }));
        }
        if self.column.is_some() {
            return Err(TableError::NoSuchColumn(heading.to_owned()));
        }
        let beside_others = rows().filter(|_| self.is_spreadsheet).find_map(|line| {
            let delimiter = delimiter_of(line.text);
            let cells = cells_of(line.text, delimiter);
            let is_mixed = cells.iter().filter(|cell| !cell.trim().is_empty()).count() > 1
                && (cells.iter().any(|cell| is_long_list(cell)) || only_game(&cells).is_some());
            is_mixed.then_some(delimiter)
        });
        Ok(beside_others.map(|delimiter| Plan {
            delimiter,
            header_line: 0,
            pick: Pick::ByContent { has_results: !self.result_headings.is_empty() },
        }))
    }
}

/// A tab if there is one outside quotes, or else a semicolon, since a list has commas of its own.
fn delimiter_of(line: &str) -> u8 {
    let unquoted = String::from_iter(line.split('"').step_by(2));
    [b'\t', b';'].into_iter().find(|byte| unquoted.as_bytes().contains(byte)).unwrap_or(b',')
}

fn cells_of(row: &str, delimiter: u8) -> Vec<String> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter).buffer_capacity(row.len() + 1);
    let record = builder.from_reader(row.as_bytes()).into_records().flatten().next();
    record.iter().flatten().map(str::to_owned).collect()
}

fn moves_in(cell: &str) -> usize {
    parse_moves(cell).or_else(|_| parse_fixed_moves(cell)).map_or(0, |moves| moves.len())
}

fn is_list(cell: &str) -> bool {
    moves_in(cell) > 0
}

/// Whether the cell holds several moves, perhaps with a slip among them.
fn is_long_list(cell: &str) -> bool {
    moves_in(cell) > 1 || words(cell).filter(|word| is_list(word)).nth(1).is_some()
}

/// The one cell of a row that holds moves, if no other could.
fn only_game(cells: &[String]) -> Option<&str> {
    let long_list = cells.iter().position(|cell| is_long_list(cell));
    let game = long_list.or_else(|| cells.iter().position(|cell| is_list(cell)))?;
    // Beside a single move, a cell that only looks like one may be a slip in a list of several.
    let could_be_moves =
        |cell: &str| is_list(cell) || long_list.is_none() && !is_title(cell.as_bytes());
    let mut others = cells[..game].iter().chain(&cells[game + 1..]);
    (!others.any(|cell| could_be_moves(cell))).then_some(&cells[game])
}

struct Plan {
    delimiter: u8,
    /// The lines up to this one hold no games.
    header_line: usize,
    pick: Pick,
}

enum Pick {
    Column { games: usize, results: Option<usize>, columns: Option<usize> },
    ByContent { has_results: bool },
}

impl Pick {
    /// The row as a line of a move list.
    fn line(&self, cells: &[String]) -> String {
        let Self::Column { games, results, columns } = *self else {
            return match only_game(cells) {
                Some(game) => {
                    // With no header, a result is the one number on the right of its game.
                    let after = cells.iter().skip_while(|cell| *cell != game).skip(1);
                    match Vec::from_iter(after.filter(|cell| cell.trim().parse::<u64>().is_ok()))[..]
                    {
                        [result] if matches!(self, Self::ByContent { has_results: true }) => {
                            format!("{game} -> {result}")
                        }
                        _ => game.to_owned(),
                    }
                }
                // In quotes, lists that stand side by side get a message.
                None if cells.iter().any(|cell| is_long_list(cell)) => {
                    format!("\"{}\"", cells.join("\",\""))
                }
                None => cells.join(","),
            };
        };
        // A list with commas and no quotes spills into more cells than the header has.
        let spilt = columns.map_or(0, |columns| cells.len().saturating_sub(columns));
        let list = cells.get(games..=games + spilt).unwrap_or_default().join(",");
        let list = if words(&list).next().is_some() { list } else { "[]".to_owned() };
        let result = results.and_then(|at| cells.get(if at > games { at + spilt } else { at }));
        match result.filter(|result| !result.trim().is_empty()) {
            Some(result) => format!("{list} -> {result}"),
            None => list,
        }
    }
}

/// A table, read as one move list a line.
struct Games<R> {
    parts: WholeLines<R>,
    plan: Plan,
    lines_read: usize,
    /// The lines of a row that is still inside quotes.
    open_row: String,
    has_open_quote: bool,
    unread: Cursor<Vec<u8>>,
}

impl<R: Read> Games<R> {
    fn new(source: R, plan: Plan) -> Self {
        Self {
            parts: WholeLines::new(source, LONGEST_ROW),
            plan,
            lines_read: 0,
            open_row: String::new(),
            has_open_quote: false,
            unread: Cursor::default(),
        }
    }

    /// A line for each that has arrived, so that a fault keeps its line's number.
    fn next_lines(&mut self) -> io::Result<String> {
        let Some(part) = self.parts.next_part().map_err(io::Error::other)? else {
            let unclosed = io::Error::other("the table ends inside quotes");
            return if self.has_open_quote { Err(unclosed) } else { Ok(String::new()) };
        };
        let mut games = String::new();
        for line in every_line(&part) {
            self.lines_read += 1;
            if self.has_open_quote || self.lines_read > self.plan.header_line && !is_comment(line) {
                games += &self.add_to_row(line.text)?;
            }
            games.push('\n');
        }
        Ok(games)
    }

    /// The row's game, once it is whole.
    fn add_to_row(&mut self, line: &str) -> io::Result<String> {
        self.open_row += line;
        self.has_open_quote ^= line.matches('"').count() % 2 == 1;
        if self.has_open_quote {
            self.open_row.push(' ');
            let too_long = io::Error::other("a row is longer than the limit of 64 MiB");
            return if self.open_row.len() > LONGEST_ROW {
                Err(too_long)
            } else {
                Ok(String::new())
            };
        }
        let cells = cells_of(&std::mem::take(&mut self.open_row), self.plan.delimiter);
        if cells.iter().all(|cell| cell.trim().is_empty()) {
            return Ok(String::new());
        }
        // A comma at its end would join the game to the next.
        Ok(self.plan.pick.line(&cells).trim_end_matches([',', ';', ' ']).to_owned())
    }
}

/// A cell may start with `#` too, as a number or a spreadsheet's `#N/A` does.
fn is_comment(line: Line<'_>) -> bool {
    line.trimmed().starts_with("# ") || line.is_code_fence()
}

impl<R: Read> Read for Games<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new(self.next_lines()?.into_bytes());
        }
        self.unread.read(buffer)
    }
}
