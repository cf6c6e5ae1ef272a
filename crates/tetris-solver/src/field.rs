//! The rows in which a given number of lines can be cleared, as sets of cells.
//!
//! Every row that holds a block must clear, so the stack can never pass the lines that are left.
//! The exception is a starting board with empty rows under floating cells: those rows may never
//! be filled, and each raises the ceiling by one for as long as it lasts.

use tetris_engine::movegen::{AnyWidth, Bits, Frame, FrameJob, Resting, rows_to_steer, with_frame};
use tetris_engine::{Board, Steering};
use tetris_geometry::{Move, Piece, Turns};
use tetris_search::{GaveUp, Meter};

use crate::rules::Goal;

/// The blocks of a board, and what is left to do.
#[derive(Clone)]
pub(crate) struct Remainder<B> {
    pub(crate) cells: B,
    pub(crate) lines_left: usize,
    /// The rows with no block that lie under some block.
    pub(crate) empty_rows: usize,
}

/// A move, with its place as the bit of the bottom left of its bounding box.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) piece: Piece,
    pub(crate) turns: Turns,
    pub(crate) is_steered: bool,
    pub(crate) corner: u32,
}

/// The board that every search starts from, with its counts, and how pieces move on it.
#[derive(Clone)]
pub(crate) struct Start {
    pub(crate) board: Board,
    pub(crate) steering: Steering,
    pub(crate) cells: usize,
    pub(crate) used_rows: usize,
    pub(crate) empty_rows: usize,
}

/// Work on a field, whichever kind of set holds its cells.
pub(crate) trait FieldJob<'m> {
    type Output;

    fn run<B: Bits + 'static>(
        self,
        field: Field<B>,
        meter: Meter<'m>,
    ) -> Result<Self::Output, GaveUp>;
}

impl Start {
    pub(crate) fn new(board: Board, steering: Steering) -> Self {
        let mut cells = 0;
        let mut used_rows = 0;
        for row in 0..board.height() {
            let in_row = board.rows_to_grid(row..row + 1).blocks().count();
            cells += in_row;
            used_rows += usize::from(in_row > 0);
        }
        let empty_rows = board.height() as usize - used_rows;
        Self { board, steering, cells, used_rows, empty_rows }
    }

    /// The numbers of lines that up to `most_pieces` pieces could clear, ascending.
    pub(crate) fn goals(&self, most_pieces: usize) -> impl Iterator<Item = Goal> {
        let gaps_in = |lines: usize| lines * self.board.width().columns() - self.cells;
        (self.used_rows..)
            .take_while(move |&lines| gaps_in(lines) <= 4 * most_pieces)
            .filter(move |&lines| gaps_in(lines).is_multiple_of(4))
            .map(move |lines| Goal { lines, pieces: gaps_in(lines) / 4 })
    }

    /// Runs `job` on the field for `goal`. With `room`, the stack stays within so many rows, and
    /// a search can then only prove a yes.
    pub(crate) fn with_field<'m, J: FieldJob<'m>>(
        &self,
        goal: Goal,
        room: Option<usize>,
        mut meter: Meter<'m>,
        job: J,
    ) -> Result<J::Output, GaveUp> {
        let width = self.board.width();
        let room = room.unwrap_or(goal.lines + self.empty_rows);
        let rows = rows_to_steer(room, &self.steering);
        // A corner is kept in 32 bits.
        let size = u32::try_from(rows.saturating_mul(width.columns())).or(Err(GaveUp::Memory))?;
        // The frame's masks, and the temporaries of a search.
        meter.take((width.columns() + 100).saturating_mul(size as usize / 8))?;
        meter.check()?;
        with_frame(width, rows, OnField { start: self, goal, room, meter, job })
    }
}

struct OnField<'a, 'm, J> {
    start: &'a Start,
    goal: Goal,
    room: usize,
    meter: Meter<'m>,
    job: J,
}

impl<'m, J: FieldJob<'m>> FrameJob for OnField<'_, 'm, J> {
    type Output = Result<J::Output, GaveUp>;

    fn run<B: Bits + 'static>(self, frame: AnyWidth<B>) -> Self::Output {
        self.job.run(Field::new(frame, self.start, self.goal, self.room), self.meter)
    }
}

