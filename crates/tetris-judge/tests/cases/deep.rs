//! Engines whose faults show only deep in a stack, near its ceiling, or late in a game.

use tetris_geometry::Move;

const FULL: u16 = (1 << 10) - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slip {
    None,
    /// Looks for full rows only among so many at the top of the stack.
    ClearsNearTheTop(usize),
    /// Looks for them only among so many from the floor.
    ClearsNearTheFloor(usize),
    /// Loses the cells above so many rows.
    Rows(usize),
    /// Ends the game once the stack has so many rows.
    TopsOutAt(usize),
    /// Starts each piece with its top in this row, whatever is there.
    StartsIn(usize),
    /// Lets a piece fall only so far below the top of the stack.
    FallsAtMost(usize),
    /// Moves down only so many rows after a clear.
    Shifts(usize),
    /// After a clear, leaves this row as it was, and so has it twice.
    KeepsRow(usize),
    /// After a clear, looks for the top of a column only so far under the old one.
    RescansAtMost(usize),
    /// Takes no column to be higher than this.
    HeightsUpTo(usize),
    /// Takes the rows that were ever so far below the top of the stack for the floor.
    Forgets(usize),
    /// Clears only one row a move from this row up.
    SinglesFrom(usize),
    /// From this row up, misses a full row that does not touch the first of its move.
    OnlyAdjacentFrom(usize),
    /// Reads only so many moves.
    Reads(usize),
    /// Counts lines modulo this.
    CountsModulo(u64),
    /// Marks cells with the move's number modulo this, where 0 is empty.
    NumbersModulo(usize),
    /// Never reuses a cleared row, and has only so many.
    RowsInAll(usize),
    /// Keeps its rows in a ring of this size, and loses the cells of a piece that pass the seam.
    Ring(usize),
}

pub(crate) const SLIPS: [Slip; 32] = [
    Slip::ClearsNearTheTop(12),
    Slip::ClearsNearTheTop(21),
    Slip::ClearsNearTheFloor(16),
    Slip::ClearsNearTheFloor(21),
    Slip::Rows(20),
    Slip::Rows(21),
    Slip::TopsOutAt(20),
    Slip::TopsOutAt(22),
    Slip::StartsIn(19),
    Slip::FallsAtMost(16),
    Slip::FallsAtMost(20),
    Slip::Shifts(12),
    Slip::Shifts(20),
    Slip::KeepsRow(21),
    Slip::RescansAtMost(8),
    Slip::RescansAtMost(16),
    Slip::HeightsUpTo(15),
    Slip::HeightsUpTo(20),
    Slip::Forgets(12),
    Slip::Forgets(20),
    Slip::SinglesFrom(16),
    Slip::SinglesFrom(20),
    Slip::OnlyAdjacentFrom(16),
    Slip::Reads(1024),
    Slip::Reads(4096),
    Slip::CountsModulo(256),
    Slip::CountsModulo(1000),
    Slip::NumbersModulo(256),
    Slip::NumbersModulo(2048),
    Slip::RowsInAll(1024),
    Slip::Ring(32),
    Slip::Ring(512),
];

struct Engine {
    slip: Slip,
    rows: Vec<u16>,
    /// The top of each column, as the engine believes it to be.
    tops: [usize; 10],
    floor: usize,
    lines: u64,
}

/// The lines that an engine with this slip prints.
pub(crate) fn lines(slip: Slip, moves: &[Move]) -> u64 {
    let mut engine = Engine { slip, rows: vec![0; 256], tops: [0; 10], floor: 0, lines: 0 };
    for (&mv, number) in moves.iter().zip(1..) {
        let is_over = match slip {
            Slip::Reads(most) => number > most,
            Slip::TopsOutAt(rows) => engine.height() >= rows,
            Slip::RowsInAll(rows) => engine.height() + engine.lines as usize >= rows,
            _ => engine.height() > 200,
        };
        if is_over {
            break;
        }
        if !matches!(slip, Slip::NumbersModulo(modulus) if number % modulus == 0) {
            engine.drop(mv);
            engine.clear();
        }
    }
    let modulus = if let Slip::CountsModulo(modulus) = slip { modulus } else { u64::MAX };
    engine.lines % modulus
}

impl Engine {
    fn height(&self) -> usize {
        self.rows.iter().rposition(|&row| row != 0).map_or(0, |top| top + 1)
    }

    fn top_under(&self, column: usize, ceiling: usize) -> usize {
        self.rows[..ceiling].iter().rposition(|row| row >> column & 1 == 1).map_or(0, |top| top + 1)
    }

    fn drop(&mut self, mv: Move) {
        let cells = mv.cells(0).map(|cell| (usize::from(cell.column), cell.row as usize));
        let piece_rows = mv.shape().height() as usize;
        let rests_at = |&(column, row): &(usize, usize)| {
            let top = match self.slip {
                Slip::StartsIn(start) => self.top_under(column, start + 1 - piece_rows + row),
                Slip::HeightsUpTo(most) => self.tops[column].min(most),
                _ => self.tops[column],
            };
            top.saturating_sub(row)
        };
        let mut bottom = cells.iter().map(rests_at).fold(self.floor, usize::max);
        if let Slip::FallsAtMost(depth) = self.slip {
            bottom = bottom.max(self.height().saturating_sub(depth));
        }
        for (column, row) in cells.map(|(column, row)| (column, bottom + row)) {
            let lap = |row: usize, size: usize| (row + self.lines as usize) / size;
            let is_lost = match self.slip {
                Slip::Rows(rows) => row >= rows,
                Slip::Ring(size) => lap(row, size) != lap(bottom, size),
                _ => false,
            };
            if !is_lost {
                self.rows[row] |= 1 << column;
                self.tops[column] = self.tops[column].max(row + 1);
            }
        }
        if let Slip::Forgets(depth) = self.slip {
            self.floor = self.floor.max(self.height().saturating_sub(depth));
        }
    }

    fn clear(&mut self) {
        let height = self.height();
        let mut full = Vec::from_iter((self.floor..height).filter(|&row| self.rows[row] == FULL));
        let first = full.first().copied().unwrap_or(0);
        let run = self.rows[first..].iter().take_while(|&&row| row == FULL).count();
        match self.slip {
            Slip::ClearsNearTheTop(rows) => full.retain(|row| row + rows >= height),
            Slip::ClearsNearTheFloor(rows) => full.retain(|&row| row < rows),
            Slip::SinglesFrom(row) if first >= row => full.truncate(1),
            Slip::OnlyAdjacentFrom(row) if first >= row => full.truncate(run),
            _ => {}
        }
        for &row in full.iter().rev() {
            let moved = if let Slip::Shifts(most) = self.slip { row + most } else { 255 };
            let kept = if let Slip::KeepsRow(kept) = self.slip { Some(kept) } else { None };
            let kept = kept.map(|kept| (kept, self.rows[kept]));
            self.rows[row] = 0;
            self.rows[row..=moved].rotate_left(1);
            kept.into_iter().for_each(|(kept, cells)| self.rows[kept] = cells);
            self.lines += 1;
        }
        for column in (0..10).filter(|_| !full.is_empty()) {
            let lowest = match self.slip {
                Slip::RescansAtMost(depth) => self.tops[column].saturating_sub(depth + full.len()),
                _ => 0,
            };
            self.tops[column] = self.top_under(column, 256).max(lowest);
        }
    }
}
