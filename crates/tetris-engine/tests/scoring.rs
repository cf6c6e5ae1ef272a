//! Points, against the table and the bonuses of the players' scoring scripts.

use rstest::rstest;
use tetris_engine::{Board, ScoreTable, Scoring, Steering};
use tetris_geometry::{Move, TSpin};
use tetris_oracle::grid;

fn scoring(table: ScoreTable) -> Scoring {
    let mut scoring = Scoring::default();
    scoring.table = table;
    scoring
}

#[rstest]
#[case(ScoreTable::Tetrio, TSpin::None, &[0, 100, 300, 500, 800])]
#[case(ScoreTable::Tetrio, TSpin::Mini, &[100, 200, 400])]
#[case(ScoreTable::Jstris, TSpin::Mini, &[100, 200, 1200])]
#[case(ScoreTable::Jstris, TSpin::Full, &[400, 800, 1200, 1600])]
fn a_first_move(#[case] table: ScoreTable, #[case] spin: TSpin, #[case] by_lines: &[u32]) {
    for (&points, lines) in by_lines.iter().zip(0..) {
        assert_eq!(scoring(table).play(lines, spin, false), points);
    }
}

#[rstest]
#[case(ScoreTable::Jstris, 3000)]
#[case(ScoreTable::Tetrio, 3500)]
fn bonuses_follow_from_the_moves_before(#[case] table: ScoreTable, #[case] for_empty_board: u32) {
    let mut scoring = scoring(table);
    assert_eq!(scoring.play(4, TSpin::None, false), 800);
    assert_eq!(scoring.play(2, TSpin::Full, false), 1200 + 600 + 50);
    // A move that clears nothing ends the combo, and keeps back to back.
    assert_eq!(scoring.play(0, TSpin::None, false), 0);
    assert_eq!(scoring.play(1, TSpin::Mini, false), 200 + 100);
    // An easy clear does the opposite.
    assert_eq!(scoring.play(3, TSpin::None, false), 500 + 50);
    assert_eq!(scoring.play(4, TSpin::None, true), 800 + 100 + for_empty_board);
}

#[rstest]
#[case::both_cells_beside_the_stem("##......../#........./#.########/#..#######/#.########", "T31@0", Steering::SRS, [TSpin::Full; 2])]
#[case::full_only_by_the_fifth_kick("##......../#........./#.########/#..#######/#..#######", "T31@0", Steering::SRS, [TSpin::Full, TSpin::Mini])]
fn jstris_counts_fewer_spins(
    #[case] rows: &str,
    #[case] mv: Move,
    #[case] steering: Steering,
    #[case] spins: [TSpin; 2],
) {
    let board = Board::from_grid(&grid(rows)).unwrap();
    let landing = board.clone().play_with(mv, &steering).unwrap();
    let scored = [ScoreTable::Tetrio, ScoreTable::Jstris]
        .map(|it| board.scored_spin(&landing, &steering, it));
    assert_eq!(scored, spins);
}
