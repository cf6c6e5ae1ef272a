//! Every path of the engine against the plain grid.

use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;
use tetris_engine::{Board, LaneMove, Lanes, Refusal, Steering, Tally};
use tetris_geometry::{Block, Cell, Grid, Move, Piece, Turns, Width};
use tetris_oracle::{Plain, Rng, grid, random_game, random_grid, seeded};

fn moves(text: &str) -> Vec<Move> {
    text.split_terminator(',').map(|mv| mv.parse().unwrap()).collect()
}

/// Returns the lines and the height.
fn compare(start: &Grid, game: &[Move]) -> (u64, u32) {
    let mut plain = Plain::new(start);
    let mut board = Board::from_grid(start).unwrap();
    let mut tallies = Tally::new(board.clone()).on_every_kernel();
    assert!(!tallies.is_empty());
    let mut lines = 0;
    for &mv in game {
        let expected = plain.play(mv);
        let landing = board.play(mv).ok();
        assert_eq!(landing.map(|it| (it.row(), it.cleared().collect())), expected, "{mv}");
        assert_eq!(board.height(), plain.height());
        lines += expected.as_ref().map_or(0, |(_, cleared)| cleared.len() as u64);
        for tally in &mut tallies {
            assert_eq!(tally.play_all(&mut [mv].into_iter()).is_ok(), expected.is_some());
            assert_eq!((tally.score().lines, tally.score().height), (lines, plain.height()));
        }
    }
    assert_eq!(board.to_grid(), plain.to_grid());
    assert_eq!(board.is_empty(), plain.height() == 0);
    for tally in &mut tallies {
        let one_by_one = tally.score();
        tally.restart();
        let mut rest = game.iter().copied();
        while tally.play_all(&mut rest).is_err() {}
        assert_eq!(tally.score(), one_by_one);
    }
    (lines, plain.height())
}

#[rstest]
#[case::a_clear_reopens_a_hole("..........", "I00,I06,T04,J18,T06,I00,T03", 2, 2)]
#[case::rows_apart("#########./.########./#########.", "I19", 2, 2)]
#[case::no_ceiling("..........", "I10,I10,I10,I10,I10,I10", 0, 24)]
#[case::empty_rows_come_to_the_top("..", "I10,I11", 4, 0)]
#[case::floating_row_clears("#########./........../..........", "I19", 1, 3)]
#[case::a_floating_row_stays("######..../........../..........", "I06", 0, 3)]
#[case::high_floating_rows_clear(&format!("###...####/####.#####{}", "/..........".repeat(11)), "T03", 2, 0)]
#[case::full_starting_rows_are_not_counted("####/#...", "", 0, 1)]
fn known_games(#[case] start: &str, #[case] game: &str, #[case] lines: u64, #[case] height: u32) {
    assert_eq!(compare(&grid(start), &moves(game)), (lines, height));
}

#[test]
fn a_board_shows_any_part_of_itself() {
    let board = Board::from_grid(&grid("T.../.##./#..#/##..")).unwrap();
    assert_eq!(board.rows_to_grid(2..9), grid("T.../.##."));
    assert!(board.is_filled(Cell::new(3, 1)) && !board.is_filled(Cell::new(3, 0)));
    assert!(board.drops(Piece::O).eq(moves("O00,O01,O02")));
}

#[test]
fn a_deep_well_is_covered_uncovered_and_cleared() {
    let wall = "I00,I04,I00,I04,I00,I04,I00,I04,I18,".repeat(1100);
    let play = "I00,I06,O04,I00,I06,I00,I06,O04,I00,I06,I19,".repeat(1100);
    assert_eq!(compare(&Grid::default(), &moves(&(wall + &play))), (8800, 0));
}

#[test]
fn a_piece_caught_halfway_down_a_well_is_found_after_a_clear_above_it() {
    let tower = grid(&["#..."; 300].join("/"));
    let game = ["I00,", &"I11,".repeat(40), "O01,I00,", &"I12,".repeat(40)].concat();
    assert_eq!(compare(&tower, &moves(&game)), (2, 160 + 2 + 160));
}

