use tetris_engine::{Board, Steering};
use tetris_geometry::{Block, Cell, Grid, Move, Movement, Piece, Turns, Width};
use tetris_oracle::{Kicks, Rng, random_grid};

pub(crate) fn assert_clears(
    start: &Grid,
    queue: &[Piece],
    hold: bool,
    steering: &Steering,
    moves: &[Move],
) {
    let mut board = Board::from_grid(start).unwrap();
    let mut left = queue.to_vec();
    for &mv in moves {
        let offered = &left[..left.len().min(1 + usize::from(hold))];
        left.remove(offered.iter().position(|&piece| piece == mv.piece).unwrap());
        assert_eq!(board.play_with(mv, steering).unwrap().mv(), mv);
    }
    assert!(board.is_empty() && !moves.is_empty());
}

/// A small board, and queues of several lengths that are near to one that clears it. Some repeat.
pub(crate) fn small_study(rng: &mut Rng) -> (Grid, Vec<Vec<Piece>>) {
    let width = Width::new(rng.pick(&[3, 4, 5])).unwrap();
    let rows = 3 + rng.below(2);
    let (start, queue) = carved(rng, width, rows, 3);
    let mut queues = vec![queue.clone()];
    for _ in 0..12 {
        let mut varied = queues[rng.below(queues.len())].clone();
        let [a, b] = [(); 2].map(|()| rng.below(varied.len().max(1)));
        match rng.below(3) {
            _ if varied.is_empty() => varied.push(Piece::I),
            0 if varied.len() == queue.len() => varied.insert(a, rng.pick(&Piece::ALL)),
            1 => varied[a.max(b)] = rng.pick(&Piece::ALL),
            _ => varied.swap(a, b),
        }
        queues.push(varied);
    }
    (start, queues)
}

/// Hard drops, a built-in table, or a random one.
pub(crate) fn any_steering(rng: &mut Rng) -> Steering {
    match rng.below(6) {
        0 | 1 => Steering::HARD,
        2 => Kicks::random(rng).to_table().into(),
        _ => rng.pick(&[Movement::Srs, Movement::Jstris, Movement::Tetrio]).into(),
    }
}

/// Full rows with pieces cut out, some across rows that clear earlier, so that a yes is likely.
pub(crate) fn carved(
    rng: &mut Rng,
    width: Width,
    rows: usize,
    pieces: usize,
) -> (Grid, Vec<Piece>) {
    let mut grid = random_grid(rng, width, rows as u32, 100);
    let mut queue = Vec::new();
    let left = rng.below(width.columns().saturating_sub(4).max(1));
    for _ in 0..300 {
        let mv =
            Move::new(rng.pick(&Piece::ALL), rng.pick(&Turns::ALL), (left + rng.below(5)) as u16);
        let skipped = rng.below(2 * rows) as u32;
        let cells = mv
            .cells(rng.below(rows) as u32)
            .map(|it| Cell::new(it.column, it.row + u32::from(it.row >= skipped)));
        if queue.len() < pieces && cells.iter().all(|&cell| grid.get(cell) == Some(Block::Grey)) {
            for cell in cells {
                grid.set(cell, None);
            }
            queue.insert(rng.below(queue.len() + 1), mv.piece);
        }
    }
    (grid, queue)
}
