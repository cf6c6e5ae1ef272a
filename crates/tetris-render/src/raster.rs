//! Cells as pixels, in one table of colours.

use std::ops::Range;

use tetris_geometry::{Block, Piece};

use crate::borders::Side;
use crate::panel::{Panel, Panels, Subject, wrap};
use crate::{Theme, font};

/// The smallest cell beside which text is drawn.
pub(crate) const CELL_WITH_TEXT: usize = 32;
/// The index of the faintest shade of text in the table of colours, and the number of shades.
const FIRST_SHADE: u8 = 21;
const SHADES: u8 = 8;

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
    let shade =
        |nth: u8| theme.ground().mixed(theme.highlight(), u16::from(nth) * 100 / u16::from(SHADES));
    around.into_iter().chain(shaded).chain((1..=SHADES).map(shade)).flat_map(|it| it.0).collect()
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
        let characters = characters_in(frame.columns - 1);
        let caption = wrap(&panel.caption, characters, frame.caption_lines);
        let comment = wrap(panel.comment, characters, frame.comment_lines);
        self.draw_lines(
            pixel(left),
            pixel(top + panel.rows.len()) + cell / 4,
            &[caption, comment].concat(),
        );
    }

    /// Draws lines of text from this top left pixel, unless the cells are too small for them.
    pub(crate) fn draw_lines(&mut self, x: usize, y: usize, lines: &[String]) {
        if self.cell < CELL_WITH_TEXT {
            return;
        }
        for (number, line) in lines.iter().enumerate() {
            self.draw_words(x, y + number * font::HEIGHT, line);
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
        let width = words.chars().count() * font::WIDTH + 2 * RIM;
        let height = font::HEIGHT;
        let room = self.width.checked_sub(width).zip(self.height.checked_sub(height));
        let Some((last_left, last_top)) = room else { return };
        let left = x.saturating_sub(width / 2).min(last_left);
        let top = y.saturating_sub(height / 2).min(last_top);
        self.fill(left..left + width, top..top + height, 0);
        self.draw_words(left + RIM, top, words);
    }

    fn draw_words(&mut self, x: usize, y: usize, words: &str) {
        for (right, down, ink) in font::pixels(words) {
            if x + right < self.width && y + down < self.height {
                self.pixels[(y + down) * self.width + x + right] =
                    FIRST_SHADE + ink / (u8::MAX / SHADES + 1);
            }
        }
    }
}

/// The characters that fit under so many cells.
pub(crate) fn characters_in(cells: usize) -> usize {
    cells * CELL_WITH_TEXT / font::WIDTH
}

/// The rows of cells that so many lines of text take.
pub(crate) fn rows_for(lines: usize) -> usize {
    (lines * font::HEIGHT).div_ceil(CELL_WITH_TEXT)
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
                let characters = characters_in(columns);
                (columns, panels.caption_lines(characters), panels.comment_lines(characters))
            }
        };
        Self {
            columns: columns + 1,
            rows: panels.rows.len() + 1 + rows_for(caption_lines + comment_lines),
            caption_lines,
            comment_lines,
        }
    }
}
