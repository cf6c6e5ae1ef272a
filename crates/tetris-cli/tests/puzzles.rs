//! The searches, run as a user would. Every kind of move list that they print is replayed.

use crate::common::{BINARY, tetris};
use rstest::rstest;
use serde_json::{Value, json};

const OPENING: &str = "####....##/####...###/####..####/####...###";
/// Only a T that turns in under the overhang fills this.
const T_SLOT: &str = "####....###/###...#####/####.######";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn printed(line: &str, stdin: &str) -> String {
    let (status, out, err) = tetris(&words(line), stdin);
    assert_eq!(status, 0, "{line}: {out}{err}");
    out
}

fn object(line: &str) -> Value {
    serde_json::from_str(&printed(&format!("{line} --format json"), "")).unwrap()
}

fn assert_each_clears(board: &str, games: &str) {
    let heights = printed(&format!("count --report height {board}"), games);
    assert_eq!(heights, "0\n".repeat(games.lines().count().max(1)));
}

#[rstest]
#[case("solve --hold --lines 4 ZSJLIOTOZJT", "--width 10")]
#[case("solve --all JOLJOL", "--width 4")]
#[case("solve IIOOO --format fumen", "--width 10")]
#[case("solve --use-all OOOOOOOO", "--width 16")]
#[case("decide (JOL)+ --height 4", "--width 4")]
#[case("decide I+", "--width 13")]
#[case("decide O*(L|J)+ --height 4", "--board #.../###.")]
fn solutions_clear_the_board(#[case] question: &str, #[case] board: &str) {
    assert_each_clears(board, &printed(&format!("{question} {board}"), ""));
}

#[test]
fn a_steered_solution_replays() {
    let board = format!("--board {T_SLOT}");
    let moves = printed(&format!("solve TI --movement srs {board}"), "");
    assert!(moves.contains('@'));
    assert_each_clears(&board, &moves);
    assert_eq!(tetris(&words(&format!("solve TI --movement hard {board}")), "").0, 1);
}

