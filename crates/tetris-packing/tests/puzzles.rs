//! Forms, reasons, diagrams and bad input.

use proptest::prelude::*;
use rstest::rstest;
use tetris_notation::drawing::DrawingProblem;
use tetris_oracle::seeded;
use tetris_packing::{
    Budget, Copies, Diagram, Flaw, GaveUp, InputError, Kind, Obstacle, PieceSet, Puzzle, Region,
    Space, forms,
};

fn puzzle(size: &str, pieces: &str, copies: &str) -> Puzzle {
    let pieces = pieces.parse::<PieceSet>().unwrap().copies(copies.parse().unwrap());
    Puzzle::new(size.parse().unwrap(), &pieces).unwrap()
}

#[rstest]
#[case("3x3x3", "soma", false, 11520)]
#[case("3x20", "pentominoes", false, 8)]
#[case("8x2x2", "tetracubes", false, 1792)]
#[case("4x10", "tetrominoes*2", false, 1796)]
#[case("5x5", "pentominoes", true, 856)]
fn every_search_finds_the_published_count(
    #[case] size: &str,
    #[case] pieces: PieceSet,
    #[case] is_optional: bool,
    #[case] expected: u64,
) {
    let puzzle = Puzzle::new(size.parse().unwrap(), &pieces.optional(is_optional)).unwrap();
    assert_eq!(puzzle.counts_by_every_search(), Ok(vec![expected; 3]));
}

#[rstest]
#[case(4, Space::Plane, [5, 7, 19])]
#[case(4, Space::Solid, [7, 8, 86])]
#[case(8, Space::Plane, [369, 704, 2725])]
#[case(6, Space::Solid, [112, 166, 3481])]
fn forms_match_the_published_counts(
    #[case] cells: usize,
    #[case] space: Space,
    #[case] expected: [usize; 3],
) {
    let count = |kind| forms(cells, space, kind, &Budget::new()).unwrap().iter().count();
    assert_eq!([Kind::Free, Kind::OneSided, Kind::Fixed].map(count), expected);
}

#[rstest]
#[case(Space::Plane, &["J", "L", "S", "Z"])]
#[case(Space::Solid, &["left-screw", "right-screw"])]
fn the_chiral_forms_of_four_cells(#[case] space: Space, #[case] expected: &[&str]) {
    let one_sided = forms(4, space, Kind::OneSided, &Budget::new()).unwrap();
    let chiral = one_sided.iter().filter(|form| form.is_chiral);
    let mut names = Vec::from_iter(chiral.map(|form| form.names[0]));
    names.sort_unstable();
    assert_eq!(names, expected);
}

#[test]
fn the_right_screw_is_a_right_handed_helix() {
    // A step right, a step up the page and a step towards the viewer are the axes x, y and z.
    let helix: Diagram = ".a : .a / aa : ..".parse().unwrap();
    let is_mirrored =
        |name: &str| helix.check(None, Some(&name.parse().unwrap())).unwrap().is_mirrored;
    assert_eq!(["right-screw", "left-screw"].map(is_mirrored), [false, true]);
}

#[rstest]
#[case("5x8", "tetrominoes", "2", [3106, 1566, 783])]
#[case("2x2x10", "tetrominoes", "2", [3840, 486, 246])]
#[case("7x2x2", "tetracubes-one-screw", "1", [64, 8, 8])]
#[case("6x10", "pentominoes", "1", [9356, 4678, 2339])]
fn published_counts(
    #[case] size: &str,
    #[case] pieces: &str,
    #[case] copies: &str,
    #[case] expected: [u128; 3],
) {
    let counts = puzzle(size, pieces, copies).count_within(&Budget::new()).unwrap();
    assert_eq!(
        [Some(counts.raw), counts.up_to_rotation, counts.up_to_reflection],
        expected.map(Some)
    );
}

