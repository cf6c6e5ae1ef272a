//! Cells as pixels, in one table of colours.

use std::ops::Range;

use font8x8::{BASIC_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};
use tetris_geometry::{Block, Piece};

use crate::Theme;
use crate::borders::Side;
use crate::panel::{Panel, Panels, Subject, wrap};

/// The side of a character in pixels.
const GLYPH: usize = 8;
/// The smallest cell beside which text is drawn. Two lines of it then fit in a cell's height.
pub(crate) const CELL_WITH_TEXT: usize = 20;

/// How one cell looks: an index into the table of colours, where its darker edge comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look(u8);

impl Look {
    pub(crate) const FLASH: Self = Self(3);

    pub(crate) fn of(block: Option<Block>) -> Self {
        match block {
            None => Self(1),
            Some(Block::Grey) => Self(5),
            Some(Block::Piece(piece)) => Self(7 + 2 * piece.index() as u8),
        }
    }
}

/// Red, green and blue for each index. Index 0 is the ground.
pub(crate) fn colour_table(theme: &Theme) -> Vec<u8> {
    let blocks = [Block::Grey].into_iter().chain(Piece::ALL.map(Block::Piece));
    let shaded = blocks.map(|block| theme.colour(block)).flat_map(|it| [it, it.darker()]);
    let around =
        [theme.ground(), theme.empty(), theme.empty(), theme.highlight(), theme.highlight()];
    around.into_iter().chain(shaded).flat_map(|it| it.0).collect()
}

/// The side of a cell in pixels: `largest`, or less so that `cells` fit in `room`.
pub(crate) fn cell_size(largest: usize, room: usize, cells: usize) -> usize {
    (room / cells).clamp(2, largest)
}

pub(crate) struct Canvas {
    pub(crate) pixels: Vec<u8>,
    pub(crate) width: usize,
    pub(crate) height: usize,
    cell: usize,
}

impl Canvas {
    pub(crate) fn new(width: usize, height: usize, cell: usize) -> Self {
        Self { pixels: vec![0; width * height], width, height, cell }
    }

    /// Draws the cell whose top left pixel is (`x`, `y`).
    pub(crate) fn draw(&mut self, x: usize, y: usize, look: Look) {
        let gap = self.gap();
        let edge = self.cell / 8;
        let side = self.cell - gap;
        for line in 0..side {
            let colour = look.0 + u8::from(line >= side - edge);
            self.pixels[(y + gap / 2 + line) * self.width + x + gap / 2..][..side].fill(colour);
        }
    }

    /// Draws a panel into the box whose top left cell is (`left`, `top`).
    pub(crate) fn draw_panel(
        &mut self,
        panel: &Panel<'_>,
        frame: PanelBox,
        left: usize,
        top: usize,
    ) {
        let cell = self.cell;
        let pixel = |cells: usize| cells * cell + cell / 2;
        for (line, row) in panel.rows.clone().rev().enumerate() {
            for column in 0..panel.grid.width().get() {
                let flashes = panel.is_clearing(row) && !panel.is_outlined(column, row);
                let look = if flashes { Look::FLASH } else { Look::of(panel.block(column, row)) };
                self.draw(pixel(left + usize::from(column)), pixel(top + line), look);
            }
        }
        for Side { right, down, is_upright } in panel.borders() {
            // The line lies in the gap between two cells.
            let thickness = self.gap();
            let x = pixel(left + right) - thickness.div_ceil(2);
            let y = pixel(top + down) - thickness.div_ceil(2);
            let length = cell + thickness;
            let (width, height) =
                if is_upright { (thickness, length) } else { (length, thickness) };
            self.fill(x..x + width, y..y + height, Look::FLASH.0);
        }
        for (column, down, words) in panel.labels() {
            self.draw_label(pixel(left + column) + cell / 2, pixel(top + down) + cell / 2, words);
        }
        if frame.caption_lines > 0 && cell >= CELL_WITH_TEXT {
            let characters = (frame.columns - 1) * CELL_WITH_TEXT / GLYPH;
            let caption = wrap(&panel.caption, characters, frame.caption_lines);
            let comment = wrap(panel.comment, characters, frame.comment_lines);
            let first_y = pixel(top + panel.rows.len()) + cell / 8;
            for (number, line) in caption.iter().chain(&comment).enumerate() {
                for (place, symbol) in line.chars().take(characters + 1).enumerate() {
                    self.draw_glyph(
                        pixel(left) + place * GLYPH,
                        first_y + number * cell / 2,
                        symbol,
                    );
                }
            }
        }
    }

