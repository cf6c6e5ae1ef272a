//! The things that an engine can get wrong, and whether a game would show each.

use tetris_engine::{BitBoard, Board, Landing};
use tetris_geometry::{Block, Cell, Grid, Move, Piece, Turns, Width};
use tetris_notation::list::Notation;

use crate::Exercise;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// The shape and anchor of an orientation, in such a place.
    Orientation(Piece, Turns, Place),
    /// One move clears these of its rows, as bits from the lowest that clears.
    Clears(u8, Level),
    /// A piece stops on an overhang, although it would fit lower down.
    StopsOnOverhang,
    /// After a clear, cells stay where nothing holds them up.
    CellsFloat,
    /// A clear uncovers a hole, and a later piece falls into it.
    HoleReopens,
    /// The stack reaches the highest row that is allowed, and rows clear afterwards.
    UsesAllRows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    LeftWall,
    RightWall,
    /// Between columns of different heights, where it must rest on its own outline.
    UnevenGround,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    /// The lowest row that clears is the floor.
    Floor,
    /// The highest is the top of the stack, with other rows under them.
    Top,
    /// Rows lie both under and over them.
    Between,
}

/// A bitboard holds every game that stays within so many rows.
pub(super) const MOST_ROWS: u32 = BitBoard::ROWS - 4;

/// Each set of its rows that one move can clear, as bits from the lowest that clears.
pub(super) fn patterns_of_clears(notation: Notation) -> impl Iterator<Item = u8> {
    let tallest = if notation == Notation::Fixed { 3 } else { 4 };
    (1..1 << tallest).step_by(2)
}

impl Rule {
    pub(super) fn all(exercise: Exercise, orientations: &[(Piece, Turns)]) -> Vec<Self> {
        let mut rules = Vec::new();
        for &(piece, turns) in orientations {
            let places = [Place::LeftWall, Place::RightWall, Place::UnevenGround];
            rules.extend(places.map(|place| Self::Orientation(piece, turns, place)));
        }
        for rows in patterns_of_clears(exercise.notation) {
            rules.extend(
                [Level::Floor, Level::Top, Level::Between].map(|level| Self::Clears(rows, level)),
            );
        }
        rules.extend([Self::StopsOnOverhang, Self::CellsFloat, Self::HoleReopens]);
        rules.extend((exercise.rows <= MOST_ROWS).then_some(Self::UsesAllRows));
        rules
    }
}

impl Place {
    pub(super) fn suits(self, mv: Move, heights: &[u32; 10]) -> bool {
        let columns = usize::from(mv.column)..usize::from(mv.column + mv.shape().width());
        match self {
            Self::LeftWall => columns.start == 0,
            Self::RightWall => columns.end == heights.len(),
            Self::UnevenGround => {
                let is_between_walls = columns.start > 0 && columns.end < heights.len();
                let under =
                    &heights[columns.start..columns.end.max(columns.start + 2).min(heights.len())];
                is_between_walls && under.iter().any(|&height| height != under[0])
            }
        }
    }
}

/// A game, with the board before each move and after the last.
pub(super) struct Replay<'a> {
    moves: &'a [Move],
    exercise: Exercise,
    boards: Vec<BitBoard>,
    landings: Vec<Landing>,
}

impl<'a> Replay<'a> {
    pub(super) fn new(moves: &'a [Move], exercise: Exercise) -> Self {
        let mut board = BitBoard::EMPTY;
        let mut boards = vec![board];
        let mut landings = Vec::new();
        for &mv in moves {
            landings.extend(board.play(mv).ok());
            boards.push(board);
        }
        Self { moves, exercise, boards, landings }
    }

    pub(super) fn shows(&self, rule: Rule) -> bool {
        (0..self.landings.len()).any(|at| match rule {
            Rule::Orientation(piece, turns, place) => {
                let mv = self.moves[at];
                (mv.piece, mv.turns) == (piece, turns)
                    && place.suits(mv, &self.boards[at].heights())
                    && self.any_slip_shows(at)
            }
            Rule::Clears(rows, level) => {
                self.clear_at(at) == Some((rows, level)) && self.clears_after(at)
            }
            Rule::StopsOnOverhang => {
                self.fallen_through(at).is_some_and(|grid| self.grid_shows(at, &grid))
            }
            Rule::CellsFloat => self.settled(at).is_some_and(|grid| self.grid_shows(at, &grid)),
            Rule::HoleReopens => self.reopens_hole(at),
            Rule::UsesAllRows => self.top_of(at) == self.exercise.rows && self.clears_after(at),
        })
    }

