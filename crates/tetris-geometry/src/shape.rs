//! The 28 orientations, derived at compile time from seven base shapes and one rotation rule.
//!
//! A `const fn` can use no iterator, so the loops here count by hand.

use crate::{Block, Cell, Grid, Piece, Turns, Width};

/// The base shapes in the order of [`Piece::ALL`], top row first.
const BASE_SHAPES: [&[&str]; 7] = [
    &["####"],
    &["##", "##"],
    &["###", ".#."],
    &["###", "#.."],
    &["###", "..#"],
    &["##.", ".##"],
    &[".##", "##."],
];

/// Not a `static`, whose values the compiler could not fold into the code of other crates.
const SHAPES: &[[Shape; 4]; 7] = &{
    let mut shapes = [[Shape::base(Piece::I); 4]; 7];
    let mut piece = 0;
    while piece < 7 {
        let base = Shape::base(Piece::ALL[piece]);
        let half = base.turned().turned();
        shapes[piece] = [base, base.turned(), half, half.turned()];
        piece += 1;
    }
    shapes
};

/// A piece in one orientation. Coordinates count from the bottom left of its bounding box.
///
/// ```
/// use tetris_geometry::{Piece, Turns};
///
/// let shape = Piece::L.shape(Turns::One);
/// assert_eq!(shape.to_grid().to_string(), "LL/.L/.L");
/// assert_eq!(shape.rows(), [0b10, 0b10, 0b11]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    piece: Piece,
    width: u8,
    height: u8,
    rows: [u8; 4],
    columns: [u8; 4],
    cells: [Cell; 4],
}

impl Shape {
    #[inline]
    pub(crate) const fn of(piece: Piece, turns: Turns) -> &'static Self {
        &SHAPES[piece.index()][turns.index()]
    }

    /// The fewest quarter turns that bring the piece back to its base shape.
    #[inline]
    pub(crate) const fn period(piece: Piece) -> usize {
        const PERIODS: [usize; 7] = {
            let mut periods = [1; 7];
            let mut piece = 0;
            while piece < 7 {
                let base = u32::from_le_bytes(SHAPES[piece][0].rows);
                while u32::from_le_bytes(SHAPES[piece][periods[piece] % 4].rows) != base {
                    periods[piece] += 1;
                }
                piece += 1;
            }
            periods
        };
        PERIODS[piece.index()]
    }

    const fn base(piece: Piece) -> Self {
        let picture = BASE_SHAPES[piece.index()];
        let mut rows = [0; 4];
        let mut row = 0;
        while row < picture.len() {
            let line = picture[picture.len() - 1 - row].as_bytes();
            let mut column = 0;
            while column < line.len() {
                if line[column] == b'#' {
                    rows[row] |= 1 << column;
                }
                column += 1;
            }
            row += 1;
        }
        Self::from_rows(piece, rows)
    }

    /// The one rotation rule: a clockwise turn makes the left column the top row.
    ///
    /// ```text
    /// a b c      d a
    /// d . .  ->  . b
    ///            . c
    /// ```
    const fn turned(&self) -> Self {
        let mut rows = [0; 4];
        let mut column = 0;
        while column < self.width as usize {
            rows[self.width as usize - 1 - column] = self.columns[column];
            column += 1;
        }
        Self::from_rows(self.piece, rows)
    }

    const fn from_rows(piece: Piece, rows: [u8; 4]) -> Self {
        let cells = [Cell::new(0, 0); 4];
        let mut shape = Self { piece, width: 0, height: 0, rows, columns: [0; 4], cells };
        let mut at = 0;
        let mut found = 0;
        while at < 16 {
            let column = at % 4;
            let row = at / 4;
            if rows[row as usize] >> column & 1 == 1 {
                shape.cells[found] = Cell::new(column as u16, row as u32);
                shape.columns[column as usize] |= 1 << row;
                shape.height = row + 1;
                if column >= shape.width {
                    shape.width = column + 1;
                }
                found += 1;
            }
            at += 1;
        }
        shape
    }

    /// Columns in the bounding box.
    pub const fn width(&self) -> u16 {
        self.width as u16
    }

    /// Rows in the bounding box.
    pub const fn height(&self) -> u32 {
        self.height as u32
    }

    /// The four cells, by row from the bottom and then by column.
    pub const fn cells(&self) -> [Cell; 4] {
        self.cells
    }

    /// One mask a row, bottom first. Bit 0 is the left column.
    #[inline]
    pub const fn rows(&self) -> &[u8] {
        self.rows.split_at(self.height as usize).0
    }

    /// One mask a column, left first. Bit 0 is the bottom row.
    #[inline]
    pub const fn columns(&self) -> &[u8] {
        self.columns.split_at(self.width as usize).0
    }

    /// The bounding box as a picture.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::new(Width(self.width()));
        for cell in self.cells {
            grid.set(cell, Some(Block::Piece(self.piece)));
        }
        grid
    }
}

impl Piece {
    /// The cells after turning.
    #[inline]
    pub const fn shape(self, turns: Turns) -> &'static Shape {
        Shape::of(self, turns)
    }

    /// The turns that give different shapes: one for O, two for I, S and Z, and four otherwise.
    #[inline]
    pub const fn distinct_turns(self) -> &'static [Turns] {
        Turns::ALL.split_at(Shape::period(self)).0
    }

    /// The fewest turns that give the same shape as `turns`.
    #[inline]
    pub const fn least_turns(self, turns: Turns) -> Turns {
        Turns::ALL[turns.index() % Shape::period(self)]
    }

    /// The cell that the piece turns about, within its bounding box.
    ///
    /// It is the cell by which solution-finder and the Tetris Bot Protocol place a piece.
    pub const fn centre(self, turns: Turns) -> Cell {
        // Facing north it is the second cell of the bottom row, or the first for O.
        let mut centre = Cell::new(if matches!(self, Self::O) { 0 } else { 1 }, 0);
        let mut facing = Turns::Two.index();
        while facing != turns.index() {
            let last_column = self.shape(Turns::ALL[facing]).width() - 1;
            centre = Cell::new(centre.row as u16, (last_column - centre.column) as u32);
            facing = (facing + 1) % 4;
        }
        centre
    }
}
