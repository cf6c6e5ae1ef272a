//! The move generator, the check of one move and the routes, against a piece moved key by key.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use rstest::rstest;
use tetris_engine::movegen::{AnyWidth, Bits, Frame, FrameJob, rows_to_steer, with_frame};
use tetris_engine::{BitBoard, Board, Key, Refusal, Steering};
use tetris_geometry::{Block, Cell, Grid, KickTable, Move, Movement, Piece, TSpin, Turns, Width};
use tetris_oracle::{Kicks, Pilot, Plain, Rng, grid, random_game, random_grid, seeded};

fn board(rows: &str) -> Board {
    Board::from_grid(&grid(rows)).unwrap()
}

/// Each built-in table now and then, and otherwise a random one.
fn any_steering(rng: &mut Rng) -> (Steering, Kicks) {
    match rng.below(5) {
        0 => (Steering::SRS, Kicks::srs()),
        1 => (Steering::JSTRIS, Kicks::of(Movement::Jstris.kicks().unwrap())),
        2 => (Steering::TETRIO, Kicks::of(Movement::Tetrio.kicks().unwrap())),
        _ => {
            let kicks = Kicks::random(rng);
            (kicks.to_table().into(), kicks)
        }
    }
}

fn with_row(board: &Board, mv: Move) -> Move {
    mv.at_row(mv.row.unwrap_or(board.drop_row(mv).unwrap()))
}

/// Each placement with its best spin.
fn best_spins(pilot: &Pilot<'_>) -> BTreeMap<Move, TSpin> {
    pilot.arrivals().into_iter().collect()
}

/// The same from the move generator, for the placements under row `ceiling`.
struct Generate<'a> {
    board: &'a Board,
    piece: Piece,
    steering: &'a Steering,
    ceiling: usize,
}

impl FrameJob for Generate<'_> {
    type Output = BTreeMap<Move, TSpin>;

    fn run<B: Bits>(self, frame: AnyWidth<B>) -> Self::Output {
        let Self { board, piece, steering, ceiling } = self;
        let stack = frame.cells_of(board);
        let mut found = BTreeMap::new();
        frame.resting_places(&stack, piece, steering, ceiling, |turns, resting| {
            let mut corners = resting.dropped.or(&resting.steered);
            while let Some(corner) = corners.pop_highest() {
                let mv = Move::new(piece, turns, (corner % frame.width()) as u16);
                let spin = frame.best_spin(&stack, piece, turns, corner, steering, None);
                found.insert(mv.at_row((corner / frame.width()) as u32), spin);
            }
        });
        found
    }
}

#[test]
fn a_t_slot_has_two_full_spins_and_two_minis() {
    let routes =
        board("####..####/###...####/####.#####").routes(Piece::T, &Steering::SRS).unwrap();
    let with = |spin| routes.iter().filter(|route| route.spin == spin).count();
    assert_eq!([with(TSpin::Full), with(TSpin::Mini)], [2, 2]);
}

#[rstest]
#[case(Steering::HARD, Err(Refusal::NotDropped))]
#[case(Steering::SRS, Err(Refusal::Unreachable))]
#[case(Steering::JSTRIS, Ok(2))]
#[case(Steering::TETRIO, Ok(2))]
fn only_a_half_turn_gets_the_l_in(#[case] steering: Steering, #[case] lines: Result<u32, Refusal>) {
    let mut tall = board("...#######/#.########/#..#######");
    let mut small = BitBoard::try_from(&tall).unwrap();
    let mv = "L31@0".parse().unwrap();
    for played in [tall.play_with(mv, &steering), small.play_with(mv, &steering)] {
        assert_eq!(played.map(|it| it.lines()).map_err(|error| error.refusal), lines);
    }
}

