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
    let lines = text.split(['\n', '\r']).map(str::trim_end).zip(1..);
    let lines = Vec::from_iter(lines.filter(|(line, _)| !is_comment(line.trim_start())));
    let blocks = lines.split(|(line, _)| line.is_empty()).filter(|block| !block.is_empty());
    let drawings = match &Vec::from_iter(blocks)[..] {
        [] => Vec::new(),
        blocks if many => blocks.iter().map(|block| read_block(block)).collect::<Result<_, _>>()?,
        // Blocks of one height may be layers. Other blank lines are strays, or double spacing.
        blocks @ [first, second, ..]
            if first.len() > 1 && blocks.iter().all(|it| it.len() == first.len()) =>
        {
            return Err(InputError::Parted(second[0].1));
        }
        blocks => vec![read_block(&blocks.concat())?],
    };
    if drawings.is_empty() { Err(InputError::Empty) } else { Ok(drawings) }
}

fn read_block(lines: &[(&str, usize)]) -> Result<Drawing, InputError> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    // In a drawing with no mark for gaps, spaces may have been meant as gaps.
    if !lines.iter().any(|(line, _)| line.contains(['.', '_']))
        && let Some((_, number)) = lines.iter().find(|(line, _)| indent(line) != indent(lines[0].0))
    {
        return Err(InputError::Ragged(*number));
    }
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
