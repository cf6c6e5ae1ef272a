//! What someone gets who gives no flag: the answer that they mean, or a refusal that names the cause.
//!
//! The rates are solution-finder's and PC-Saves-Get's, and the points those of the players' scripts.

use std::fs::{self, File};

use rstest::rstest;

use crate::common::{command, tetris};

const OPENER: &str = "--board=####....##/####...###/####..####/####...###";

fn run(line: &str, stdin: &str) -> (i32, String, String) {
    let words = line.split(' ').map(|word| if word == "OPENER" { OPENER } else { word });
    tetris(&Vec::from_iter(words), stdin)
}

#[rstest]
#[case("chance *p4 OPENER", "514/840", "SRS, hold, at most 4 lines, whole queue known")]
#[case(
    "chance *p4 OPENER --no-hold",
    "144/840",
    "SRS, no hold, at most 4 lines, whole queue known"
)]
#[case("chance *p4 OPENER --movement=hard", "44/840", "hard drops, no hold, at most 4 lines")]
#[case("chance *p4 OPENER --movement=hard --hold", "222/840", "hard drops, hold, ")]
#[case("chance *p4 OPENER --rules=guideline --no-hold", "144/840", "SRS, no hold, ")]
#[case("chance *p4 OPENER --see=3", "462/840", "SRS, hold, at most 4 lines, 3 pieces in sight")]
#[case("chance *p7,*p2 OPENER", "(61.19%)", "SRS, hold, at most 4 lines")]
#[case("chance OOOOO,OOOOO,OOOOO --use-all", "1/1", "SRS, hold, any number of lines, every piece")]
#[case("chance OOO --width=2 --height=any", "1/1", "SRS, hold, any number of lines")]
#[case(
    "chance I --board=#########./#########./#########./#########./#########.",
    "0/1",
    "SRS, hold, any"
)]
#[case(
    "chance I,I --board=######..../#########./#########./#########./#########.",
    "1/1",
    "SRS, hold, at most 5"
)]
#[case("solutions *p4 OPENER", "514/840 (61.19%), 18 solutions", "SRS, hold, at most 4 lines")]
#[case(
    "score OOOOO --rules=tetrio",
    "3800 points",
    "TETR.IO's turns, hold, at most 4 lines, TETR.IO's points for spins of the T alone"
)]
#[case(
    "setups [LJ]!,*p3 --pieces=2 --board=######..../######..../######..../######....",
    "1. 180/420",
    "SRS, hold, at most 4"
)]
#[case(
    "setups T,*p3 --shape=......????/###...****/####.#****",
    "/210",
    "SRS, hold, whole queue known"
)]
#[case(
    "cover --setup v115@vhFnKJDpBhwBFlB+tBkrB *p7",
    "setup 1: 2240/5040",
    "SRS, hold, whole queue known"
)]
#[case("solve TIOOOI", ",", "SRS, hold, any number of lines, whole queue known")]
#[case("solve #Q=[T](I) --width=4 --movement=hard", "I00", "hard drops, hold, ")]
#[case("placements IOLJ --count", "188374", "SRS, no hold")]
#[case("placements O", "O08", "SRS")]
fn an_answer_names_its_rules(#[case] line: &str, #[case] result: &str, #[case] rules: &str) {
    let (status, out, err) = run(line, "");
    assert!(status == 0 && out.contains(result), "{out}{err}");
    assert!(err.starts_with(&format!("rules: {rules}")), "{err}");
    let (_, json, err) = run(&format!("{line} --format=json"), "");
    assert!(json.lines().all(|it| it.contains(&format!(r#""rules":"{rules}"#))), "{json}");
    assert!(!json.is_empty() && !err.contains("rules: "), "{err}");
}

#[test]
fn a_sheet_has_its_rules_in_its_title() {
    let sheet = run("solutions *p4 OPENER --format=html", "").1;
    assert!(
        sheet
            .contains("<h1>*p4: 514/840 (61.19%), 18 solutions. Rules: SRS, hold, at most 4 lines")
    );
}

#[test]
fn rows_that_are_full_count_among_the_usual_four() {
    let board = "--board=######..../######..../##########/##########";
    assert_eq!(run(&format!("chance *p7 {board}"), "").1, "0/5040 (0.00%)\n");
    assert_eq!(run(&format!("chance *p7 {board} --height=any"), "").1, "960/5040 (19.05%)\n");
}

#[rstest]
#[case("chance *p4 OPENER --movement=hard --require=tsd", "", "never spins")]
#[case("cover T --setup=TTT./.T.. --movement=hard --require=tsm", "", "never spins")]
#[case("solutions *p7 --lines=2 --require=tetris", "", "clears at most 2")]
#[case("chance *p7 --lines=2 --movement=hard --require=b2b", "", "clears at most 2")]
#[case("chance *p4 OPENER --no-hold --save=T", "", "--save needs hold")]
#[case("solve #Q=[T](I) --no-hold", "", "needs hold")]
#[case("chance *p4 --board=v115@vhDhOJhpBhkBhfB", "", "4 pages; choose the board with --page end")]
#[case("chance *p4 --board=v115@vhDhOJhpBhkBhfB#1:3", "", "3 pages")]
#[case("count --board=v115@bhF8NeZbH I06", "", "off the field")]
#[case("chance T,*p3 S,*p3 OPENER", "", "one pattern or two")]
#[case("chance *p4 OPENER -o rate.csv", "", "cannot write csv")]
#[case("count", "I00,I04,O08,\nI00,I04,O08,\n", "one game that is wrapped, or a game each")]
#[case("solve --width=4", "I,O,\nO", "may go on with its queue")]
#[case("count OPENER", "######....\nI06", "another was given")]
#[case("count --width=4", "######....\nI06", "the board is 10 wide")]
#[case("verify", "######....\nI06 -> 0", "a row of a board")]
#[case("solve", "######....\nI\n# rules: hard drops, 4 lines", "\"4 lines\" is no rule")]
fn what_is_in_doubt_or_cannot_hold_is_refused(
    #[case] line: &str,
    #[case] stdin: &str,
    #[case] cause: &str,
) {
    let (status, _, err) = run(line, stdin);
    assert!(status == 2 && err.contains(cause), "{err}");
}

#[rstest]
#[case("count", "name,moves,note\nBob,I00,I04,O08\nTotal,\n", "1\n")]
#[case("count --column=2", "id,moves\n1,I00,I04,O08\n", "1\n")]
#[case("count --column=2", "1,I00;I04;O08\n", "1\n")]
#[case("verify", "name,moves,,,,,lines\nAnn,O00,O02,O04,O06,O08,2\n", "")]
#[case("count", "....######\nI00\nO00\n", "1\n0\n")]
#[case("count", "My game\n4\nXXXXXX____\nMoves:\nI06", "1\n")]
#[case("count", "######....\nid,moves\n1,I06\n", "1\n")]
#[case("count", " #########\n #########\n #########\n #########\nI10\n", "4\n")]
#[case("count", "1111110000\nI06", "1\n")]
#[case("count", "[[1,1,0,0],\n [1,1,0,0]]\nO02", "2\n")]
#[case(
    "count",
    "|OO........|\n|OO........|\n+----------+\n 0123456789\n0 lines, height 2\nI02,I06",
    "1\n"
)]
#[case("count", "{\"rows\":[\"LLL.\",\"L...\"]}\nI13", "1\n")]
#[case(
    "show --format=json",
    "LLL.......\nL.........",
    "{\"lines\":0,\"height\":2,\"rows\":[\"LLL.......\",\"L.........\"]}\n"
)]
#[case("count --board-file=- I10", " #########\n #########\n #########\n #########\n", "4\n")]
#[case("solve", "1111110000\nI", "I06\n")]
#[case(
    "chance [TJO]!,*p4 --keep=^(S||Z) --rules=jstris --board=####....../###......./#####...../####......",
    "",
    "1182/5040 (23.45%)\n"
)]
#[case(
    "chance *p4 OPENER --keep=T#first,S||Z",
    "",
    "486/840 (57.86%)\nkeep first: 240/840 (28.57%), 240/840 (28.57%) so far\nkeep S||Z: 440/840 (52.38%), 486/840 (57.86%) so far\n"
)]
#[case("queues T *p3{T=1} --count", "", "120\n")]
fn nothing_is_passed_over(#[case] line: &str, #[case] stdin: &str, #[case] printed: &str) {
    let (status, out, err) = run(line, stdin);
    assert_eq!((status, &*out), (0, printed), "{err}");
}

