//! An engine as a beginner writes it, with one of the mistakes that beginners make.

use tetris_engine::geometry::{Move, Piece, Turns};

const WIDTH: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    None,
    // Shapes
    TurnsAnticlockwise,
    TurnsOnlyThisAnticlockwise(Piece),
    TurnsOnceMore(Piece, Turns),
    Mirrors(Piece),
    DrawsUpsideDown,
    AnchorsOnTheBottomRow,
    ShiftsRight(Piece, Turns),
    KeepsOffTheLeftWall(Piece, Turns),
    KeepsOffTheRightWall(Piece, Turns),
    // Dropping
    RestsItsBoxOnTheStack,
    OnlyItsBottomRowCollides,
    OnlyItsFirstColumnCollides,
    TakesTheLowestFit,
    StartsAtRow(usize),
    KeepsOldColumnHeights,
    LowersColumnHeightsByTheCount,
    // Clearing
    ClearsAtMost(usize),
    ClearsOnlyAdjacentRows,
    SkipsTheRowThatMovesDown,
    NeverClearsTheFloor,
    ClearsOnlyFromTheFloor,
    NeverClearsTheTop,
    LooksOnlyAtItsBottomRow,
    IgnoresColumn(usize),
    LeavesEmptyRows,
    LetsCellsFall,
    ClearsOnlyAtTheEnd,
    // Counting and limits
    CountsMovesThatClear,
    CountsInAByte,
    ReadsAtMost(usize),
    SkipsTheLastMove,
    HasOnlyRows(usize),
}

impl Fault {
    pub(crate) fn all() -> Vec<Self> {
        let mut faults = vec![
            Self::TurnsAnticlockwise,
            Self::DrawsUpsideDown,
            Self::AnchorsOnTheBottomRow,
            Self::RestsItsBoxOnTheStack,
            Self::OnlyItsBottomRowCollides,
            Self::OnlyItsFirstColumnCollides,
            Self::TakesTheLowestFit,
            Self::StartsAtRow(16),
            Self::KeepsOldColumnHeights,
            Self::LowersColumnHeightsByTheCount,
            Self::ClearsOnlyAdjacentRows,
            Self::SkipsTheRowThatMovesDown,
            Self::NeverClearsTheFloor,
            Self::ClearsOnlyFromTheFloor,
            Self::NeverClearsTheTop,
            Self::LooksOnlyAtItsBottomRow,
            Self::LeavesEmptyRows,
            Self::LetsCellsFall,
            Self::ClearsOnlyAtTheEnd,
            Self::CountsMovesThatClear,
            Self::CountsInAByte,
            Self::ReadsAtMost(256),
            Self::SkipsTheLastMove,
        ];
        faults.extend([Piece::T, Piece::L, Piece::J].map(Self::TurnsOnlyThisAnticlockwise));
        faults.extend([Piece::S, Piece::Z, Piece::L, Piece::J].map(Self::Mirrors));
        faults.extend([1, 2, 3].map(Self::ClearsAtMost));
        faults.extend([0, WIDTH - 1].map(Self::IgnoresColumn));
        faults.extend([20, 21].map(Self::HasOnlyRows));
        for piece in Piece::ALL {
            for turns in Turns::ALL {
                faults.push(Self::ShiftsRight(piece, turns));
                faults.push(Self::KeepsOffTheLeftWall(piece, turns));
                faults.push(Self::KeepsOffTheRightWall(piece, turns));
                faults.extend((piece != Piece::O).then_some(Self::TurnsOnceMore(piece, turns)));
            }
        }
        faults
    }

    /// The lines that an engine with this fault counts.
    pub(crate) fn lines(self, mut moves: &[Move]) -> u64 {
        match self {
            Self::ReadsAtMost(most) => moves = &moves[..most.min(moves.len())],
            Self::SkipsTheLastMove => moves = &moves[..moves.len() - 1],
            _ => {}
        }
        let mut engine = Engine { fault: self, rows: Vec::new(), heights: [0; WIDTH] };
        let lines: usize = moves.iter().map(|&mv| engine.play(mv)).sum();
        match self {
            Self::ClearsOnlyAtTheEnd => engine.full_rows().len() as u64,
            Self::CountsInAByte => lines as u64 % 256,
            _ => lines as u64,
        }
    }
}

/// A column, and a row from the piece's bottom.
type Cell = (usize, usize);

struct Engine {
    fault: Fault,
    rows: Vec<[bool; WIDTH]>,
    heights: [usize; WIDTH],
}

impl Engine {
    fn play(&mut self, mv: Move) -> usize {
        let cells = self.cells(mv);
        let bottom = self.landing_row(&cells);
        for (column, row) in cells.map(|(column, row)| (column, bottom + row)) {
            if !matches!(self.fault, Fault::HasOnlyRows(rows) if row >= rows) {
                self.rows.resize(self.rows.len().max(row + 1), [false; WIDTH]);
                self.rows[row][column] = true;
                self.heights[column] = self.heights[column].max(row + 1);
            }
        }
        let cleared = self.rows_to_clear(bottom);
        self.clear(&cleared);
        if self.fault == Fault::CountsMovesThatClear { cleared.len().min(1) } else { cleared.len() }
    }