#[rstest]
#[case(Turns::Two, 8, 0, Refusal::OutOfField(Width::STANDARD))]
#[case(Turns::Two, 0, 0, Refusal::Overlaps)]
#[case(Turns::Two, 0, u32::MAX, Refusal::Floats)]
#[case(Turns::Two, 5, 0, Refusal::Unreachable)]
fn refusals(#[case] turns: Turns, #[case] column: u16, #[case] row: u32, #[case] why: Refusal) {
    let start = grid(".#########/#........./#.........");
    let mut board = Board::from_grid(&start).unwrap();
    let error = board.play(Move::new(Piece::T, turns, column).at_row(row)).unwrap_err();
    assert_eq!(error.refusal, why);
    assert_eq!(board.to_grid(), start);
}

#[rstest]
#[case(10, "T28", "T2 is 3 wide, so its column is 0 to 7")]
#[case(2, "I00", "I0 is 4 wide and fits in no column")]
#[case(10, "T20@5", "T20 drops it straight down")]
fn a_refusal_says_what_would_work(#[case] width: usize, #[case] mv: &str, #[case] help: &str) {
    let error = Board::new(Width::new(width).unwrap()).play(mv.parse().unwrap()).unwrap_err();
    assert_eq!(error.help().as_deref(), Some(help));
}

#[test]
fn a_tally_steers_as_it_is_told() {
    let ledge = Board::from_grid(&grid("##......../........../..........")).unwrap();
    let tuck = |mut tally: Tally| tally.play_all(&mut moves("O00@0").into_iter());
    assert_eq!(tuck(Tally::new(ledge.clone())), Ok(()));
    let refused = tuck(Tally::new(ledge).steering(Steering::HARD)).unwrap_err();
    assert_eq!(refused.refusal, Refusal::NotDropped);
}