#[test]
fn jstris_gives_no_points_for_what_it_counts_as_no_spin() {
    let board = "--board=###...####/##...#####/##.#.#####/##..######/##..######";
    assert!(run(&format!("score TJL --rules=jstris {board}"), "").1.starts_with("3950 points\n"));
}

#[test]
fn a_table_of_covers_is_headed_by_the_bare_fumen() {
    let table =
        run("cover I --format=csv --setup=https://fumen.zui.jp/?v115@vhChOJhwBDtB#1:1", "").1;
    assert_eq!(table, "sequence,v115@vhChOJhwBDtB\nI,O\n");
}

#[test]
fn a_puzzle_carries_its_rules() {
    let puzzle = run("reduce partition 4,4,4,4,4,6", "").1;
    let as_released = puzzle.strip_suffix("# rules: hard drops, no hold\n").unwrap();
    for text in [&puzzle, as_released] {
        let (status, _, err) = run("solve", text);
        assert!(status == 1 && err.starts_with("rules: hard drops, no hold"), "{err}");
    }
    let (_, _, err) = run("solve", "######....\nI\n# rules: Jstris's turns, no hold");
    assert!(err.contains("rules: Jstris's turns, no hold"), "{err}");
}

#[cfg(unix)]
#[rstest]
fn an_output_is_never_an_input(
    #[values(
        "-f input",
        "-f soft",
        "-f hard",
        "count",
        "show [] --board-file input",
        "solve I --kicks input",
        "pack 1x4 --pieces-file input",
        "judge --each input",
        "judge OUTPUT -- python3 ./input",
        "judge OUTPUT -- sh -c cat<input",
        "referee OUTPUT -- input"
    )]
    line: &str,
    #[values(true, false)] is_named: bool,
) {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("input");
    fs::write(&input, "I00,I04,O08\n").unwrap();
    std::os::unix::fs::symlink("input", folder.path().join("soft")).unwrap();
    fs::hard_link(&input, folder.path().join("hard")).unwrap();
    let line = if line.contains("OUTPUT") { line.to_owned() } else { format!("{line} OUTPUT") };
    let line = line.replace("OUTPUT", if is_named { "--output=input" } else { "--format=text" });
    let mut run = command(&Vec::from_iter(line.split(' ')));
    if !is_named {
        run.stdout(File::options().append(true).open(&input).unwrap());
    }
    let output = run.current_dir(&folder).stdin(File::open(&input).unwrap()).output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && err.contains("also an input"), "{err}");
    assert_eq!(fs::read_to_string(&input).unwrap(), "I00,I04,O08\n");
}

