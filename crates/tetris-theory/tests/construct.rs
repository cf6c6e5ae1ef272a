//! Boards are built, or refused for the right reason.

use proptest::prelude::*;
use rstest::rstest;
use tetris_geometry::{Block, Grid, Width};
use tetris_oracle::{Plain, Rng, grid, random_grid, seeded};
use tetris_theory::Budget;
use tetris_theory::construct::{ConstructError, Obstacle, construct_within, prove_width};

/// Returns the number of moves.
fn build(target: &Grid) -> Result<usize, ConstructError> {
    let moves = construct_within(target, &Budget::new())?;
    let mut plain = Plain::new(&Grid::new(target.width()));
    assert!(moves.iter().all(|&mv| mv.row.is_none() && plain.play(mv).is_some()));
    assert!(plain.to_grid().same_cells(target), "{target}");
    Ok(moves.len())
}

#[rstest]
#[case("..........", 0)]
#[case("OO......../OO........", 1)]
#[case("OO...T..../OO..TTT...", 2)]
#[case("........OO", 3)]
#[case(&["#........."; 100].join("/"), 25)]
fn plain_boards_take_few_pieces(#[case] target: &str, #[case] pieces: usize) {
    assert_eq!(build(&grid(target)), Ok(pieces));
}

#[rstest]
#[case("##../####/##..", Obstacle::FullRow(1))]
#[case("##../..../##..", Obstacle::EmptyRow(1))]
fn obstacles(#[case] target: &str, #[case] obstacle: Obstacle) {
    assert_eq!(build(&grid(target)), Err(obstacle.into()));
}

#[rstest]
fn narrow_widths_are_complete(#[values(2, 3, 4, 5, 6)] width: usize) {
    assert!(prove_width(Width::new(width).unwrap()).unwrap() >= (width << width) as u64 / 2);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn random_boards_are_built_after_the_suggested_change(seed: u64, width in 2_usize..15, rows in 1_u32..8) {
        let mut target = random_grid(&mut Rng::new(seed), Width::new(width).unwrap(), rows, 50);
        match build(&target) {
            Err(ConstructError::Impossible(Obstacle::CellCount { change, fill, .. })) => {
                for cell in change { target.set(cell, fill.then_some(Block::Grey)); }
                build(&target).unwrap();
            }
            result => prop_assert!(matches!(result, Ok(_) | Err(ConstructError::Impossible(_))), "{:?}", result),
        }
    }
}
