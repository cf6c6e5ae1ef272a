//! The cells of a row. The csv parser alone decides where a row and a cell end.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

/// It stands between two cells. No text holds it, since that would be binary data.
pub(super) const BETWEEN: char = '\0';

/// A row's cells in one string, since a list without quotes may spill into millions of them.
pub(super) struct Cells(pub(super) String);

impl Cells {
    pub(super) fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.split(BETWEEN)
    }

    /// Where each cell lies in the string.
    pub(super) fn spans(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        self.iter().scan(0, |start, cell| {
            let span = *start..*start + cell.len();
            *start = span.end + BETWEEN.len_utf8();
            Some(span)
        })
    }

    pub(super) fn len(&self) -> usize {
        self.iter().count()
    }

    /// The number of cells that are not blank.
    pub(super) fn filled(&self) -> usize {
        self.iter().filter(|cell| !cell.trim().is_empty()).count()
    }

    /// The index of the cell that holds `heading`, in either case.
    pub(super) fn find(&self, heading: &str) -> Option<usize> {
        self.iter().position(|cell| cell.trim().eq_ignore_ascii_case(heading))
    }
}

/// Reads rows from text that arrives in parts.
pub(super) struct RowReader {
    csv: csv_core::Reader,
    unfinished: Vec<u8>,
}

impl RowReader {
    pub(super) fn new(delimiter: u8) -> Self {
        Self { csv: ReaderBuilder::new().delimiter(delimiter).build(), unfinished: Vec::new() }
    }

    /// Reads on to the line end that ends a row, and advances `text` past it.
    pub(super) fn next(&mut self, text: &mut &[u8]) -> Option<Cells> {
        let mut chunk = [0; 512];
        while !text.is_empty() {
            let (result, read, written) = self.csv.read_field(text, &mut chunk);
            *text = &text[read..];
            self.unfinished.extend_from_slice(&chunk[..written]);
            match result {
                ReadFieldResult::Field { record_end: true } => return Some(self.take_cells()),
                ReadFieldResult::Field { .. } => self.unfinished.push(BETWEEN as u8),
                _ => {}
            }
        }
        None
    }

    /// The first row of `text`, or as much of it as there is.
    pub(super) fn first_row(&mut self, text: &str) -> Cells {
        self.csv.reset();
        self.unfinished.clear();
        self.next(&mut text.as_bytes()).unwrap_or_else(|| self.take_cells())
    }

    fn take_cells(&mut self) -> Cells {
        let cells = String::from_utf8(std::mem::take(&mut self.unfinished));
        Cells(cells.expect("only ASCII was taken out of the text"))
    }
}