    /// Draws a line just inside each side of a cell at which its piece ends: the top, bottom, left and right.
    #[cfg(feature = "gif")]
    pub(crate) fn draw_ends(&mut self, x: usize, y: usize, ends: [bool; 4]) {
        let gap = self.gap();
        let [x, y] = [x + gap / 2, y + gap / 2];
        let side = self.cell - gap;
        let lines = [
            (x..x + side, y..y + gap),
            (x..x + side, y + side - gap..y + side),
            (x..x + gap, y..y + side),
            (x + side - gap..x + side, y..y + side),
        ];
        for ((across, down), _) in lines.into_iter().zip(ends).filter(|&(_, is_end)| is_end) {
            self.fill(across, down, Look::FLASH.0);
        }
    }

    /// The pixels between two cells. The smallest have none.
    fn gap(&self) -> usize {
        self.cell.div_ceil(16) * usize::from(self.cell > 3)
    }

    fn fill(&mut self, across: Range<usize>, down: Range<usize>, colour: u8) {
        for line in down {
            self.pixels[line * self.width..][across.clone()].fill(colour);
        }
    }

    /// Draws words on a plain plate around this pixel, or as near to it as they fit.
    fn draw_label(&mut self, x: usize, y: usize, words: &str) {
        const RIM: usize = 2;
        let width = words.chars().count() * GLYPH + 2 * RIM;
        let height = GLYPH + 2 * RIM;
        let room = self.width.checked_sub(width).zip(self.height.checked_sub(height));
        let Some((last_left, last_top)) = room else { return };
        let left = x.saturating_sub(width / 2).min(last_left);
        let top = y.saturating_sub(height / 2).min(last_top);
        self.fill(left..left + width, top..top + height, 0);
        for (place, symbol) in words.chars().enumerate() {
            self.draw_glyph(left + RIM + place * GLYPH, top + RIM, symbol);
        }
    }

    fn draw_glyph(&mut self, x: usize, y: usize, symbol: char) {
        for (right, down) in glyph_pixels(symbol) {
            self.pixels[(y + down) * self.width + x + right] = Look::FLASH.0;
        }
    }
}

/// How far right and down each pixel of a character lies. The font has Latin letters and hiragana,
/// and any other character is drawn as `?`.
pub(crate) fn glyph_pixels(symbol: char) -> impl Iterator<Item = (usize, usize)> {
    let symbol = if symbol == '…' { '~' } else { symbol };
    let known = BASIC_FONTS.get(symbol).or(LATIN_FONTS.get(symbol)).or(HIRAGANA_FONTS.get(symbol));
    let lines = known.or(BASIC_FONTS.get('?')).unwrap_or_default();
    let square = (0..GLYPH).flat_map(|down| (0..GLYPH).map(move |right| (right, down)));
    square.filter(move |&(right, down)| lines[down] >> right & 1 == 1)
}

/// The room for one panel, its margin and its words, in cells.
#[derive(Clone, Copy)]
pub(crate) struct PanelBox {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    caption_lines: usize,
    comment_lines: usize,
}

impl PanelBox {
    pub(crate) fn of(panels: &Panels<'_>) -> Self {
        let (columns, caption_lines, comment_lines) = match panels.subject {
            Subject::Game(_) => (panels.columns, 0, 0),
            Subject::Sheet(_) => {
                let columns = panels.columns.max(10);
                let characters = columns * CELL_WITH_TEXT / GLYPH;
                (columns, panels.caption_lines(characters), panels.comment_lines(characters))
            }
        };
        Self {
            columns: columns + 1,
            rows: panels.rows.len() + 1 + (caption_lines + comment_lines).div_ceil(2),
            caption_lines,
            comment_lines,
        }
    }
}
