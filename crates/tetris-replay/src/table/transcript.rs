//! A table as one move list a line, each on the line of its row so that line numbers hold.

use std::io::{self, Cursor, Read};

use tetris_notation::Excerpt;
use tetris_notation::line_ends::{self, Cut, is_end};
use tetris_notation::lines::every_line;
use tetris_notation::list::{Notice, Position};

use super::cells::RowReader;
use super::objects;
use super::pick::{Content, Pick};
use super::plan::Plan;
use crate::WholeLines;

/// The most bytes in a row, which is held whole.
const LONGEST_ROW: usize = 64 << 20;

/// Reads a table, and is read as its games.
pub(crate) struct Transcript<R> {
    parts: WholeLines<R>,
    pub(crate) rows: RecentRows,
    unread: Cursor<Vec<u8>>,
}

impl<R: Read> Transcript<R> {
    pub(super) fn new(source: R, plan: Plan) -> Self {
        let parts = WholeLines::new(source, LONGEST_ROW);
        Self { parts, rows: RecentRows::new(plan), unread: Cursor::default() }
    }
}

impl<R: Read> Read for Transcript<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::default();
            let Some(part) = self.parts.next_part().map_err(io::Error::other)? else {
                return self.rows.check_end().map(|()| 0);
            };
            self.unread = Cursor::new(self.rows.add(part)?);
        }
        self.unread.read(buffer)
    }
}

/// The user's text of the rows that were given out last, for messages to quote.
pub(crate) struct RecentRows {
    plan: Plan,
    parser: Parser,
    /// Those rows, and then one that is still inside quotes.
    text: String,
    first_line: u64,
    /// The bytes of `text` in whole rows.
    finished: usize,
    /// What to tell the author, each with its line.
    pub(crate) notices: Vec<(Notice, u64)>,
}

impl RecentRows {
    fn new(plan: Plan) -> Self {
        let parser = Parser::new(plan);
        Self { plan, parser, text: String::new(), first_line: 1, finished: 0, notices: Vec::new() }
    }

    /// The lines of the transcript for the rows that end in `part`.
    fn add(&mut self, mut part: String) -> io::Result<Vec<u8>> {
        if !part.ends_with(is_end) {
            part.push('\n');
        }
        self.first_line = self.open_line();
        self.text.drain(..std::mem::take(&mut self.finished));
        let mut parsed = self.text.len();
        if parsed > LONGEST_ROW {
            return Err(fault(self.first_line, "the row is longer than the limit of 64 MiB"));
        }
        self.text = if parsed == 0 { part } else { std::mem::take(&mut self.text) + &part };
        self.notices.clear();

        let mut transcript = Vec::new();
        let mut line = self.first_line;
        while let Some(row) = self.parser.next(&self.text, self.finished, &mut parsed, line) {
            let Row { blank_lines, written, content } = row;
            transcript.resize(transcript.len() + blank_lines, b'\n');
            line += blank_lines as u64;
            match content.map_err(|why| fault(line, &why))? {
                Content::Game(entry) => {
                    self.notices.extend(entry.lacks_game().then_some((Notice::EmptyCell, line)));
                    match transcript.is_empty() {
                        true => transcript = entry.into_line(),
                        false => transcript.append(&mut entry.into_line()),
                    }
                }
                Content::Doubtful => self.notices.push((Notice::RowSkipped, line)),
                Content::Nothing => {}
            }
            let own_lines = line_ends::count(written.as_bytes());
            transcript.resize(transcript.len() + own_lines, b'\n');
            line += own_lines as u64;
            self.finished = parsed;
        }
        Ok(transcript)
    }

    /// The line after the whole rows.
    fn open_line(&self) -> u64 {
        self.first_line + line_ends::count(&self.text.as_bytes()[..self.finished]) as u64
    }

    /// A row that no line end has ended is inside quotes, and would hide all the rows after it.
    fn check_end(&self) -> io::Result<()> {
        let mut open = every_line(&self.text[self.finished..]);
        open.position(|line| !line.text.is_empty()).map_or(Ok(()), |blank_lines| {
            let line = self.open_line() + blank_lines as u64;
            Err(fault(line, "a cell opens quotes here, and the table ends inside them"))
        })
    }

    /// The user's own text at a position in the transcript, if its row is recent.
    pub(crate) fn excerpt(&self, at: Position) -> Option<Excerpt> {
        let mut parser = Parser::new(self.plan);
        let mut parsed = 0;
        let mut line = self.first_line;
        loop {
            let row = parser.next(&self.text, parsed, &mut parsed, line)?;
            line += row.blank_lines as u64;
            if let (true, Ok(Content::Game(entry))) = (line == at.line, row.content) {
                return Some(entry.excerpt(row.written, at));
            }
            line += line_ends::count(row.written.as_bytes()) as u64;
        }
    }
}

fn fault(line: u64, why: &str) -> io::Error {
    io::Error::other(format!("line {line}: {why}"))
}

struct Row<'t> {
    /// The empty lines above it.
    blank_lines: usize,
    /// Its text, with its line end.
    written: &'t str,
    content: Result<Content, String>,
}

enum Parser {
    Cells { rows: Box<RowReader>, header_line: u64, pick: Pick },
    Objects { answer_keys: &'static [&'static str] },
}

impl Parser {
    fn new(plan: Plan) -> Self {
        match plan {
            Plan::Cells { delimiter, header_line, pick } => {
                Self::Cells { rows: Box::new(RowReader::new(delimiter)), header_line, pick }
            }
            Plan::Objects { answer_keys } => Self::Objects { answer_keys },
        }
    }

    /// The row of `text` from `start`, which is on `line`. `parsed` is how far parsing has got.
    fn next<'t>(
        &mut self,
        text: &'t str,
        start: usize,
        parsed: &mut usize,
        line: u64,
    ) -> Option<Row<'t>> {
        let from_row = text[start..].trim_start_matches(is_end);
        let row_start = text.len() - from_row.len();
        let blank_lines = line_ends::count(&text.as_bytes()[start..row_start]);
        let line = line + blank_lines as u64;
        let content = match self {
            Self::Cells { rows, header_line, pick } if line > *header_line => {
                let mut rest = &text.as_bytes()[*parsed..];
                let cells = rows.next(&mut rest);
                *parsed = text.len() - rest.len();
                pick.content(cells?)
            }
            _ => {
                let own = every_line(from_row).next()?;
                *parsed = row_start + own.text.len() + 1;
                match self {
                    Self::Objects { answer_keys }
                        if !own.content().is_empty() && !own.is_code_fence() =>
                    {
                        objects::entry(own.text, answer_keys).map(Content::Game)
                    }
                    _ => Ok(Content::Nothing),
                }
            }
        };
        let (so_far, rest) = text.as_bytes().split_at(*parsed);
        *parsed += Cut::after(so_far).close(rest);
        Some(Row { blank_lines, written: &text[row_start..*parsed], content })
    }
}
