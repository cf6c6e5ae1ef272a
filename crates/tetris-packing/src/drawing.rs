//! Cells drawn as text: rows from the top, with layers side by side between colons.

use crate::{InputError, Point, Region};

const MAX_BYTES: usize = 1 << 20;

pub(crate) struct Drawing {
    pub(crate) first_line: usize,
    /// Each filled cell, with its symbol and line.
    pub(crate) cells: Vec<(Point, char, usize)>,
}

/// A `#`, a space and a word, or the heading `layer 1 : layer 2`, or a Markdown fence.
fn is_comment(line: &str) -> bool {
    let has_word =
        line.split_whitespace().any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1);
    line.starts_with("# ") && has_word || line.starts_with("layer 1") || line.starts_with("```")
}

/// The drawings of `text`. If `many`, blank lines part them.
pub(crate) fn read(text: &str, many: bool) -> Result<Vec<Drawing>, InputError> {
    if text.len() > MAX_BYTES {
        return Err(InputError::TooLarge);
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines =
        text.split(['\n', '\r']).map(str::trim).zip(1..).filter(|(line, _)| !is_comment(line));
    let lines = Vec::from_iter(lines.filter(|(line, _)| many || !line.is_empty()));
    let blocks = lines.split(|(line, _)| line.is_empty()).filter(|block| !block.is_empty());
    let drawings = blocks.map(read_block).collect::<Result<Vec<_>, _>>()?;
    if drawings.is_empty() { Err(InputError::Empty) } else { Ok(drawings) }
}

fn read_block(lines: &[(&str, usize)]) -> Result<Drawing, InputError> {
    let (mut cells, mut first_size) = (Vec::new(), None);
    let rows = lines
        .iter()
        .flat_map(|&(line, number)| line.split_terminator('/').map(move |row| (row, number)));
    for (row, (text, line)) in rows.enumerate() {
        let layers = text
            .split(':')
            .map(|layer| symbols(layer.trim(), line))
            .collect::<Result<Vec<_>, _>>()?;
        let size = *first_size.get_or_insert((layers.len(), layers[0].len()));
        for (layer, symbols) in layers.iter().enumerate() {
            if (layers.len(), symbols.len()) != size {
                return Err(InputError::Ragged(line));
            }
            for (column, &symbol) in
                symbols.iter().enumerate().filter(|(_, symbol)| !matches!(symbol, '.' | '_'))
            {
                if column.max(row).max(layer).max(cells.len()) >= Region::MAX_CELLS {
                    return Err(InputError::TooLarge);
                }
                cells.push(([column, row, layer].map(|it| it as i16), symbol, line));
            }
        }
    }
    if cells.is_empty() {
        Err(InputError::Empty)
    } else {
        Ok(Drawing { first_line: lines[0].1, cells })
    }
}

fn symbols(text: &str, line: usize) -> Result<Vec<char>, InputError> {
    let is_spaced = text.chars().skip(1).step_by(2).all(char::is_whitespace);
    let is_symbol = |c: char| c.is_ascii_alphanumeric() || matches!(c, '#' | '.' | '_');
    let symbols = text.chars().step_by(if is_spaced { 2 } else { 1 });
    symbols.map(|c| if is_symbol(c) { Ok(c) } else { Err(InputError::Symbol(line, c)) }).collect()
}

impl Drawing {
    /// The cells, if they hang together and every symbol is allowed.
    pub(crate) fn solid(
        &self,
        allows: impl Fn(char) -> bool,
    ) -> Result<crate::Polyform, InputError> {
        if let Some(&(_, symbol, line)) = self.cells.iter().find(|(_, symbol, _)| !allows(*symbol))
        {
            return Err(InputError::Symbol(line, symbol));
        }
        match &crate::polyform::components(self.cells.iter().map(|cell| cell.0))[..] {
            [whole] => Ok(crate::Polyform::new(whole.iter().copied())),
            _ => Err(InputError::Disconnected(self.first_line)),
        }
    }
}