    /// Whether the last move clears these of its rows, the highest in one of the top two under `ceiling`.
    pub(super) fn ends_by_clearing(&self, rows: u8, ceiling: u32) -> bool {
        let Some(last) = self.landings.len().checked_sub(1) else { return false };
        let is_high = self.landings[last].cleared().any(|row| row + 2 >= ceiling);
        is_high && self.clear_at(last).is_some_and(|(cleared, _)| cleared == rows)
    }

    fn top_of(&self, at: usize) -> u32 {
        self.landings[at].row() + self.moves[at].shape().height()
    }

    /// If so, a fault in what the move leaves behind has a chance to show.
    fn clears_after(&self, at: usize) -> bool {
        self.landings[at + 1..].iter().any(|landing| landing.lines() > 0)
    }

    /// Whether the answer changes if the move at `at` leaves `board` after clearing `lines`.
    fn differs(&self, at: usize, mut board: BitBoard, lines: u32) -> bool {
        let lines_of =
            |landings: &[Landing]| landings.iter().map(|it| u64::from(it.lines())).sum::<u64>();
        let mut total = lines_of(&self.landings[..at]) + u64::from(lines);
        for &mv in &self.moves[at + 1..] {
            total += board.play(mv).map_or(0, |landing| landing.lines().into());
        }
        let measure = self.exercise.measure;
        measure.of(total, board.height())
            != measure.of(lines_of(&self.landings), self.boards[self.moves.len()].height())
    }

    /// Whether the answer changes with each other shape of the piece, and each next column.
    fn any_slip_shows(&self, at: usize) -> bool {
        let mv = self.moves[at];
        let turned = Turns::ALL.map(|turns| Move { turns, ..mv });
        let shifted =
            [mv.column.wrapping_sub(1), mv.column + 1].map(|column| Move { column, ..mv });
        turned.into_iter().filter(|slip| slip.shape() != mv.shape()).chain(shifted).all(|slip| {
            let mut board = self.boards[at];
            board.play(slip).ok().is_none_or(|landing| self.differs(at, board, landing.lines()))
        })
    }

    /// Whether the answer changes if the move at `at` gives `grid`, before its full rows clear.
    fn grid_shows(&self, at: usize, grid: &Grid) -> bool {
        let board = Board::from_grid(grid).ok().and_then(|board| BitBoard::try_from(board).ok());
        board.is_some_and(|board| self.differs(at, board, grid.full_rows().count() as u32))
    }

    fn with_piece_on(&self, at: usize, row: u32) -> Grid {
        let mut grid = self.boards[at].to_grid();
        for cell in self.moves[at].cells(row) {
            grid.set(cell, Some(Block::Grey));
        }
        grid
    }

    /// The field if the piece took the lowest row where it fits.
    fn fallen_through(&self, at: usize) -> Option<Grid> {
        let fits = |&row: &u32| {
            !self.moves[at].cells(row).into_iter().any(|cell| self.boards[at].is_filled(cell))
        };
        (0..self.landings[at].row()).find(fits).map(|row| self.with_piece_on(at, row))
    }

    /// The field if the cells above a cleared row fell as far as they could.
    fn settled(&self, at: usize) -> Option<Grid> {
        let lowest_cleared = self.landings[at].cleared().next()?;
        let before = self.with_piece_on(at, self.landings[at].row());
        let after = &self.boards[at + 1];
        let mut grid = Grid::new(Width::STANDARD);
        // The cleared rows go underneath, so that they still count.
        let cleared = self.landings[at].lines();
        for column in 0..Width::STANDARD.get() {
            let mut top = 0;
            for row in (0..before.height()).filter(|&row| after.is_filled(Cell::new(column, row))) {
                top = if row < lowest_cleared { row } else { top };
                grid.set(Cell::new(column, cleared + top), Some(Block::Grey));
                top += 1;
            }
            for row in 0..cleared {
                grid.set(Cell::new(column, row), Some(Block::Grey));
            }
        }
        Some(grid)
    }

    fn reopens_hole(&self, at: usize) -> bool {
        let Some(lowest_cleared) = self.landings[at].cleared().next() else { return false };
        let heights = self.boards[at + 1].heights();
        let falls_in =
            |cell: Cell| cell.row < lowest_cleared && heights[usize::from(cell.column)] <= cell.row;
        let next = self.landings.get(at + 1);
        next.is_some_and(|next| next.cells().into_iter().any(falls_in) && self.clears_after(at))
    }

    fn clear_at(&self, at: usize) -> Option<(u8, Level)> {
        let cleared = Vec::from_iter(self.landings[at].cleared());
        let (&lowest, &highest) = cleared.first().zip(cleared.last())?;
        let level = if lowest == 0 {
            Level::Floor
        } else if highest + 1 == self.top_of(at).max(self.boards[at].height()) {
            Level::Top
        } else {
            Level::Between
        };
        Some((cleared.iter().map(|row| 1 << (row - lowest)).sum(), level))
    }
}
