//! What kind of table an input is, by its first lines.

use tetris_notation::line_ends;
use tetris_notation::lines::{Line, lines, words};

use super::cells::{Cells, RowReader};
use super::columns::Columns;
use super::moves::is_list;
use super::pick::{Pick, is_mixed};
use super::{Column, MOVES, Table, TableError};

/// In the order of preference. A comma comes last, since a list has commas of its own.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

#[derive(Clone, Copy)]
pub(super) enum Plan {
    /// The lines up to `header_line` hold no games.
    Cells { delimiter: u8, header_line: u64, pick: Pick },
    /// A JSON object a line.
    Objects { answer_keys: &'static [&'static str] },
}

impl Table {
    /// `None` if the input that starts with `sample` is no table.
    pub(super) fn plan(&self, sample: &str) -> Result<Option<Plan>, TableError> {
        let Some(first) = rows(sample).next() else { return Ok(None) };
        let has_answers = !self.result_headings.is_empty();
        if has_answers && first.trimmed().starts_with('{') {
            return Ok(Some(Plan::Objects { answer_keys: self.result_headings }));
        }
        let without_header = |delimiter, pick| Plan::Cells { delimiter, header_line: 0, pick };
        let heading = match &self.column {
            Some(Column::Headed(heading)) => heading,
            Some(Column::Numbered(number)) => {
                let pick = Pick::Column(Columns::numbered(number.get() - 1));
                return Ok(Some(without_header(Splitter::new().best(first.text).0, pick)));
            }
            None => MOVES,
        };
        match self.header(sample, heading) {
            // Under a lone heading each line is a game, of any length.
            Some(Plan::Cells { pick: Pick::Column(Columns { count: Some(1), .. }), .. })
                if self.column.is_none() =>
            {
                Ok(None)
            }
            Some(plan) => Ok(Some(plan)),
            None if self.column.is_some() => Err(TableError::NoSuchColumn(heading.to_owned())),
            None if self.is_spreadsheet => {
                let mut splitter = Splitter::new();
                let mixed = rows(sample).find_map(|line| {
                    let (delimiter, cells) = splitter.best(line.text);
                    is_mixed(&cells).then_some(delimiter)
                });
                Ok(mixed.map(|it| without_header(it, Pick::ByContent { has_answers })))
            }
            None => Ok(None),
        }
    }

    /// The plan from the first row that has `heading`. Titles may stand above it.
    fn header(&self, sample: &str, heading: &str) -> Option<Plan> {
        let is_no_game = |line: &Line<'_>| self.column.is_some() || !words(line.text).any(is_list);
        // Making the parsers takes longer than playing a short game.
        let mut splitter = None;
        for line in rows(sample).take_while(is_no_game) {
            let from_line = &sample[line.text.as_ptr().addr() - sample.as_ptr().addr()..];
            let ways = splitter.get_or_insert_with(Splitter::new).each(from_line);
            let with_heading = ways
                .filter_map(|(delimiter, cells)| Some((delimiter, cells.find(heading)?, cells)));
            if let Some((delimiter, games, cells)) = with_heading.last() {
                let answers = self.result_headings.iter().find_map(|heading| cells.find(heading));
                let pick =
                    Pick::Column(Columns::headed(&cells, games, answers, self.column.is_some()));
                let header_line = (line.number + line_ends::count(cells.0.as_bytes())) as u64;
                return Some(Plan::Cells { delimiter, header_line, pick });
            }
        }
        None
    }
}

/// The lines that are neither blank nor comments.
fn rows(sample: &str) -> impl Iterator<Item = Line<'_>> {
    lines(sample).filter(|line| !line.content().is_empty())
}

/// A parser for each delimiter.
struct Splitter([RowReader; DELIMITERS.len()]);

impl Splitter {
    fn new() -> Self {
        Self(DELIMITERS.map(RowReader::new))
    }

    /// The first row of `text`, as each delimiter parts it.
    fn each(&mut self, text: &str) -> impl Iterator<Item = (u8, Cells)> {
        DELIMITERS.into_iter().zip(self.0.iter_mut().map(move |rows| rows.first_row(text)))
    }

    /// The delimiter that parts a row. One inside a quoted cell would leave the quotes in its cells,
    /// and one inside a list would leave its first move in a cell with something else.
    fn best(&mut self, row: &str) -> (u8, Cells) {
        let parted = self.each(row).filter(|(_, cells)| cells.len() > 1);
        let is_mixed_up = |cell: &str| !is_list(cell) && words(cell).any(is_list);
        let best = parted
            .min_by_key(|(_, cells)| (cells.0.matches('"').count(), cells.iter().any(is_mixed_up)));
        best.unwrap_or((b',', Cells(String::new())))
    }
}
