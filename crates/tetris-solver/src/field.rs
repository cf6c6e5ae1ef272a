//! The rows in which a given number of lines can be cleared, as sets of cells.
//!
//! Every row that holds a block must clear, so the stack can never pass the lines that are left.
//! The exception is a starting board with empty rows under floating cells: those rows may never
//! be filled, and each raises the ceiling by one for as long as it lasts.

use tetris_engine::Board;
use tetris_geometry::{Cell, Move, Piece, Turns};

use crate::bits::Bits;
use crate::budget::Budget;
use crate::rules::Goal;
use crate::{GaveUp, Movement};

/// Cell (column, row) is bit `row * width + column`.
#[derive(Clone)]
pub(crate) struct Stack<B> {
    pub(crate) cells: B,
    pub(crate) lines_left: usize,
    pub(crate) empty_rows: usize,
}

/// A move, with its place as the bit of the bottom left of its bounding box.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) piece: Piece,
    pub(crate) turns: Turns,
    pub(crate) steered: bool,
    pub(crate) corner: u32,
}

pub(crate) struct Outline<B> {
    /// The piece with its corner on bit 0.
    pub(crate) cells: B,
    pub(crate) offsets: [usize; 4],
    /// The corners at which it lies between the walls.
    pub(crate) between_walls: B,
}

pub(crate) struct Field<B> {
    pub(crate) width: usize,
    pub(crate) rows: usize,
    pub(crate) movement: Movement,
    pub(crate) start: Stack<B>,
    /// For each `n` up to the width, the cells of the first `n` columns.
    pub(crate) left_of: Vec<B>,
    pub(crate) even_columns: B,
    outlines: Vec<Outline<B>>,
}

/// The counts of a starting board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Census {
    pub(crate) cells: usize,
    pub(crate) used_rows: usize,
    pub(crate) empty_rows: usize,
}

impl Census {
    pub(crate) fn of(board: &Board) -> Self {
        let mut census = Self { cells: 0, used_rows: 0, empty_rows: 0 };
        for row in 0..board.height() {
            let cells = board.rows_to_grid(row..row + 1).blocks().count();
            census.cells += cells;
            *if cells == 0 { &mut census.empty_rows } else { &mut census.used_rows } += 1;
        }
        census
    }

    /// The rows that a field for `goal` needs.
    pub(crate) fn rows(self, goal: Goal, movement: Movement) -> usize {
        // A turn from up to two rows above the stack can be kicked into it.
        goal.lines + self.empty_rows + if movement == Movement::Srs { 2 } else { 0 }
    }
}

impl<B: Bits> Field<B> {
    pub(crate) fn new(
        board: &Board,
        census: Census,
        goal: Goal,
        movement: Movement,
        budget: &mut Budget<'_>,
    ) -> Result<Self, GaveUp> {
        let (width, rows) = (board.width().columns(), census.rows(goal, movement));
        let size = width * rows;
        // The masks below, and the temporaries of a search.
        budget.take((width + 100) * (size / 8))?;
        budget.report()?;
        let (none, all) = (B::range(0, 0, size), B::range(0, size, size));
        let bit = |index: usize| {
            if index < size { B::range(index, index + 1, size) } else { none.clone() }
        };
        let doublings = (0..).map(|power| width << power).take_while(|&by| by < size);
        let first_column =
            doublings.fold(bit(0), |cells, by| cells.clone().up(by).or(&cells)).and(&all);
        let (mut left_of, mut even_columns) = (vec![none.clone()], none.clone());
        for column in 0..width {
            let cells = first_column.clone().up(column);
            if column % 2 == 0 {
                even_columns = even_columns.or(&cells);
            }
            left_of.push(cells.or(&left_of[column]));
        }
        let shapes =
            Piece::ALL.into_iter().flat_map(|piece| Turns::ALL.map(|turns| piece.shape(turns)));
        let outlines = Vec::from_iter(shapes.map(|shape| {
            let offsets =
                shape.cells().map(|cell| cell.row as usize * width + usize::from(cell.column));
            let cells =
                offsets.into_iter().fold(none.clone(), |cells, offset| cells.or(&bit(offset)));
            let between_walls = left_of[(width + 1).saturating_sub(shape.columns().len())].clone();
            Outline { cells, offsets, between_walls }
        }));
        let is_filled = |index: &usize| {
            board.is_filled(Cell::new((index % width) as u16, (index / width) as u32))
        };
        let mut cells = none.clone();
        (0..board.height() as usize * width)
            .filter(is_filled)
            .for_each(|index| cells.insert(index));
        let start = Stack { cells, lines_left: goal.lines, empty_rows: census.empty_rows };
        Ok(Self { width, rows, movement, start, left_of, even_columns, outlines })
    }

