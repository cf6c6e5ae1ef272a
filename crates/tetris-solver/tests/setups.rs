//! The setups of a shape and the openings of a clear, against every play on small boards.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use tetris_engine::{Board, Steering};
use tetris_geometry::{Block, Cell, Grid, Move, Piece, Width};
use tetris_oracle::{
    Kicks, Plain, Previewer, Reached, Rng, Tiling, clearing_tilings, positions, random_grid,
};
use tetris_solver::{
    Budget, Leftovers, Opening, OpeningSearch, Ranking, Rules, Shape, Solver, Tile,
};

use crate::common::{any_steering, small_study};

fn tiling(tiles: &[Tile]) -> Tiling {
    tiles.iter().map(|tile| (tile.piece, tile.cells)).collect()
}

fn assert_builds(board: &Board, steering: &Steering, moves: &[Move], diagram: &Grid) {
    let mut board = board.clone();
    for &mv in moves {
        board.play_with(mv, steering).unwrap();
    }
    assert!(board.to_grid().same_cells(&Plain::new(diagram).to_grid()));
}

/// The empty cells that a drop of water cannot get to, once the full rows are gone.
fn sealed(grid: &Grid) -> usize {
    let grid = Plain::new(grid).to_grid();
    let columns = 0..grid.width().get();
    let mut wet = BTreeSet::new();
    let mut open = vec![Cell::new(0, grid.height())];
    while let Some(cell @ Cell { column, row, .. }) = open.pop() {
        if columns.contains(&column) && grid.get(cell).is_none() && wet.insert(cell) {
            let next = [
                (column + 1, row),
                (column.saturating_sub(1), row),
                (column, row.saturating_sub(1)),
            ];
            open.extend(next.map(|(column, row)| Cell::new(column, row)));
        }
    }
    columns.len() * (grid.height() as usize + 1) - grid.blocks().count() - wet.len()
}

#[test]
fn a_shape_has_the_setups_that_play_finds() {
    let mut rng = Rng::new(27);
    let mut all_setups = 0;
    let mut with_holes = 0;
    for _ in 0..150 {
        let width = Width::new(rng.pick(&[3, 4, 5])).unwrap();
        let start = Plain::new(&random_grid(&mut rng, width, 1, 40)).to_grid();
        let mut shape = Shape::default();
        for cell in
            (0..4).flat_map(|row| (0..width.get()).map(move |column| Cell::new(column, row)))
        {
            match rng.below(10) {
                _ if start.get(cell).is_some() => {}
                0..5 if cell.row < 2 => shape.fill.extend([cell]),
                0..9 => shape.margin.extend([cell]),
                _ => {}
            }
        }
        let forbids_holes = rng.below(3) == 0;
        shape.allowed_holes = forbids_holes.then(BTreeSet::new);
        let queue =
            |rng: &mut Rng| Vec::from_iter((0..2 + rng.below(2)).map(|_| rng.pick(&Piece::ALL)));
        let queues = [(); 4].map(|()| queue(&mut rng));
        let steering = any_steering(&mut rng);
        let kicks = steering.kicks().map(Kicks::of);
        let hold = rng.below(2) == 0;

        let cells =
            |it: &Reached| BTreeSet::from_iter(it.tiling.iter().flat_map(|(_, cells)| *cells));
        let is_within = |it: &Reached| {
            let fills_some = |cells: &[Cell]| cells.iter().any(|cell| shape.fill.contains(cell));
            cells(it).is_subset(&(&shape.fill | &shape.margin))
                && it.tiling.iter().all(|(_, cells)| fills_some(cells))
        };
        let mut expected = BTreeMap::<Tiling, BTreeSet<usize>>::new();
        for (number, queue) in queues.iter().enumerate() {
            for reached in positions(&Plain::new(&start), queue, hold, kicks.as_ref(), &is_within) {
                let mut filled = start.clone();
                cells(&reached).into_iter().for_each(|cell| filled.set(cell, Some(Block::Grey)));
                if !is_within(&reached) || !shape.fill.is_subset(&cells(&reached)) {
                    continue;
                }
                if forbids_holes && sealed(&filled) > 0 {
                    with_holes += 1;
                } else {
                    expected.entry(reached.tiling).or_default().insert(number);
                }
            }
        }

        let board = Board::from_grid(&start).unwrap();
        let solver = Solver::new(
            board.clone(),
            Rules::default().with_hold(hold).with_movement(steering.clone()),
        );
        let setups = solver.setups_for(&shape, &queues[..], Ranking::default()).unwrap().found.best;
        let found = setups.iter().map(|it| (tiling(&it.tiles()), it.queues().iter().collect()));
        assert_eq!(BTreeMap::from_iter(found), expected, "{start} {shape:?} {queues:?} {hold}");
        assert_eq!(setups.len(), expected.len());
        for setup in &setups {
            assert_builds(&board, &steering, &setup.moves(), &setup.diagram(&board));
        }
        all_setups += setups.len();
    }
    assert!(all_setups > 200 && with_holes > 10, "{all_setups} {with_holes}");
}

