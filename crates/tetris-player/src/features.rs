//! The numbers by which a move is judged.

use tetris_engine::{BitBoard, Placement};

use crate::field::{Field, Landed, below, top};

/// What a move did, and the board after its rows have cleared. The first six are Dellacherie's,
/// and Thiery and Scherrer added the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Features {
    /// The middle of the piece's rows as it lands. The floor row is 0.
    pub landing_height: f64,
    /// The rows cleared, times the piece's own cells in them.
    pub eroded_cells: u32,
    /// The changes between full and empty along every row of the field. The walls are full.
    pub row_transitions: u32,
    /// The same up each column. The floor is full, and the sky empty.
    pub column_transitions: u32,
    /// The empty cells with a block somewhere above them.
    pub holes: u32,
    /// Each empty cell between two full ones counts 1, and 1 more for each empty cell that it
    /// could fall through. So a well counts 1 + 2 + ... + its depth.
    pub wells: u32,
    /// The blocks that have a hole somewhere below them.
    pub hole_depth: u32,
    /// The rows that have a hole.
    pub rows_with_holes: u32,
}

impl Features {
    /// The names of the fields, in the order of [`Features::to_array`].
    pub const NAMES: [&str; 8] = [
        "landing_height",
        "eroded_cells",
        "row_transitions",
        "column_transitions",
        "holes",
        "wells",
        "hole_depth",
        "rows_with_holes",
    ];

    /// The features of a field, and of the move that led to it.
    #[inline(always)]
    pub fn of(field: &Field, last_move: Landed) -> Self {
        let wall = below(field.height());
        let columns = field.columns();
        let mut features = Self {
            landing_height: last_move.middle,
            eroded_cells: last_move.lines * last_move.cleared_cells,
            ..Self::default()
        };
        let mut rows_with_holes = 0;
        let mut left = wall;
        for (index, &column) in columns.iter().enumerate() {
            let right = columns.get(index + 1).copied().unwrap_or(wall);
            features.count_column(left, column, right);
            rows_with_holes |= holes(column);
            left = column;
        }
        features.row_transitions += (left ^ wall).count_ones();
        features.rows_with_holes = rows_with_holes.count_ones();
        features
    }

    /// Each of some placements on a bitboard, with the features after it.
    ///
    /// ```
    /// use tetris_player::engine::{BitBoard, Steering};
    /// use tetris_player::{Features, geometry::Piece};
    ///
    /// let board = BitBoard::EMPTY;
    /// let mut all = Features::after_each(&board, board.placements(Piece::S, &Steering::SRS));
    /// assert!(all.all(|(_, features)| features.holes == 1));
    /// ```
    pub fn after_each<P: Iterator<Item = Placement>>(
        board: &BitBoard,
        placements: P,
    ) -> impl Iterator<Item = (Placement, Self)> + use<P> {
        let field = Field::from(board);
        placements.filter_map(move |placement| {
            let mut after = field;
            let landed = after.play(placement.mv())?;
            Some((placement, Self::of(&after, landed)))
        })
    }

    /// Adds the share of one column, with the changes at its left edge.
    #[inline(always)]
    pub(crate) fn count_column(&mut self, left: u64, column: u64, right: u64) {
        self.row_transitions += (left ^ column).count_ones();
        self.column_transitions += (column ^ (column << 1 | 1)).count_ones();
        self.holes += holes(column).count_ones();
        self.wells += wells(left, column, right);
        // The lowest empty cell is a hole if any block lies above it.
        self.hole_depth += column.count_ones() - column.trailing_ones();
    }

    /// The eight, in the order of the fields.
    #[inline(always)]
    pub fn to_array(self) -> [f64; 8] {
        [
            self.landing_height,
            self.eroded_cells.into(),
            self.row_transitions.into(),
            self.column_transitions.into(),
            self.holes.into(),
            self.wells.into(),
            self.hole_depth.into(),
            self.rows_with_holes.into(),
        ]
    }
}

/// The four features that most projects in machine learning use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Basics {
    /// The rows that the move cleared.
    pub lines: u32,
    /// The empty cells with a block somewhere above them.
    pub holes: u32,
    /// The sum of the differences in height between neighbouring columns.
    pub bumpiness: u32,
    /// The sum of the columns' heights.
    pub height: u32,
}

impl Basics {
    /// The names of the fields, in the order of [`Basics::to_array`].
    pub const NAMES: [&str; 4] = ["lines", "holes", "bumpiness", "height"];

    /// Those of a field, and of the move that led to it.
    pub fn of(field: &Field, last_move: Landed) -> Self {
        let columns = field.columns();
        Self {
            lines: last_move.lines,
            holes: columns.iter().map(|&column| holes(column).count_ones()).sum(),
            bumpiness: columns.windows(2).map(|pair| top(pair[0]).abs_diff(top(pair[1]))).sum(),
            height: columns.iter().copied().map(top).sum(),
        }
    }

    /// The four, in the order of the fields.
    pub fn to_array(self) -> [f64; 4] {
        [self.lines, self.holes, self.bumpiness, self.height].map(f64::from)
    }
}

/// A bit for each hole of a column.
#[inline(always)]
pub(crate) fn holes(column: u64) -> u64 {
    below(top(column)) & !column
}

/// For each set of eight cells above a column's top, the sum of their heights, counted from 1.
const SUMS_OF_HEIGHTS: [u8; 256] = {
    let mut sums = [0; 256];
    let mut cells = 1_usize;
    while cells < sums.len() {
        sums[cells] = sums[cells & (cells - 1)] + cells.trailing_zeros() as u8 + 1;
        cells += 1;
    }
    sums
};

/// The wells of a column. The usual ones need no loop, whose length no processor could guess.
#[inline(always)]
pub(crate) fn wells(left: u64, column: u64, right: u64) -> u32 {
    let in_wells = left & right & !column;
    let top = top(column);
    let near_the_top = in_wells >> top & 0xff;
    let mut sum = u32::from(SUMS_OF_HEIGHTS[near_the_top as usize]);
    // The others fall a row at a time, and count for as long as they are in an empty cell.
    let mut falling = in_wells ^ near_the_top << top;
    sum += falling.count_ones();
    falling = falling >> 1 & !column;
    while falling != 0 {
        sum += falling.count_ones();
        falling = falling >> 1 & !column;
    }
    sum
}