#[rstest]
#[case("4x25", Ok(4_093_525_019_450_760))]
#[case("4x256", Err(GaveUp::Overflow))]
fn unlimited_counts_never_wrap(#[case] size: &str, #[case] expected: Result<u128, GaveUp>) {
    let counts = puzzle(size, "tetrominoes", "unlimited").count_within(&Budget::new());
    assert_eq!(counts.map(|counts| counts.raw), expected);
}

#[rstest]
#[case("5x5", "tetrominoes", "1", Some(Obstacle::Volume { region: 25, pieces: 20 }))]
#[case("5x5", "tetrominoes", "unlimited", Some(Obstacle::NoSum(25)))]
#[case("4x5", "tetrominoes", "1", Some(Obstacle::Checkerboard { region: [10, 10], nearest: [11, 9] }))]
#[case("2x2", "I", "1", Some(Obstacle::FitsNowhere('I')))]
#[case("2x20", "tetrominoes", "2", None)]
fn impossible_puzzles(
    #[case] size: &str,
    #[case] pieces: &str,
    #[case] copies: &str,
    #[case] expected: Option<Obstacle>,
) {
    let puzzle = puzzle(size, pieces, copies);
    assert_eq!((puzzle.obstacle(), puzzle.find_within(&Budget::new())), (expected, Ok(None)));
}

#[test]
fn a_stopped_search_gives_up() {
    let puzzle = puzzle("2x20", "tetrominoes", "2");
    assert_eq!(puzzle.find_within(&Budget::new().watch(&|_| false)), Err(GaveUp::Time));
    assert_eq!(puzzle.count_within(&Budget::new().watch(&|_| false)), Err(GaveUp::Time));
}

#[rstest]
#[case("10x12", "tetrominoes", "6")]
#[case("4x4x8", "tetracubes", "4")]
#[case("10x28", "one-sided-tetrominoes", "10")]
fn large_regions_are_packed(#[case] size: &str, #[case] pieces: &str, #[case] copies: &str) {
    let found = puzzle(size, pieces, copies).find_within(&Budget::new()).unwrap().unwrap();
    let pieces = pieces.parse::<PieceSet>().unwrap().copies(copies.parse::<Copies>().unwrap());
    let read: Diagram = found.to_string().parse().unwrap();
    read.check(Some(&size.parse().unwrap()), Some(&pieces)).unwrap();
}

#[rstest]
#[case("aabb/aabb", "2x4", "O,I", Flaw::Surplus('b', [2, 0, 0]))]
#[case("aaab/abbb", "2x4", "O*2", Flaw::Stranger('a', [0, 0, 0]))]
#[case("aaab/abbb", "2x4", "J*2", Flaw::Stranger('a', [0, 0, 0]))]
#[case("aabb/aabb", "2x4", "O*2,T", Flaw::Missing('T'))]
#[case("aabb/aabb", "1x8", "O*2", Flaw::Outline)]
fn flawed_diagrams(
    #[case] diagram: Diagram,
    #[case] region: Region,
    #[case] pieces: PieceSet,
    #[case] expected: Flaw,
) {
    assert_eq!(diagram.check(Some(&region), Some(&pieces)), Err(expected));
}

#[rstest]
#[case("##.\n #", InputError::Ragged(2))]
#[case("##\n##\n\n##\n##\n##", InputError::Parted(4))]
#[case("..\n..", InputError::Empty)]
#[case("", InputError::Empty)]
#[case("##\n#?", InputError::Symbol(2, '?'))]
#[case(&"#".repeat(1025), InputError::TooLarge)]
fn bad_regions(#[case] drawing: &str, #[case] expected: InputError) {
    assert_eq!(Region::from_drawing(drawing), Err(expected));
}

#[rstest]
fn saved_regions_read_like_clean_ones(
    #[values(
        "\u{feff}###\r\n#.#\r\n",
        "# # #\n# . #",
        "# an arch\n\n  XXX \n  X_X\n\n",
        "###/#.#",
        "###\n\n #.#"
    )]
    drawing: &str,
) {
    let cells = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [2, 0, 0], [2, 1, 0]];
    assert_eq!(Region::from_drawing(drawing).unwrap().shape().cells(), cells);
}

