//! The places that a piece can take among some cells, if rows between its own may clear first.

use tetris_geometry::{Cell, Move, Piece, Turns};

use crate::Tile;

/// A [`Tile`], in the form that searches use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    pub(crate) piece: Piece,
    pub(crate) turns: Turns,
    pub(crate) column: u16,
    /// A bit for each row in which it has cells.
    pub(crate) rows: u128,
}

impl Spot {
    pub(crate) fn of(tile: &Tile) -> Self {
        let rows = tile.cells.iter().fold(0, |rows, cell| rows | 1 << cell.row);
        let column = tile.cells.iter().map(|cell| cell.column).fold(u16::MAX, u16::min);
        let turned = |&turns: &Turns| Self { piece: tile.piece, turns, column, rows };
        let mut spots = tile.piece.distinct_turns().iter().map(turned);
        let is_tile =
            |spot: &Self| spot.mv().shape().height() == rows.count_ones() && spot.tile() == *tile;
        spots.find(is_tile).expect("a tile is only ever made from a piece")
    }

    /// The spot of a move with its bottom on `row`, once the `cleared` rows are put back, and the
    /// rows that it fills. `fills` has a bit for each of those among its own, from its lowest.
    pub(crate) fn of_move(mv: Move, row: usize, fills: u8, cleared: u128) -> (Self, u128) {
        let rows_left = (0..u128::BITS).filter(|row| cleared >> row & 1 == 0);
        let mut spot = Self { piece: mv.piece, turns: mv.turns, column: mv.column, rows: 0 };
        let mut filled = 0;
        for (row, own) in rows_left.skip(row).zip(0..mv.shape().height()) {
            spot.rows |= 1 << row;
            filled |= u128::from(fills >> own & 1) << row;
        }
        (spot, filled)
    }

    pub(crate) fn mv(self) -> Move {
        Move::new(self.piece, self.turns, self.column)
    }

    pub(crate) fn tile(self) -> Tile {
        let nth_row =
            |nth: u32| (0..nth).fold(self.rows, |rows, _| rows & (rows - 1)).trailing_zeros();
        Tile::new(
            self.piece,
            self.mv().cells(0).map(|cell| Cell::new(cell.column, nth_row(cell.row))),
        )
    }

    /// The rows between its own, which must clear before it is played.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn skipped_rows(self) -> u128 {
        let up_to_top = u128::MAX >> self.rows.leading_zeros();
        let from_bottom = u128::MAX << self.rows.trailing_zeros();
        up_to_top & from_bottom & !self.rows
    }

    pub(crate) fn is_split(self) -> bool {
        self.skipped_rows() != 0
    }
}

/// Calls `visit` with each spot of `piece` within `cells`, and a bit for each of those that it takes.
/// It may skip the `clearing` rows. There are at most 128 cells, in as many rows.
pub(crate) fn each_spot<E>(
    piece: Piece,
    cells: &[Cell],
    clearing: u128,
    visit: &mut dyn FnMut(Spot, u128) -> Result<(), E>,
) -> Result<(), E> {
    for &turns in piece.distinct_turns() {
        let first_in_bottom_row = piece.shape(turns).rows()[0].trailing_zeros() as u16;
        for cell in cells {
            if let Some(column) = cell.column.checked_sub(first_in_bottom_row) {
                let start = Spot { piece, turns, column, rows: 0 };
                Stretch { cells, clearing, visit }.add_row(start, 0, cell.row)?;
            }
        }
    }
    Ok(())
}

struct Stretch<'a, E> {
    cells: &'a [Cell],
    clearing: u128,
    visit: &'a mut dyn FnMut(Spot, u128) -> Result<(), E>,
}

impl<E> Stretch<'_, E> {
    /// Lays the piece's next row on `row`, and the rest on any rows above that it can reach.
    fn add_row(&mut self, mut spot: Spot, mut taken: u128, row: u32) -> Result<(), E> {
        let shape = spot.piece.shape(spot.turns);
        let laid = spot.rows.count_ones();
        for own in shape.cells().into_iter().filter(|own| own.row == laid) {
            let cell = Cell::new(spot.column + own.column, row);
            let Some(index) = self.cells.iter().position(|&known| known == cell) else {
                return Ok(());
            };
            taken |= 1 << index;
        }
        spot.rows |= 1 << row;
        if laid + 1 == shape.height() {
            return (self.visit)(spot, taken);
        }
        for next in row + 1..u128::BITS {
            self.add_row(spot, taken, next)?;
            if self.clearing >> next & 1 == 0 {
                break;
            }
        }
        Ok(())
    }
}
