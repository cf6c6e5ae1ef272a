//! Random boards and games, the same for the same seed.

use tetris_geometry::{Block, Cell, Grid, Move, Piece, Turns, Width};

use crate::{Plain, Rng};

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