#[test]
fn a_constructed_board_is_the_target() {
    let moves = printed("construct --board #.#.#.#.#./#.........", "");
    let shown = object(&format!("show {}", moves.trim()));
    let rows = shown["rows"].to_string().replace(char::is_alphabetic, "#");
    assert_eq!(rows, r###"["#.#.#.#.#.","#........."]"###);
}

#[test]
fn a_reduction_feeds_the_solver_and_the_referee() {
    let text = printed("reduce partition 1,1,1,1,1,1 --solve", "");
    let [board, queue, moves, _rules] = Vec::from_iter(text.lines())[..] else { panic!("{text}") };
    let board = format!("--board {board}");
    assert_each_clears(&board, moves);
    assert_each_clears(&board, &printed(&format!("solve {board}"), queue));

    let witness = printed("decide --height 36", &printed("reduce pcp a:baa,ab:aa,bba:bb", ""));
    let expected = json!({ "moves": 90, "lines": 36, "height": 0 });
    assert_eq!(object(&format!("count {}", witness.trim())), expected);
}

#[test]
fn the_papers_puzzle_carries_its_rules_and_replays() {
    let text = printed("reduce partition 4,4,4,4,6,6 --movement srs --solve", "");
    let [board, _queue, moves, rules] = Vec::from_iter(text.lines())[..] else { panic!("{text}") };
    assert_each_clears(&format!("--board {board}"), moves);
    assert_eq!(rules, "# rules: SRS, no hold");
    let json = object("reduce partition 1,2,3 --movement srs --solve");
    assert_eq!(json["triples"], json!([[1, 2, 3]]));
}

/// The number in the first attribute of this name.
fn attribute(svg: &str, name: &str) -> f64 {
    svg.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
}

#[rstest]
#[case("reduce partition 4,4,4,4,5,5 --solve", ">value 5<")]
#[case("reduce partition 4,4,4,4,6,6 --movement srs --solve", ">value 18<")]
#[case("reduce partition 4,4,4,4,4,6 --movement srs", "(rows 0 to")]
#[case("reduce pcp a:baa,ab:aa,bba:bb --solve", ">b, pair 3<")]
fn a_reduction_fits_a_light_slide(#[case] request: &str, #[case] label: &str) {
    let svg = printed(&format!("{request} --light --format svg"), "");
    let shape = attribute(&svg, "width") / attribute(&svg, "height");
    assert!((0.5..2.5).contains(&shape), "{shape}");
    assert!(svg.contains(label) && svg.contains(r##"rx="8" fill="#ffffff""##));
}

#[test]
fn a_solved_box_can_be_built() {
    let svg = printed("pack 3x3x3 --pieces soma --colour t=#123456 --format svg", "");
    // Each cell of the T has its letter in the layers, and the T once more in the exploded view.
    assert_eq!(svg.matches(">T<").count(), 5);
    assert!(svg.contains(">bottom<") && svg.contains("#123456"));
    let steps = printed("pack 3x3x3 --pieces soma --steps", "");
    let last = steps.split_once("\n7. ").unwrap().1.split_once('\n').unwrap().1;
    assert_eq!(last, printed("pack 3x3x3 --pieces soma", ""));
    assert_eq!(tetris(&words("pack 3x3x3 --pieces soma --colour Q=red"), "").0, 2);
}

#[rstest]
fn a_reduction_goes_straight_into_solve(#[values("", " --solve")] flag: &str) {
    let puzzle = printed(&format!("reduce partition 1,2,3{flag}"), "");
    let board = format!("--board {}", puzzle.lines().next().unwrap());
    assert_each_clears(&board, &printed("solve", &puzzle));
    assert_each_clears(&board, &printed("solve", &puzzle.replace('\n', "\r\n")));
}

#[rstest]
#[case("--all", 8)]
#[case("--all --distinct", 2)]
#[case("--all --limit 3", 3)]
fn a_list_has_the_length_that_was_asked_for(#[case] flags: &str, #[case] length: usize) {
    let list = printed(&format!("pack 3x20 --pieces pentominoes --format json {flags}"), "");
    assert_eq!(list.lines().count(), length);
}

#[test]
fn printed_forms_and_packings_read_back() {
    let pieces = printed("forms 4 --dimensions 3 --kind one-sided", "");
    assert!(printed("pack 8x2x2 --count --pieces-file -", &pieces).starts_with("1792 raw"));
    let as_data = printed("forms 4 --dimensions 3 --kind one-sided --format json", "");
    assert!(printed("pack 8x2x2 --count --pieces-file -", &as_data).starts_with("1792 raw"));
    let packing = printed("pack 2x4x5 --pieces tetrominoes --copies 2", "");
    assert_eq!(printed("pack 2x4x5 --check -", &packing), "valid: 2 sets of tetrominoes\n");
}

#[rstest]
#[case("solve OOOO", "", 1, "no: the queue is too short")]
#[case("solve OOOOOO --use-all", "", 1, "no: the cell count")]
#[case("solve OOOO --all", "", 1, "no: the queue is too short")]
#[case("solve IIOOL", "", 1, "no: the parity")]
#[case("solve", "OOOO\nSZSZS", 0, "\nno: every way")]
#[case("solve --timeout 0 ZSJLIOTOZJ", "", 3, "unknown: gave up")]
#[case("solve --timeout 0 --count ZSJLIOTOZJ --format json", "", 3, r#""answer":"unknown""#)]
#[case(&format!("chance *p4 --movement hard --hold --board {OPENING}"), "", 0, "222/840 (26.43%)\n")]
#[case(&format!("chance --movement hard --hold --board {OPENING}"), "*p4\n*p4\n", 0, "444/1680 ")]
#[case("reduce partition", "{1, 1, 1}\r\n", 0, "JOLLLZ")]
#[case("decide I00 I04 O08 I00 I04", "", 0, "I00,I04,O08,I00,I04\n")]
#[case("shapes --format json", "", 0, r#"{"piece":"T","turns":2,"rows":[".T.","TTT"]}"#)]
#[case("chance *p5 --timeout 0", "", 3, "unknown: gave up")]
#[case("construct --board ##../####", "", 1, "no: row 0 is full")]
#[case("construct --board ###....... --format json", "", 1, r#""reason":"the cell count is 3"#)]
#[case("reduce partition 4,4,4,4,4,6 --solve", "", 1, "JOLL")]
#[case("decide S+ --width 4 --height 8", "", 3, "no-within-height\n")]
#[case("decide O+ --width 5 --format json", "", 1, r#"{"answer":"no","reason":"the"#)]
#[case("decide O00+", "", 1, "no: the language's moves can never fill")]
#[case("decide L+ --width 4 --format svg", "", 0, "<svg")]
#[case("reduce pcp 1:101,10:00,011:11 --solve", "", 0, "# the pairs 1,3,2,3 spell 101110011")]
#[case(
    "reduce partition 1,2,3 --solve --format json",
    "",
    0,
    r#""target":24,"shift":6,"triples":[[1,2,3]]"#
)]
#[case("pack 4x5 --pieces tetrominoes --format svg", "", 1, "T: 3 dark, 1 light")]
#[case("pack --region ##./### --pieces P5 --count", "", 0, "1 raw")]
#[case("pack 2x3 --pieces O --pieces-file - --count", "##", 0, "2 raw")]
#[case("forms 4 --dimensions 3 --kind one-sided --format svg", "", 0, "left-screw")]
#[case("decide S+ --timeout 0", "", 3, "unknown: gave up")]
#[case("forms 4 --kind fixed --count", "", 0, "19\n")]
#[case("pack 4x5 --pieces tetrominoes", "", 1, "10 dark and 10 light")]
#[case("pack 2x20 --pieces tetrominoes --copies 2", "", 1, "no: every way")]
#[case("pack 6x10 --pieces pentominoes --timeout 0", "", 3, "unknown: gave up")]
#[case("pack --region - --pieces T --copies unlimited --count", "###\n.#.", 0, "1\n")]
#[case("pack --check - --pieces O*2", "aaab\nabbb", 1, "invalid: the part a")]
#[case(
    "pack 5x8 --pieces tetrominoes --copies 2 --count --format json",
    "",
    0,
    r#"{"raw":3106,"up_to_rotation":1566,"up_to_reflection":783}"#
)]
fn answers(#[case] line: &str, #[case] stdin: &str, #[case] status: i32, #[case] part: &str) {
    let (got, out, err) = tetris(&words(line), stdin);
    assert!(got == status && out.contains(part), "{got}: {out}{err}");
}

