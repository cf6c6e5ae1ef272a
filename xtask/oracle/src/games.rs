//! Random boards and games, the same for the same seed.

use tetris_geometry::{Block, Cell, Grid, Move, Piece, Turns, Width};

use crate::Plain;

/// A xorshift generator.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(seed << 1 | 1))
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 20) as usize % bound
    }

    /// One of `items`.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Grey cells, each filled with a chance of `percent`.
pub fn random_grid(rng: &mut Rng, width: Width, rows: u32, percent: usize) -> Grid {
    let mut grid = Grid::new(width);
    for row in 0..rows {
        for column in (0..width.get()).filter(|_| rng.below(100) < percent) {
            grid.set(Cell::new(column, row), Some(Block::Grey));
        }
    }
    grid
}

/// Legal hard drops. About `careless` in 100 are random, and the rest try to clear rows.
pub fn random_game(rng: &mut Rng, start: &Grid, moves: usize, careless: usize) -> Vec<Move> {
    let mut plain = Plain::new(start);
    let mut game = Vec::new();
    while game.len() < moves {
        let tries = if rng.below(100) < careless { 1 } else { 80 };
        let candidates = (0..tries).filter_map(|_| {
            let column = rng.below(start.width().columns()) as u16;
            let mv = Move::new(rng.pick(&Piece::ALL), rng.pick(&Turns::ALL), column);
            let row = plain.drop_row(mv)?;
            Some((2 * row + mv.shape().height() + 8 * plain.gaps_under(mv, row) as u32, mv))
        });
        if let Some((_, mv)) = candidates.min() {
            plain.play(mv);
            game.push(mv);
        }
    }
    game
}