/// Layers of up to 150 rows, each with wells in some columns. A well may go on through the next layer.
fn layers_with_wells(rng: &mut Rng, width: Width) -> Grid {
    let mut grid = Grid::new(width);
    let mut wells = vec![rng.below(width.columns())];
    let mut row = 0;
    for _ in 0..1 + rng.below(4) {
        let thickness = rng.pick(&[1, 3, 60, 150]);
        for _ in 0..1 + rng.below(thickness) {
            for column in (0..width.columns()).filter(|column| !wells.contains(column)) {
                grid.set(Cell::new(column as u16, row), Some(Block::Grey));
            }
            row += 1;
        }
        if rng.below(3) == 0 {
            wells.pop();
        }
        wells.push(rng.below(width.columns()));
    }
    grid
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Rows are stored 64 together, and these clear far below the highest of those.
    #[test]
    fn deep_clears(seed: u64, width in prop::sample::select(&[2_usize, 3, 4, 10][..])) {
        let mut rng = Rng::new(seed);
        let start = layers_with_wells(&mut rng, Width::new(width).unwrap());
        let mut board = Board::from_grid(&start).unwrap();
        let mut game = Vec::new();
        for _ in 0..200 {
            let piece = if rng.below(6) == 0 { rng.pick(&Piece::ALL) } else { Piece::I };
            let drops = Vec::from_iter(board.drops(piece));
            let deepest = drops.iter().min_by_key(|&&mv| board.drop_row(mv).unwrap());
            let mv = if rng.below(4) == 0 { rng.pick(&drops) } else { *deepest.unwrap() };
            board.play(mv).unwrap();
            game.push(mv);
        }
        compare(&start, &game);
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn games(
        seed: u64,
        width in prop_oneof![4 => Just(10_usize), 3 => 1_usize..14, 1 => 60_usize..70, 1 => Just(1024)],
        rows in prop_oneof![Just(0_u32), 0_u32..12, 0_u32..150],
        percent in 0_usize..100,
        careless in prop_oneof![Just(0_usize), 0_usize..10, Just(100)],
    ) {
        let mut rng = Rng::new(seed);
        let start = random_grid(&mut rng, Width::new(width).unwrap(), rows, percent);
        let mut game = random_game(&mut rng, &start, if width < 14 { 1200 } else { 100 }, careless);
        game.insert(rng.below(game.len()), Move::new(Piece::O, Turns::Zero, width as u16 - 1));
        compare(&start, &game);
    }

    #[test]
    fn lanes(seed: u64, rows in 0_u32..5, kernel: Index) {
        let mut rng = Rng::new(seed);
        let start = random_grid(&mut rng, Width::STANDARD, rows, 40);
        let lanes = Lanes::new(&Board::from_grid(&start).unwrap()).unwrap();
        let mut lanes = kernel.get(&lanes.on_every_kernel()).clone();
        // The second round finds out whether the first left anything behind.
        for games in [32, 20] {
            let expected = Vec::from_iter((0..games).map(|_| {
                let count = 20 + rng.below(20);
                let careless = rng.pick(&[0, 10, 100]);
                let game = random_game(&mut rng, &start, count, careless);
                lanes.add_moves(game.iter().map(|&mv| LaneMove::new(mv).unwrap()));
                lanes.end_game();
                let mut plain = Plain::new(&start);
                let mut lines = 0;
                for mv in game {
                    lines += plain.play(mv).filter(|(row, _)| row + mv.shape().height() <= 14)?.1.len() as u64;
                }
                Some((lines, plain.height()))
            }));
            let scores = lanes.play().map(|score| score.map(|it| (it.lines, it.height)));
            prop_assert_eq!(Vec::from_iter(scores), expected);
        }
    }

    #[test]
    fn steered_moves(seed: u64, width in 1_usize..12, percent in 10_usize..60) {
        let mut rng = Rng::new(seed);
        let start = random_grid(&mut rng, Width::new(width).unwrap(), 7, percent);
        let mut plain = Plain::new(&start);
        let mut board = Board::from_grid(&start).unwrap();
        let mut game = Vec::new();
        for piece in Piece::ALL {
            let expected = Vec::from_iter(plain.placements(piece));
            let with_row = |mv: Move| mv.at_row(mv.row.unwrap_or(board.drop_row(mv).unwrap()));
            let mut listed = Vec::from_iter(board.placements(piece).into_iter().map(with_row));
            listed.sort();
            prop_assert_eq!(&listed, &expected);
            for mv in board.drops(piece).flat_map(|mv| (0..9).map(move |row| mv.at_row(row))) {
                prop_assert_eq!(board.clone().play(mv).is_ok(), expected.contains(&mv), "{}", mv);
            }
            if !expected.is_empty() {
                let mv = rng.pick(&expected);
                game.push(mv);
                plain.play(mv);
                board.play(mv).unwrap();
            }
        }
        compare(&start, &game);
    }
}

#[test]
fn lanes_leave_a_long_game_to_the_caller() {
    let two_lines = moves("O00,O02,O04,O06,O08");
    let game = |length| two_lines.iter().cycle().take(length).flat_map(|&mv| LaneMove::new(mv));
    let mut lanes = Lanes::new(&Board::default()).unwrap();
    for length in [1020, 1023, 1024, 1500].repeat(8) {
        assert!(!lanes.is_full());
        assert_eq!(lanes.add_moves(game(length)), length);
        lanes.end_game();
    }
    assert!(lanes.is_full());
    let lines = Vec::from_iter(lanes.play().map(|score| score.map(|it| it.lines)));
    assert_eq!(lines, [Some(408), Some(408), None, None].repeat(8));
}

#[test]
fn lanes_take_only_legal_hard_drops() {
    for (piece, turns) in Piece::ALL.into_iter().flat_map(|it| Turns::ALL.map(|turns| (it, turns)))
    {
        for mv in (0..20).map(|column| Move::new(piece, turns, column)) {
            assert_eq!(
                LaneMove::new(mv).is_some(),
                Plain::new(&Default::default()).play(mv).is_some()
            );
            assert!(LaneMove::new(mv.at_row(0)).is_none());
        }
    }
}