    #[inline(always)]
    pub(crate) fn outline(&self, piece: Piece, turns: Turns) -> &Outline<B> {
        &self.outlines[piece.index() * 4 + turns.index()]
    }

    /// The cells of the rows below `row`.
    #[inline(always)]
    pub(crate) fn below(&self, row: usize) -> B {
        B::range(0, row * self.width, self.rows * self.width)
    }

    /// `cells`, and all that lies under them.
    #[inline(always)]
    pub(crate) fn with_shadow(&self, cells: B) -> B {
        self.smear(cells, B::down)
    }

    /// `cells`, and all that `shift` reaches from them by whole rows.
    #[inline(always)]
    pub(crate) fn smear(&self, mut cells: B, shift: impl Fn(B, usize) -> B) -> B {
        // Four rows need no loop.
        for rows in [1, 2] {
            cells = shift(cells.clone(), rows * self.width).or(&cells);
        }
        let mut rows = 4;
        while rows < self.rows {
            cells = shift(cells.clone(), rows * self.width).or(&cells);
            rows *= 2;
        }
        cells
    }

    #[inline(always)]
    pub(crate) fn cells_of(&self, at: Placement) -> B {
        self.outline(at.piece, at.turns).cells.clone().up(at.corner as usize)
    }

    /// The last cell of each row that `cells` fills. Only there does adding 1 to the row carry.
    #[inline(always)]
    pub(crate) fn rows_without_gaps(&self, cells: &B) -> B {
        let inner = &self.left_of[self.width - 1];
        cells.clone().and(inner).plus(&self.left_of[1]).and(cells).without(inner)
    }

    /// The gaps that have another on their right.
    #[inline(always)]
    pub(crate) fn left_of_pairs(&self, gaps: &B) -> B {
        gaps.clone().down(1).and(gaps).and(&self.left_of[self.width - 1])
    }

    /// The stack after a placement, unless it then has more rows than can clear.
    #[inline(always)]
    pub(crate) fn play(&self, stack: &Stack<B>, at: Placement) -> Option<Stack<B>> {
        let piece = self.cells_of(at);
        let mut next = Stack { cells: piece.or(&stack.cells), ..*stack };
        let mut full = self.rows_without_gaps(&next.cells);
        while let Some(last_cell) = full.pop_highest() {
            let below = B::range(0, last_cell + 1 - self.width, self.rows * self.width);
            let above = next.cells.clone().down(self.width).without(&below);
            next.cells = next.cells.and(&below).or(&above);
            next.lines_left = next.lines_left.checked_sub(1)?;
        }
        if stack.empty_rows > 0 {
            let used = (0..self.rows).filter(|row| next.cells.any_in(row * self.width, self.width));
            let (count, height) = used.fold((0, 0), |(count, _), row| (count + 1, row + 1));
            next.empty_rows = height - count;
            return (count <= next.lines_left).then_some(next);
        }
        Some(next)
    }

    pub(crate) fn row_of(&self, at: Placement) -> u32 {
        at.corner / self.width as u32
    }

    pub(crate) fn to_move(&self, at: Placement) -> Move {
        let mv = Move::new(at.piece, at.turns, (at.corner % self.width as u32) as u16);
        if at.steered { mv.at_row(self.row_of(at)) } else { mv }
    }
}