#[test]
fn a_drawn_piece_keeps_its_letter_but_for_x() {
    let pieces = PieceSet::from_drawings("aa\n\nAAA\n\nXXXX\n\nQ:\n#").unwrap();
    let found = Puzzle::new("1x10".parse().unwrap(), &pieces)
        .unwrap()
        .find_within(&Budget::new())
        .unwrap()
        .unwrap();
    let mut sizes = Vec::from_iter(found.pieces().map(|(symbol, cells)| (cells.len(), symbol)));
    sizes.sort_unstable();
    assert_eq!(sizes, [(1, 'Q'), (2, 'a'), (3, 'A'), (4, 'B')]);
}

#[rstest]
#[case("a a b b a a b b", "2x4")]
#[case("aabbaabb2×4×5 box", "2x4")]
#[case("layer 1 : layer 2a a : b b a a : b b", "2x2x2")]
fn a_diagram_on_one_line_is_wrapped(#[case] text: &str, #[case] region: Region) {
    let is_valid =
        |diagram: &Diagram| diagram.check(Some(&region), Some(&"O*2".parse().unwrap())).is_ok();
    assert!(Diagram::readings(text, Some(&region)).unwrap().iter().any(is_valid));
    assert!(Diagram::readings(text, None).unwrap().iter().any(is_valid));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn whatever_reads_as_a_diagram_prints_and_reads_again(text in "[ab#. :/\n\u{e9}]{0,16}") {
        if let Ok(diagram) = text.parse::<Diagram>() {
            prop_assert_eq!(diagram.to_string().parse::<Diagram>().unwrap().layers(), diagram.layers());
        }
    }
}

#[rstest]
fn labelled_regions_read_alike(
    #[values(
        "Mon Tue Wed\nThu Fri",
        "\u{feff}Mon\tTue\tWed\r\nThu\tFri\t.\r\n",
        "# the days of a working week\n  1   2 Wed\n  4   5",
        "# # wed/# # .",
        "week:\nA B WED\nD E"
    )]
    drawing: &str,
) {
    let region = Region::with_open(drawing, &["Wed"]).unwrap();
    let found =
        Puzzle::new(region, &"O".parse().unwrap()).unwrap().find_within(&Budget::new()).unwrap();
    assert_eq!(found.unwrap().to_string(), "O O .\nO O .");
}

#[rstest]
#[case("Mon Tue Wed\n    Thu Fri", InputError::Ragged(2))]
#[case("Mon Tue Wed\n# Thu Fri", InputError::Drawing(2, DrawingProblem::CommentOrRow))]
#[case("Mon Tue\nThu Fri", InputError::Label("Wed".to_owned()))]
#[case("| Mon | Tue | Wed |\nThu | Fri", InputError::Ragged(2))]
#[case("Mon | Tue | Wed\nThu Fri", InputError::Ragged(2))]
fn bad_labelled_regions(#[case] drawing: &str, #[case] expected: InputError) {
    assert_eq!(Region::with_open(drawing, &["Wed"]), Err(expected));
}

#[test]
fn the_calendar_has_a_packing_for_every_date() {
    let calendar = include_str!("../../../docs/examples/calendar.txt");
    let months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
    let pieces = "L5,N5,P5,V5,Y5,T,L,Z,O".parse::<PieceSet>().unwrap().flips(true);
    for (month, day) in months.split(' ').flat_map(|month| (1..=31).map(move |day| (month, day))) {
        let region = Region::with_open(calendar, &[month, &day.to_string()]).unwrap();
        let found = Puzzle::new(region, &pieces).unwrap().find_within(&Budget::new()).unwrap();
        assert!(found.is_some(), "{month} {day}");
    }
}
