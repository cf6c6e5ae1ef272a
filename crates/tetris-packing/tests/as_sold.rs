//! Puzzles as they are printed on their boxes.

use rstest::rstest;
use tetris_packing::render::{Plate, Theme, View};
use tetris_packing::{Budget, InputError, PieceSet, Puzzle, Region};

fn count(region: Region, pieces: &PieceSet) -> u128 {
    Puzzle::new(region, pieces).unwrap().count_within(&Budget::new()).unwrap().raw
}

#[rstest]
#[case("IITTZSL", "I,I,T,T,Z,S,L")]
#[case("O2T2L2", "O*2,T*2,L*2")]
#[case("I2O2", "I*2,O*2")]
#[case("o2, t12", "O*2,T*12")]
#[case("IT*3", "I*3,T*3")]
#[case("F5I5V3T4O", "F5,I5,V3,T,O")]
#[case("domino,I1,L3", "I2,monomino,V3")]
fn a_list_may_run_together(#[case] list: PieceSet, #[case] spelt_out: PieceSet) {
    assert_eq!(list, spelt_out);
}

#[rstest]
#[case("I5L5", "I5L5")]
#[case("I2I3", "I2I3")]
#[case("T4", "T4")]
#[case("I2,O2,T2", "I2")]
#[case("O2T2,L5", "L5")]
fn a_digit_that_may_be_a_size_or_a_count_is_refused(#[case] list: &str, #[case] word: &str) {
    assert_eq!(list.parse::<PieceSet>(), Err(InputError::SizeOrCount(word.to_owned())));
}

/// Dominoes tile the chessboard in 12,988,816 ways (Kasteleyn). The others are counted by eye.
#[rstest]
#[case("8x8", "domino", 12_988_816)]
#[case("3x4", "2x3", 1)]
#[case("2x2x2", "1x2x2", 3)]
#[case("2x3", "trominoes", 3)]
fn small_pieces_and_rectangles(#[case] region: Region, #[case] set: PieceSet, #[case] ways: u128) {
    assert_eq!(count(region, &set.copies("unlimited".parse().unwrap())), ways);
}

#[rstest]
fn pieces_may_stand_side_by_side(
    #[values(
        "###  ##  ###\n #   ##  #",
        "### ## ###\n.#. ## #..",
        "###.##.###\n.#..##.#..",
        "# # #   # #   # # #\n  #     # #   #",
        "TTT  OO  LLL\n T   OO  L",
        "\u{feff}     ##\r\n###  ##  ###\r\n #       #",
        "tee    the square   hook\n###    ##           ###\n #     ##           #",
        "T:   O:  L:\n###  ##  ###\n #   ##  #",
        "### ##\n #  ##\n\n###\n#"
    )]
    drawings: &str,
) {
    let pieces = PieceSet::from_drawings(drawings).unwrap();
    let region = Region::from_drawing("###.##.###/.#..##.#..").unwrap();
    assert_eq!((region.parts(), count(region, &pieces)), (3, 1));
}

#[rstest]
#[case("III LLL DD\n    L", 3)]
#[case("Piece 1\n###\n..#", 1)]
fn a_top_row_is_told_from_a_name(#[case] drawings: &str, #[case] pieces: usize) {
    assert_eq!(PieceSet::from_drawings(drawings).unwrap().sizes().values().sum::<usize>(), pieces);
}

#[rstest]
fn a_piece_that_falls_apart_is_refused(#[values("#.\n.#", "##  #\n##\n    #")] drawing: &str) {
    assert_eq!(PieceSet::from_drawings(drawing), Err(InputError::Disconnected(1)));
}

#[rstest]
fn a_calendar_may_be_a_table(
    #[values(
        "| | Mon | Tue |\n|---|:-:|---|\n| Wed | Thu | * |",
        "+---+---+---+\n|   |Mon|Tue|\n+---+---+---+\n|Wed|Thu| # |\n+---+---+---+",
        "# A week\n    | Mon | Tue\r\nWed | Thu | *\r\n",
        "┌───┬───┬───┐\n│ . │Mon│Tue│\n├───┼───┼───┤\n│Wed│Thu│ * │\n└───┴───┴───┘"
    )]
    table: &str,
) {
    assert_eq!(
        Region::with_open(table, &["Wed"]),
        Region::with_open(". Mon Tue\nWed Thu *", &["Wed"])
    );
}

#[rstest]
#[case(&["*", "*"], Ok(15))]
#[case(&["a-c", "9-11"], Ok(9))]
#[case(&["A/c", "a"], Ok(1))]
#[case(&["c-a"], Err(InputError::Backwards("c-a".to_owned())))]
#[case(&["9-12"], Err(InputError::Label("12".to_owned())))]
fn choices_of_open_cells(#[case] wishes: &[&str], #[case] count: Result<usize, InputError>) {
    assert_eq!(Region::choices("11 a b\nc 9 10", wishes).map(|all| all.len()), count);
}

/// The fewest and the most packings of DragonFjord's A-Puzzle-A-Day are published.
#[rstest]
#[case("Oct", "6", 7)]
#[case("Jan", "25", 216)]
fn a_puzzle_a_day(#[case] month: &str, #[case] day: &str, #[case] packings: u128) {
    let board = "Jan Feb Mar Apr May Jun/Jul Aug Sep Oct Nov Dec/1 2 3 4 5 6 7/8 9 10 11 12 13 14/\
        15 16 17 18 19 20 21/22 23 24 25 26 27 28/29 30 31";
    let region = Region::with_open(board, &[month, day]).unwrap();
    assert_eq!(count(region, &"2x3,L5,N5,P5,U5,V5,Y5,Z5".parse().unwrap()), packings);
}

#[test]
fn an_open_cell_keeps_its_label_in_a_picture() {
    let week = Region::with_open("Mon Tue Wed\nThu Fri", &["wed"]).unwrap();
    let puzzle = Puzzle::new(week, &"O".parse().unwrap()).unwrap();
    let mut plate = Plate::new("A week");
    let packing = puzzle.find_within(&Budget::new()).unwrap().unwrap();
    plate.add(packing.figure(View::Layers, "")).unwrap();
    let mut svg = Vec::new();
    plate.write_svg(&Theme::default(), &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains(">Wed<") && !svg.contains(">Mon<"));
}