#[test]
fn a_deep_shaft_is_filled_from_the_bottom() {
    let mut shaft =
        board(&format!("##......../........../..........{}", "/..########".repeat(2000)));
    assert!(shaft.placements(Piece::O).contains(&"O00@0".parse().unwrap()));
    for _ in 0..1000 {
        assert_eq!(shaft.play("O00@0".parse().unwrap()).unwrap().lines(), 2);
    }
    assert_eq!(shaft.heights(), [3, 3, 0, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_piece_that_cannot_turn_gets_onto_the_roof_and_down_the_shaft() {
    let shaft = board(&format!("##../..../....{}", "/..##".repeat(100)));
    let placements = shaft.placements_with(Piece::O, &KickTable::EMPTY.into());
    let placements = BTreeSet::from_iter(placements.iter().map(Move::to_string));
    assert!(placements.iter().eq(["O00", "O00@0", "O01", "O01@100", "O02"]), "{placements:?}");
}

/// Vectors hold eleven rows, and must hand over a board on which a kick could need more.
#[test]
fn every_kernel_lists_the_same_near_the_top_of_a_vector() {
    let mut rng = Rng::new(1);
    for _ in 0..1500 {
        let start = random_grid(&mut rng, Width::STANDARD, 12, 25);
        let small = BitBoard::try_from(Board::from_grid(&start).unwrap()).unwrap();
        let steering = any_steering(&mut rng).0;
        let by_kernel = small.placements_on_every_kernel(rng.pick(&Piece::ALL), &steering);
        assert!(by_kernel.iter().all(|it| it.clone().eq(by_kernel[0].clone())), "{start}");
    }
}

#[test]
fn a_search_of_a_huge_cave_gives_up() {
    let empty_rows = format!("/#{}", ".".repeat(1023)).repeat(300);
    let mut cave = board(&format!(".{}{empty_rows}", "#".repeat(1023)));
    let refused = cave.play("T21@0".parse().unwrap()).unwrap_err();
    assert_eq!(refused.refusal, Refusal::PathTooLong(1 << 20));
    let open = board(&empty_rows[1..]);
    assert_eq!(open.routes(Piece::T, &Steering::SRS).err(), Some(Refusal::PathTooLong(1 << 20)));
}

#[test]
fn a_roof_far_above_closes_a_shaft() {
    let mut shaft = board(&format!("####..####{}", "/..########".repeat(200)));
    assert_eq!(shaft.play("O00@0".parse().unwrap()).unwrap_err().refusal, Refusal::Unreachable);
}

#[test]
fn a_bitboard_sees_blocks_that_lie_a_word_apart() {
    let mut start = Grid::default();
    for cell in [Cell::new(0, 13), Cell::new(4, 19)] {
        start.set(cell, Some(Block::Grey));
    }
    let small = BitBoard::try_from(Board::from_grid(&start).unwrap()).unwrap();
    let drops = small.placements(Piece::O, &Steering::HARD).map(|it| it.mv().at_row(it.row()));
    assert_eq!(BTreeSet::from_iter(drops), Plain::new(&start).drops(Piece::O));
    assert!(!small.is_empty());
}

#[test]
fn boards_are_equal_by_their_cells() {
    assert_eq!(board("T.../##.#"), board("#.../####/II.O"));
    assert_ne!(board("#.../#..#"), board("#.../...#"));
    assert_ne!(board("...."), board("....."));
}

#[test]
fn steerings_are_equal_by_their_kicks() {
    assert_eq!(Steering::SRS, Steering::from(Movement::Srs.kicks().unwrap().clone()));
    assert_ne!(Steering::SRS, Steering::JSTRIS);
    assert_ne!(format!("{:?}", Steering::SRS), format!("{:?}", Steering::HARD));
}

#[test]
fn a_bitboard_shows_its_cells() {
    let mut small = BitBoard::EMPTY;
    assert!(small.is_empty());
    let mv = "S27".parse().unwrap();
    assert_eq!(small.play(mv).unwrap().mv(), mv);
    assert!(!small.is_empty());
    assert!(format!("{small:?}").contains(".......##."), "{small:?}");
}

/// Each of these boards is too tall for a bitboard to list, and the last takes several looks.
#[rstest]
fn placements_reach_the_top_and_the_bottom_of_a_tall_board(#[values(37, 40, 100)] height: usize) {
    let start =
        grid(&format!("##......../........../..........{}", "/..########".repeat(height - 3)));
    let board = Board::from_grid(&start).unwrap();
    let plain = Plain::new(&start);
    for piece in [Piece::I, Piece::O] {
        let listed = board.placements(piece).into_iter().map(|mv| with_row(&board, mv));
        assert_eq!(BTreeSet::from_iter(listed), plain.placements(piece));
    }
}

#[test]
fn a_bitboard_holds_forty_rows() {
    let upright = Move::new(Piece::I, Turns::One, 0);
    let mut small = BitBoard::EMPTY;
    assert_eq!((0..12).filter(|_| small.play(upright).is_ok()).count(), 10);
    assert_eq!(small.play(upright).unwrap_err().refusal, Refusal::TooTall(40));
    assert_eq!(small.placements(Piece::I, &Steering::HARD).len(), 15);

    let mut tall = Board::from(small);
    assert_eq!(BitBoard::try_from(&tall), Ok(small));
    tall.play(upright).unwrap();
    assert!(BitBoard::try_from(&tall).is_err() && BitBoard::try_from(board("....")).is_err());
}

/// Random rows, raised on a pedestal so that every size of set is met.
fn raised(rng: &mut Rng, width: usize, pedestal: u32, percent: usize) -> Grid {
    let rows = 1 + rng.below(7) as u32;
    let top = random_grid(rng, Width::new(width).unwrap(), rows, percent);
    let lower_percent = rng.pick(&[15, 70]);
    let mut grid = random_grid(rng, top.width(), pedestal, lower_percent);
    for (cell, _) in top.blocks() {
        grid.set(Cell::new(cell.column, cell.row + pedestal), Some(Block::Grey));
    }
    grid
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_bitboard_lists_what_the_keys_reach(
        seed: u64,
        pedestal in prop_oneof![Just(0_u32), 0_u32..12, 0_u32..34],
        percent in 10_usize..60,
    ) {
        let mut rng = Rng::new(seed);
        let start = raised(&mut rng, 10, pedestal, percent);
        let (steering, kicks) = any_steering(&mut rng);
        let plain = Plain::new(&start);
        let small = BitBoard::try_from(Board::from_grid(&start).unwrap()).unwrap();
        for piece in Piece::ALL {
            let mut expected = best_spins(&Pilot { board: &plain, piece, kicks: &kicks });
            expected.retain(|mv, _| mv.row.unwrap() + mv.shape().height() <= BitBoard::ROWS);
            let placements = small.placements(piece, &steering);
            prop_assert_eq!(placements.len(), expected.len());
            let by_kernel = small.placements_on_every_kernel(piece, &steering);
            prop_assert!(!by_kernel.is_empty());
            for others in by_kernel {
                prop_assert!(others.eq(placements.clone()));
            }
            for placement in placements {
                let mv = placement.mv().at_row(placement.row());
                prop_assert_eq!(expected.remove(&mv), Some(small.best_spin(placement, &steering)));
                prop_assert_eq!(placement.mv().row.is_none(), plain.drop_row(mv) == mv.row);
                let mut after = plain.clone();
                after.put(mv, placement.row());
                prop_assert!(small.after(placement).to_grid().same_cells(&after.to_grid()));
            }
        }
    }

    #[test]
    fn a_board_lists_and_accepts_what_the_keys_reach(
        seed: u64,
        width in prop_oneof![Just(10_usize), 1_usize..14],
        pedestal in prop_oneof![4 => Just(0_u32), 1 => 0_u32..90],
        percent in 10_usize..60,
    ) {
        let mut rng = Rng::new(seed);
        let start = raised(&mut rng, width, pedestal, percent);
        let (steering, kicks) = any_steering(&mut rng);
        let plain = Plain::new(&start);
        let board = Board::from_grid(&start).unwrap();
        for piece in [Piece::T, rng.pick(&Piece::ALL)] {
            let expected = best_spins(&Pilot { board: &plain, piece, kicks: &kicks });
            let listed = board.placements_with(piece, &steering).into_iter();
            let listed = BTreeSet::from_iter(listed.map(|mv| with_row(&board, mv)));
            prop_assert!(listed.iter().eq(expected.keys()), "{}", start);
            for mv in board.drops(piece) {
                for mv in (pedestal..pedestal + 9).map(|row| mv.at_row(row)) {
                    let is_dropped = plain.drop_row(mv) == mv.row;
                    let spin = expected.get(&mv).map(|&spin| if is_dropped { TSpin::None } else { spin });
                    let landing = board.clone().play_with(mv, &steering);
                    prop_assert_eq!(landing.ok().map(|it| it.spin()), spin, "{} on {}", mv, start);
                    if let Ok(mut small) = BitBoard::try_from(&board) && board.height() < 30 {
                        prop_assert_eq!(small.play_with(mv, &steering), landing);
                    }
                }
            }
        }
    }

    #[test]
    fn any_frame_reports_the_spins_that_the_keys_make(
        seed: u64,
        width in 3_usize..14,
        pedestal in prop_oneof![Just(0_u32), 0_u32..20],
        headroom in 0_u32..4,
        percent in 10_usize..60,
    ) {
        let mut rng = Rng::new(seed);
        let start = raised(&mut rng, width, pedestal, percent);
        let (steering, kicks) = any_steering(&mut rng);
        let board = Board::from_grid(&start).unwrap();
        let ceiling = board.height().max(1) + headroom;
        let piece = Piece::T;
        let mut expected = best_spins(&Pilot { board: &Plain::new(&start), piece, kicks: &kicks });
        expected.retain(|mv, _| mv.row.unwrap() + mv.shape().height() <= ceiling);
        let ceiling = ceiling as usize;
        let job = Generate { board: &board, piece, steering: &steering, ceiling };
        prop_assert_eq!(with_frame(board.width(), rows_to_steer(ceiling, &steering), job), expected);
    }

    #[test]
    fn routes_replay_and_none_is_shorter(seed: u64, width in 1_usize..12, percent in 10_usize..60) {
        let mut rng = Rng::new(seed);
        let start = raised(&mut rng, width, 0, percent);
        let (steering, kicks) = any_steering(&mut rng);
        let plain = Plain::new(&start);
        let board = Board::from_grid(&start).unwrap();
        for piece in [Piece::T, rng.pick(&Piece::ALL)] {
            let pilot = Pilot { board: &plain, piece, kicks: &kicks };
            let spare = width.saturating_sub(piece.shape(Turns::Two).width().into());
            let spawn = Move::new(piece, Turns::Two, spare as u16 / 2).at_row(board.height() + 4);
            let fewest = pilot.fewest_keys(spawn);
            let mut ends = BTreeSet::new();
            for route in board.routes(piece, &steering).unwrap() {
                let end = (with_row(&board, route.placement.mv()), route.spin);
                let keys = Vec::from_iter(route.keys.iter().map(Key::to_string));
                prop_assert_eq!(pilot.replay(route.start, keys.iter().map(String::as_str)), Some(end));
                prop_assert!(route.start.row >= Some(board.height()));
                if let Some(&fewest) = fewest.get(&end) {
                    prop_assert_eq!(route.start, spawn);
                    prop_assert!(keys.len() <= fewest);
                }
                prop_assert!(ends.insert(end));
            }
            prop_assert_eq!(ends, pilot.arrivals());

            let dropped = board.routes(piece, &Steering::HARD).unwrap().into_iter();
            let dropped = dropped.map(|route| with_row(&board, route.placement.mv()));
            prop_assert_eq!(BTreeSet::from_iter(dropped), plain.drops(piece));
        }
    }

    #[test]
    fn counts_of_plays(seed: u64, pedestal in 0_u32..20, percent in 30_usize..90) {
        let mut rng = Rng::new(seed);
        let start = Board::from_grid(&raised(&mut rng, 10, pedestal, percent)).unwrap();
        let start = BitBoard::try_from(start).unwrap();
        let (steering, _) = any_steering(&mut rng);
        let [first, last] = [0; 2].map(|_| rng.pick(&Piece::ALL));
        let after = start.placements(first, &steering).map(|placement| start.after(placement));
        let listed: usize = after.map(|board| board.placements(last, &steering).count()).sum();
        prop_assert_eq!(start.count_plays(&[first, last], &steering), listed as u64);
    }

    #[test]
    fn a_bitboard_plays_as_the_plain_grid_does(seed: u64, careless in 0_usize..30) {
        let mut plain = Plain::new(&Grid::default());
        let mut small = BitBoard::EMPTY;
        for mv in random_game(&mut Rng::new(seed), &Grid::default(), 60, careless) {
            let Ok(landing) = small.play(mv) else {
                prop_assert!(plain.drop_row(mv).unwrap() + mv.shape().height() > BitBoard::ROWS);
                break;
            };
            prop_assert_eq!(Some((landing.row(), landing.cleared().collect())), plain.play(mv));
        }
        let cells = plain.to_grid();
        let height = |column| cells.blocks().filter(|it| it.0.column == column).map(|it| it.0.row + 1).max();
        let heights = Vec::from_iter((0..10).map(|column| height(column).unwrap_or(0)));
        prop_assert_eq!(small.holes() as usize, heights.iter().sum::<u32>() as usize - cells.blocks().count());
        prop_assert_eq!(&small.heights()[..], &heights);
        prop_assert_eq!(Board::from(small).heights(), heights);
    }
}