#[test]
fn openings_serve_the_queues_that_play_finds() {
    let mut rng = Rng::new(28);
    let mut all_openings = 0;
    for _ in 0..30 {
        let (start, queues) = small_study(&mut rng);
        let steering = any_steering(&mut rng);
        let kicks = steering.kicks().map(Kicks::of);
        let hold = rng.below(3) > 0;
        let pieces = 1 + rng.below(2);
        // Every queue is dealt its own pieces, and no others.
        let count = |queue: &[Piece], piece| queue.iter().filter(|&&it| it == piece).count() as u8;
        let shunned = (rng.below(3) == 0).then(|| rng.pick(&Piece::ALL));

        let mut expected = BTreeMap::<Tiling, (u64, u64)>::new();
        for queue in &queues {
            let goes_on = |it: &Reached| it.tiling.len() < pieces;
            let reached = positions(&Plain::new(&start), queue, hold, kicks.as_ref(), &goes_on);
            let mut clears = BTreeMap::<Tiling, bool>::new();
            for Reached { board, queue, tiling, .. } in
                reached.into_iter().filter(|it| !goes_on(it))
            {
                let mut endings = clearing_tilings(&board, &queue, hold, kicks.as_ref());
                endings.extend((board.height() == 0).then(Tiling::new));
                let uses_up = |ending: &Tiling, piece| {
                    count(&Vec::from_iter(ending.iter().map(|it| it.0)), piece)
                        == count(&queue, piece)
                };
                let is_wanted = |ending| shunned.is_none_or(|piece| uses_up(ending, piece));
                *clears.entry(tiling).or_default() |= endings.iter().any(is_wanted);
            }
            for (tiling, clears) in clears {
                let (covered, solvable) = expected.entry(tiling).or_default();
                *covered += 1;
                *solvable += u64::from(clears);
            }
        }
        expected.retain(|_, &mut (_, solvable)| solvable > 0);

        let board = Board::from_grid(&start).unwrap();
        let supply = |number: usize| Piece::ALL.map(|piece| count(&queues[number], piece));
        let are_wanted = |left: &[[u8; 7]]| {
            left.iter().any(|it| shunned.is_some_and(|piece| it[piece.index()] == 0))
        };
        let openings = |limit, threads| {
            let mut search = OpeningSearch::new(pieces.try_into().unwrap());
            search.limit = limit;
            search.leftovers = shunned.map(|_| Leftovers {
                supply: &supply,
                are_wanted: &are_wanted,
                each_counts_alone: threads == 2,
            });
            let solver = Solver::new(
                board.clone(),
                Rules::default().with_hold(hold).with_movement(steering.clone()),
            )
            .budget(Budget::new().threads(NonZeroUsize::new(threads)));
            solver.openings(&queues[..], search).unwrap().found
        };
        let all = openings(None, 1);
        let found = all.iter().map(|it| (tiling(&it.tiles), (it.covered, it.solvable)));
        assert_eq!(
            BTreeMap::from_iter(found),
            expected,
            "{start} {queues:?} {hold} {pieces} {shunned:?}"
        );
        assert!(all.len() == expected.len() && all.is_sorted_by(|a, b| a.solvable >= b.solvable));
        let worths = |list: &[Opening]| {
            Vec::from_iter(list.iter().take(2).map(|it| (it.solvable, it.covered)))
        };
        let best = openings(Some(2), 2);
        assert_eq!(worths(&best), worths(&all));
        assert!(shunned.is_some() || all.starts_with(&best));
        for opening in &all {
            assert_builds(&board, &steering, &opening.moves, &opening.diagram(&board));
        }
        all_openings += all.len();
    }
    assert!(all_openings > 45, "{all_openings}");
}