/// Which options go together is said once, so flags and JSON cannot differ.
#[rstest]
#[case(
    "count O00 --trace --report lines",
    r#""count", "moves": "O00", "trace": true, "report": "lines""#,
    0
)]
#[case(
    "count O00 --trace --report height",
    r#""count", "moves": "O00", "trace": true, "report": "height""#,
    2
)]
#[case("solve IIOOO --all --count", r#""solve", "queue": "IIOOO", "all": true, "count": true"#, 2)]
#[case("pack 2x2 --flip", r#""pack", "size": "2x2", "flip": true"#, 2)]
#[case("cases --count 0", r#""cases", "count": 0"#, 2)]
fn flags_and_keys_conflict_alike(#[case] flags: &str, #[case] keys: &str, #[case] status: i32) {
    let (by_flags, _, message) = tetris(&Vec::from_iter(flags.split(' ')), "");
    let (by_keys, answer, _) = tetris(&["ask"], &format!(r#"{{"command": {keys}}}"#));
    assert_eq!([by_flags, by_keys], [status; 2], "{message} {answer}");
    assert!(answer.contains(message.trim().trim_start_matches("error: ")), "{message} {answer}");
}

#[rstest]
#[case("<fumen>FUMEN</fumen>")]
#[case("[https://fumen.zui.jp/?FUMEN the title]")]
#[case("[title](https://fumen.zui.jp/?FUMEN)")]
#[case("[url=https://fumen.zui.jp/?FUMEN]title[/url]")]
#[case("<a href=\"https://fumen.zui.jp/?FUMEN\">the title</a>")]
#[case("{{Fumen|FUMEN|title}}")]
fn a_fumen_in_markup_is_that_fumen(#[case] markup: &str) {
    let text = markup.replace("FUMEN", "v115@vhChOJhwBDtB");
    assert_eq!(crate::common::tetris(&[&text], "").1, "1\n");
    let joined = crate::common::tetris(&["fumen", &text], "").1;
    assert_eq!(crate::common::tetris(&[], &joined).1, "1\n");
}