    fn cells(&self, Move { piece, turns, column, .. }: Move) -> [Cell; 4] {
        let anticlockwise = Turns::ALL[(4 - turns.index()) % 4];
        let drawn_turns = match self.fault {
            Fault::TurnsAnticlockwise => anticlockwise,
            Fault::TurnsOnlyThisAnticlockwise(this) if this == piece => anticlockwise,
            fault if fault == Fault::TurnsOnceMore(piece, turns) => {
                Turns::ALL[(turns.index() + 1) % 4]
            }
            _ => turns,
        };
        let drawn = Move::new(piece, drawn_turns, 0);
        let right = usize::from(drawn.shape().width()) - 1;
        let top = drawn.shape().height() as usize - 1;
        let cells = drawn.cells(0).map(|cell| (usize::from(cell.column), cell.row as usize));
        let cells = cells.map(|(column, row)| match self.fault {
            Fault::Mirrors(this) if this == piece => (right - column, row),
            Fault::DrawsUpsideDown => (column, top - row),
            _ => (column, row),
        });
        let column = usize::from(column);
        let left = match self.fault {
            Fault::AnchorsOnTheBottomRow => {
                let inset = cells.iter().filter(|cell| cell.1 == 0).map(|cell| cell.0).min();
                column.saturating_sub(inset.unwrap())
            }
            fault if fault == Fault::ShiftsRight(piece, turns) => column + 1,
            fault if fault == Fault::KeepsOffTheLeftWall(piece, turns) => column.max(1),
            fault if fault == Fault::KeepsOffTheRightWall(piece, turns) => {
                column.min(WIDTH - 2 - right)
            }
            _ => column,
        };
        cells.map(|(column, row)| (left.min(WIDTH - 1 - right) + column, row))
    }

    fn landing_row(&self, cells: &[Cell; 4]) -> usize {
        let is_free =
            |column: usize, row: usize| self.rows.get(row).is_none_or(|cells| !cells[column]);
        let fits =
            |&bottom: &usize| cells.iter().all(|&(column, row)| is_free(column, bottom + row));
        let on_its_column = |&(column, row): &Cell| self.heights[column].saturating_sub(row);
        let left = cells.iter().min().unwrap().0;
        let row = match self.fault {
            Fault::RestsItsBoxOnTheStack => cells.iter().map(|cell| self.heights[cell.0]).max(),
            Fault::OnlyItsBottomRowCollides => {
                cells.iter().filter(|cell| cell.1 == 0).map(on_its_column).max()
            }
            Fault::OnlyItsFirstColumnCollides => {
                cells.iter().filter(|cell| cell.0 == left).map(on_its_column).max()
            }
            Fault::TakesTheLowestFit => (0..).find(fits),
            Fault::StartsAtRow(start) => (0..=start).rev().take_while(fits).last().or(Some(start)),
            _ => cells.iter().map(on_its_column).max(),
        };
        row.unwrap()
    }

    fn full_rows(&self) -> Vec<usize> {
        let counts_as_filled = |row: usize, column: usize| {
            self.rows[row][column] || self.fault == Fault::IgnoresColumn(column)
        };
        (0..self.rows.len())
            .filter(|&row| (0..WIDTH).all(|column| counts_as_filled(row, column)))
            .collect()
    }

    fn rows_to_clear(&self, bottom: usize) -> Vec<usize> {
        let full = self.full_rows();
        let mut chosen = Vec::new();
        for (index, &row) in full.iter().enumerate() {
            let is_chosen = match self.fault {
                Fault::ClearsAtMost(most) => row >= bottom && chosen.len() < most,
                Fault::ClearsOnlyAdjacentRows => row == full[0] + index,
                Fault::SkipsTheRowThatMovesDown => chosen.last().is_none_or(|last| last + 1 != row),
                Fault::NeverClearsTheFloor => row > 0,
                Fault::ClearsOnlyFromTheFloor => row == index,
                Fault::NeverClearsTheTop => row + 1 < self.rows.len(),
                Fault::LooksOnlyAtItsBottomRow => row == bottom,
                Fault::ClearsOnlyAtTheEnd => false,
                _ => true,
            };
            chosen.extend(is_chosen.then_some(row));
        }
        chosen
    }

    fn clear(&mut self, cleared: &[usize]) {
        for &row in cleared.iter().rev() {
            if self.fault == Fault::LeavesEmptyRows {
                self.rows[row] = [false; WIDTH];
            } else {
                self.rows.remove(row);
            }
        }
        for column in 0..WIDTH {
            if let (Fault::LetsCellsFall, Some(&lowest)) = (self.fault, cleared.first()) {
                let above = &mut self.rows[lowest..];
                let filled = above.iter().filter(|cells| cells[column]).count();
                for (row, cells) in above.iter_mut().enumerate() {
                    cells[column] = row < filled;
                }
            }
            self.heights[column] = match self.fault {
                Fault::KeepsOldColumnHeights => self.heights[column],
                Fault::LowersColumnHeightsByTheCount => self.heights[column] - cleared.len(),
                _ => self.rows.iter().rposition(|cells| cells[column]).map_or(0, |top| top + 1),
            };
        }
    }
}