#[test]
fn a_requirement_is_for_the_moves_after_an_opening() {
    // The first I stands in one of four columns, or lies flat and leaves only three rows to clear.
    let board = Board::new(tetris_geometry::Width::new(4).unwrap());
    let count = |requirement| {
        let rules = Rules::default().with_lines(4).with_requirement(requirement);
        let search = OpeningSearch::new(1.try_into().unwrap());
        let solver = Solver::new(board.clone(), rules);
        solver.openings(&[[Piece::I; 4]][..], search).unwrap().found.len()
    };
    assert_eq!(count(None), 4 + 1);
    assert_eq!(count(Some(tetris_solver::Requirement::Tetris)), 4);
}

#[test]
fn a_guide_gives_each_start_its_best_openings() {
    let mut rng = Rng::new(29);
    let mut times_sight_mattered = 0;
    let mut all_choices = 0;
    for _ in 0..120 {
        let (start, queues) = small_study(&mut rng);
        let steering = any_steering(&mut rng);
        let kicks = steering.kicks().map(Kicks::of);
        let hold = rng.below(2) == 0;
        let usable = 1 + usize::from(hold);
        let rules = Rules::default().with_hold(hold).with_movement(steering.clone());
        let solver = |threads| {
            let budget = Budget::new().threads(NonZeroUsize::new(threads));
            Solver::new(Board::from_grid(&start).unwrap(), rules.clone()).budget(budget)
        };
        let totals = [None, Some(usable)].map(|see| {
            let player = Previewer { see: see.unwrap_or(usize::MAX), hold, kicks: kicks.as_ref() };
            let worths = player.worths(&Plain::new(&start), &queues, 1, usable);
            let mut search = OpeningSearch::new(NonZeroUsize::MIN);
            search.see = see.and_then(NonZeroUsize::new);
            let guide = solver(1).guide(&queues[..], search).unwrap().found;
            assert_eq!(solver(2).guide(&queues[..], search).unwrap().found, guide);

            let context = format!("{start} {queues:?} {hold} {see:?}");
            let none = BTreeMap::new();
            for (nth, seen) in guide.starts.iter().enumerate() {
                let of_setups = worths.get(seen).unwrap_or(&none);
                let best = of_setups.values().copied().max().unwrap_or(0);
                assert_eq!(guide.solvable[nth], best as u64, "{context}");
                let chosen =
                    Vec::from_iter(guide.choices.iter().filter(|it| it.starts.contains(nth)));
                assert_eq!(chosen.is_empty(), best == 0, "{context}");
                assert!(
                    chosen.iter().all(|it| of_setups[&tiling(&it.opening.tiles)] == best),
                    "{context}"
                );
            }
            let mut expected = BTreeMap::<&Tiling, u64>::new();
            for (setup, &worth) in worths.values().flatten().filter(|(_, worth)| **worth > 0) {
                *expected.entry(setup).or_default() += worth as u64;
            }
            let listed = solver(1).openings(&queues[..], search).unwrap().found;
            assert_eq!(listed.len(), expected.len(), "{context}");
            assert!(
                listed.iter().all(|it| expected[&tiling(&it.tiles)] == it.solvable),
                "{context}"
            );
            all_choices += guide.choices.len();
            expected.values().sum::<u64>()
        });
        times_sight_mattered += usize::from(totals[1] < totals[0]);
    }
    assert!(all_choices > 100 && times_sight_mattered > 0, "{all_choices} {times_sight_mattered}");
}
