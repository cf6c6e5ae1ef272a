//! The rows that one bot sends to the other, by the figures of the protocol's own battletris.

use std::collections::VecDeque;

use serde::Serialize;
use tetris_engine::{Board, Scoring};
use tetris_geometry::{Block, Cell, Grid, TSpin};
use tetris_search::Dice;

const FOR_A_PERFECT_CLEAR: u32 = 10;
/// By the number of clears in the unbroken run before this one.
const FOR_A_RUN: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
/// The pieces are series 0 of a seed.
const SERIES_OF_GAPS: u64 = 1;

/// The attack of a move. `before` has the run and the back to back that it follows.
pub(super) fn attack(lines: u32, spin: TSpin, empties_board: bool, before: Scoring) -> u32 {
    let basic = match (spin, lines) {
        (_, 0) => return 0,
        _ if empties_board => return FOR_A_PERFECT_CLEAR,
        (_, 4) => 4,
        (TSpin::Full, _) => 2 * lines,
        _ => lines - 1,
    };
    let for_back_to_back = u32::from(before.back_to_back && Scoring::is_difficult(lines, spin));
    basic + for_back_to_back + FOR_A_RUN[usize::from(before.combo).min(FOR_A_RUN.len() - 1)]
}

/// The rows of one attack, which rise from the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rise {
    /// The moves that the bot had played.
    pub after: usize,
    /// The number of rows.
    pub rows: u32,
    /// Their one empty column.
    pub gap: u16,
}

impl Rise {
    /// The board, lifted onto these rows.
    pub fn under(self, board: &Board) -> Board {
        let mut grid = Grid::new(board.width());
        for (cell, block) in board.to_grid().blocks() {
            grid.set(Cell::new(cell.column, cell.row + self.rows), Some(block));
        }
        for column in (0..board.width().get()).filter(|&column| column != self.gap) {
            (0..self.rows).for_each(|row| grid.set(Cell::new(column, row), Some(Block::Grey)));
        }
        Board::from_grid(&grid).unwrap_or_else(|_| board.clone())
    }
}

/// The attacks that wait for one bot, the oldest first.
pub(super) struct Garbage {
    waiting: VecDeque<u32>,
    gaps: Dice,
}

impl Garbage {
    pub(super) fn new(seed: u64) -> Self {
        Self { waiting: VecDeque::new(), gaps: Dice::in_series(seed, SERIES_OF_GAPS) }
    }

    /// Spends the bot's own attack on the rows that wait, and returns what is left of it.
    pub(super) fn cancel(&mut self, mut attack: u32) -> u32 {
        while attack > 0
            && let Some(oldest) = self.waiting.front_mut()
        {
            let cancelled = attack.min(*oldest);
            attack -= cancelled;
            *oldest -= cancelled;
            self.waiting.pop_front_if(|rows| *rows == 0);
        }
        attack
    }

    pub(super) fn receive(&mut self, attack: u32) {
        self.waiting.extend((attack > 0).then_some(attack));
    }

    /// The next attack that waits, as it rises after so many moves.
    pub(super) fn rise(&mut self, after: usize) -> Option<Rise> {
        let rows = self.waiting.pop_front()?;
        Some(Rise { after, rows, gap: self.gaps.below(10) as u16 })
    }
}

/// The figures are those of battletris's table.
#[test]
fn every_kind_of_clear_has_its_attack() {
    let after = |back_to_back, combo| {
        let mut before = Scoring::default();
        (before.back_to_back, before.combo) = (back_to_back, combo);
        before
    };
    let by_lines = |spin, most, before| {
        Vec::from_iter((0..=most).map(|lines| attack(lines, spin, false, before)))
    };
    assert_eq!(by_lines(TSpin::None, 4, after(false, 0)), [0, 0, 1, 2, 4]);
    assert_eq!(by_lines(TSpin::Mini, 2, after(false, 0)), [0, 0, 1]);
    assert_eq!(by_lines(TSpin::Full, 3, after(false, 0)), [0, 2, 4, 6]);
    assert_eq!(by_lines(TSpin::None, 4, after(true, 0)), [0, 0, 1, 2, 5]);
    assert_eq!(by_lines(TSpin::Mini, 2, after(true, 0)), [0, 1, 2]);
    let singles =
        Vec::from_iter((0..14).map(|run| attack(1, TSpin::None, false, after(false, run))));
    assert_eq!(singles, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
    assert_eq!(attack(4, TSpin::None, true, after(true, 5)), 10);
}
