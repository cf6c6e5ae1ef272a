//! An order in which a setup can be played, whatever the queue.

use rustc_hash::FxHashMap;
use tetris_engine::{Board, Steering};
use tetris_geometry::Move;
use tetris_search::{Budget, GaveUp, Meter};

use super::Setup;
use crate::spot::Spot;
use crate::tile::{MAX_PIECES, MAX_ROWS};

impl Setup {
    /// The board without its full rows, and moves that build the setup on it. `None` if no order
    /// lets each piece rest and get to its place.
    ///
    /// # Errors
    /// If the budget stops the search, or the setup has more than 32 pieces or 128 rows.
    pub fn play(
        &self,
        steering: &Steering,
        budget: &Budget<'_>,
    ) -> Result<Option<(Board, Vec<Move>)>, GaveUp> {
        if self.tiles().len() > MAX_PIECES || self.diagram().height() > MAX_ROWS {
            return Err(GaveUp::Size);
        }
        let board = Board::from_grid(&self.board).or(Err(GaveUp::Size))?;
        let cleared = self.board.full_rows().fold(0, |rows, row| rows | 1 << row);
        for tiles in &self.readings {
            let mut spots = Vec::from_iter(tiles.iter().map(Spot::of));
            spots.sort_by_cached_key(|spot| (spot.rows.trailing_zeros(), spot.column));
            let mut search = Search {
                spots,
                steering,
                tried: FxHashMap::default(),
                moves: Vec::new(),
                meter: budget.meter(),
            };
            if search.goes_on(&board, 0, cleared)? {
                return Ok(Some((board, search.moves)));
            }
        }
        Ok(None)
    }
}

struct Search<'a> {
    spots: Vec<Spot>,
    steering: &'a Steering,
    /// The sets of played spots that have been come to.
    tried: FxHashMap<u32, ()>,
    moves: Vec<Move>,
    meter: Meter<'a>,
}

impl Search<'_> {
    /// `played` has a bit for each spot, and `cleared` one for each row.
    fn goes_on(&mut self, board: &Board, played: u32, cleared: u128) -> Result<bool, GaveUp> {
        self.meter.make_room(&mut self.tried)?;
        if self.tried.insert(played, ()).is_some() {
            return Ok(false);
        }
        for index in (0..self.spots.len()).filter(|index| played >> index & 1 == 0) {
            self.meter.spend(256)?;
            let spot = self.spots[index];
            let bottom = spot.rows.trailing_zeros();
            let row = bottom - (cleared & ((1 << bottom) - 1)).count_ones();
            let mut next = board.clone();
            let landing = next.play_with(spot.mv().at_row(row), self.steering);
            let Some(landing) = landing.ok().filter(|_| spot.skipped_rows() & !cleared == 0) else {
                continue;
            };
            let fills = landing.cleared().fold(0, |fills, full| fills | 1 << (full - row));
            let (_, filled) = Spot::of_move(spot.mv(), row as usize, fills, cleared);
            self.moves.push(landing.mv());
            if self.goes_on(&next, played | 1 << index, cleared | filled)? {
                return Ok(true);
            }
            self.moves.pop();
        }
        Ok(self.moves.len() == self.spots.len())
    }
}