pub(crate) struct Field<B> {
    frame: AnyWidth<B>,
    steering: Steering,
    /// The rows that the stack may reach.
    room: usize,
    pub(crate) start: Remainder<B>,
    pub(crate) even_columns: B,
}

impl<B: Bits> Frame for Field<B> {
    type Cells = B;

    #[cfg_attr(optimised, inline(always))]
    fn width(&self) -> usize {
        self.frame.width()
    }

    #[cfg_attr(optimised, inline(always))]
    fn rows(&self) -> usize {
        self.frame.rows()
    }

    #[cfg_attr(optimised, inline(always))]
    fn left_of(&self, columns: usize) -> &B {
        self.frame.left_of(columns)
    }
}

impl<B: Bits> Field<B> {
    fn new(frame: AnyWidth<B>, start: &Start, goal: Goal, room: usize) -> Self {
        let mut even_columns = frame.below(0);
        for column in (0..frame.width()).step_by(2) {
            even_columns = frame.left_of(1).clone().up(column).or(&even_columns);
        }
        let stack = Remainder {
            cells: frame.cells_of(&start.board),
            lines_left: goal.lines,
            empty_rows: start.empty_rows,
        };
        Self { frame, steering: start.steering.clone(), room, start: stack, even_columns }
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn has_only_hard_drops(&self) -> bool {
        self.steering.kicks().is_none()
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn cells_of(&self, at: Placement) -> B {
        self.frame.piece_at(at.piece, at.turns, at.corner as usize)
    }

    /// Whether [`Field::gaps`] has exactly the cells that are still to be filled.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn knows_gaps(&self, stack: &Remainder<B>) -> bool {
        stack.empty_rows == 0 && stack.lines_left <= self.room
    }

    /// The empty cells of the lowest rows, as many as are still to clear.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn gaps(&self, stack: &Remainder<B>) -> B {
        self.below(stack.lines_left.min(self.room)).without(&stack.cells)
    }

    /// The gaps that have another on their right.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn left_of_pairs(&self, gaps: &B) -> B {
        gaps.clone().down(1).and(gaps).and(self.left_of(self.width() - 1))
    }

    /// Appends every placement under the ceiling, the lowest of each orientation last.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn placements(
        &self,
        stack: &Remainder<B>,
        piece: Piece,
        found: &mut Vec<Placement>,
    ) {
        let ceiling = self.room.min(stack.lines_left + stack.empty_rows);
        self.frame.resting_places(
            &stack.cells,
            piece,
            &self.steering,
            ceiling,
            #[cfg_attr(optimised, inline(always))]
            |turns, Resting { dropped, steered }| {
                for (mut corners, is_steered) in [(steered, true), (dropped, false)] {
                    while let Some(corner) = corners.pop_highest() {
                        found.push(Placement { piece, turns, is_steered, corner: corner as u32 });
                    }
                }
            },
        );
    }

    /// The stack after a placement, unless it then has more rows than can clear.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn play(&self, stack: &Remainder<B>, at: Placement) -> Option<Remainder<B>> {
        let (cells, lines) = self.clear_rows(self.cells_of(at).or(&stack.cells));
        let lines_left = stack.lines_left.checked_sub(lines)?;
        if stack.empty_rows == 0 {
            return Some(Remainder { cells, lines_left, empty_rows: 0 });
        }
        let height = self.height_of(&cells);
        let is_used = |row: &usize| cells.any_in(row * self.width(), self.width());
        let used_rows = (0..height).filter(is_used).count();
        (used_rows <= lines_left).then(|| Remainder {
            cells,
            lines_left,
            empty_rows: height - used_rows,
        })
    }

    pub(crate) fn row_of(&self, at: Placement) -> u32 {
        at.corner / self.width() as u32
    }

    pub(crate) fn to_move(&self, at: Placement) -> Move {
        let mv = Move::new(at.piece, at.turns, (at.corner % self.width() as u32) as u16);
        if at.is_steered { mv.at_row(self.row_of(at)) } else { mv }
    }
}

/// A bit for each full row of `cells`, among the four from `row` up.
pub(crate) fn rows_filled<F: Frame>(frame: &F, cells: &F::Cells, row: usize) -> u8 {
    let full = frame.full_rows(cells);
    let is_full = |own: usize| full.any_in((row + own) * frame.width(), frame.width());
    (0..4.min(frame.rows() - row)).map(|own| u8::from(is_full(own)) << own).sum()
}