#[rstest]
#[case("solve TIX", "'X' is not a piece")]
#[case("solve [LO]OOOO", "tetris chance takes patterns")]
#[case("decide I07+", "its column is 0 to 6")]
#[case("pack 4x4x2 --pieces I,O,T,L,Z,B,D,S", "write left-screw")]
#[case("chance *p8", "without repeats")]
#[case("chance *p7{T<I", "closing } is missing")]
#[case("reduce partition 1,x,3", "item 2 is not a whole number")]
#[case("reduce pcp a:b,c:a", "'c' is a third symbol")]
#[case("decide (JOL", "no partner")]
#[case("forms 14", "1 to 13 cells")]
#[case("pack 99x99 --pieces T", "too large")]
#[case("pack 4x4 --pieces Q", "no set or piece")]
fn errors(#[case] line: &str, #[case] message: &str) {
    let (status, out, err) = tetris(&words(line), "");
    assert!(status == 2 && out.is_empty() && err.contains(message), "{status}: {out}{err}");
}

#[cfg(target_os = "linux")]
#[rstest]
#[case("decide S+ --height 30")]
#[case(&format!("solve --width 1000 --use-all {}", "TL".repeat(1000)))]
fn a_search_gives_up_when_the_system_has_no_more_memory(#[case] line: &str) {
    let script = format!("ulimit -v 100000 && exec \"$0\" {line}");
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &script, &BINARY]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "unknown: gave up at the memory limit\n");
}

#[rstest]
#[case("pack 2x4 --pieces L*2", true)]
#[case("pack 2x4 --pieces L,J", true)]
#[case("pack 2x5 --pieces L,J", false)]
#[case("pack 2x4 --pieces L*2 --flip", false)]
#[case("pack 2x4 --pieces L*2 --no-flip", false)]
#[case("pack 2x4 --pieces L,J --no-flip", true)]
#[case("pack 2x2x2 --pieces L*2", false)]
fn flipping_is_offered_where_it_adds_shapes(#[case] line: &str, #[case] is_offered: bool) {
    assert_eq!(tetris(&words(line), "").2.contains("--flip"), is_offered);
}

#[test]
fn the_reduction_labels_its_buckets_and_items() {
    let (_, svg, _) = tetris(&words("reduce partition 4,4,4,4,5,5 --solve --format svg"), "");
    let count = |label: &str| svg.matches(&format!(">{label}<")).count();
    assert_eq!(["bucket 2", "bucket 3", "value 4", "value 5", "well"].map(count), [2, 0, 4, 2, 2]);
}

#[test]
fn a_construction_outlines_each_piece() {
    let (_, svg, _) = tetris(&words("construct --board OOOO....../OOOO...... --format svg"), "");
    let outline = svg.lines().find(|line| line.starts_with("<path")).unwrap();
    // The block alone has twelve sides, and any two pieces in it have more.
    assert!(outline.matches('M').count() >= 16, "{outline}");
}

#[test]
fn the_eight_tetracubes_have_eight_colours() {
    let (_, svg, _) = tetris(&words("forms 4 --dimensions 3 --kind one-sided --format svg"), "");
    let faces = svg.lines().filter(|line| line.starts_with("<polygon"));
    let fills = std::collections::BTreeSet::from_iter(faces.map(|face| face.split('"').nth(3)));
    // A cube shows three faces, each in its own shade.
    assert_eq!(fills.len(), 8 * 3);
}

#[test]
fn a_choice_of_open_cells_gives_a_count_for_each() {
    let flags = ["pack", "--region", "a b c/", "--open", "*", "--pieces", "domino"];
    let (status, counts, notes) = tetris(&flags, "");
    assert_eq!((status, &counts[..]), (0, "a\t1\nb\t0\nc\t1\n"), "{notes}");
}
