//! What a search does with a frame besides steering, against the plain grid.

use proptest::prelude::*;
use tetris_engine::movegen::{AnyWidth, Bits, Frame, FrameJob, with_frame};
use tetris_engine::{Board, Steering};
use tetris_geometry::{Cell, Grid, Move, Piece, Turns, Width};
use tetris_oracle::{Plain, Rng, random_grid, seeded};

/// Plays every hard drop on the grid, with sets of cells and plainly.
struct CompareDrops<'a>(&'a Grid);

impl FrameJob for CompareDrops<'_> {
    type Output = ();

    fn run<B: Bits>(self, frame: AnyWidth<B>) {
        let plain = Plain::new(self.0);
        let stack = frame.cells_of(&Board::from_grid(self.0).unwrap());
        let shadow = frame.with_shadow(stack.clone());
        for piece in Piece::ALL {
            let mut listed = 0;
            frame.resting_places(&stack, piece, &Steering::HARD, frame.rows(), |_, resting| {
                listed += resting.dropped.or(&resting.steered).count();
            });
            assert_eq!(listed, plain.drops(piece).len());

            for mv in plain.drops(piece) {
                let corner = frame.drop_corner(&shadow, mv.dropped()).unwrap();
                let placed = frame.piece_at(piece, mv.turns, corner).or(&stack);
                assert!(stack.is_within(&placed) && !placed.is_within(&stack));
                let (cells, lines) = frame.clear_rows(placed);
                let mut after = plain.clone();
                assert_eq!(lines, after.put(mv, mv.row.unwrap()).len());
                assert_same_cells(&frame, &cells, &after.to_grid());
            }
            let beyond_the_wall = Move::new(piece, Turns::Zero, frame.width() as u16);
            assert_eq!(frame.drop_corner(&shadow, beyond_the_wall), None);
        }
    }
}

fn assert_same_cells<B: Bits>(frame: &AnyWidth<B>, cells: &B, grid: &Grid) {
    let index = |cell: Cell| cell.row as usize * frame.width() + usize::from(cell.column);
    assert!(grid.blocks().all(|(cell, _)| cells.contains(index(cell))));
    assert_eq!(cells.count(), grid.blocks().count());
    assert_eq!(frame.height_of(cells), grid.height() as usize);
    for (row, blocks) in grid.rows().enumerate() {
        let has_a_block = blocks[1..].iter().any(Option::is_some);
        assert_eq!(cells.any_in(row * frame.width() + 1, frame.width() - 1), has_a_block);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_frame_drops_and_clears(seed: u64, width in 2_usize..9, rows in 0_u32..40, percent in 20_usize..90) {
        let start = random_grid(&mut Rng::new(seed), Width::new(width).unwrap(), rows, percent);
        with_frame(start.width(), rows as usize + 4, CompareDrops(&start));
    }
}

/// The memory that the set of all cells owns.
struct HeapBytes;

impl FrameJob for HeapBytes {
    type Output = usize;

    fn run<B: Bits>(self, frame: AnyWidth<B>) -> usize {
        frame.below(frame.rows()).heap_bytes()
    }
}

#[test]
fn a_large_set_reports_its_memory_to_budgets() {
    assert_eq!(with_frame(Width::STANDARD, 12, HeapBytes), 0);
    let bytes = with_frame(Width::STANDARD, 6400, HeapBytes);
    assert!((8001..8100).contains(&bytes), "{bytes}");
}
