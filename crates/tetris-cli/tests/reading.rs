//! What people bring: fumens, solution-finder's files, spreadsheets and drawings.

use std::fs;

use crate::common::{command, tetris};
use rstest::rstest;

const OPENING: &str = "--board=####....##/####...###/####..####/####...###";
const FOUR_I: &str = "--board=v115@vhDhOJhpBhkBhfB";
const TWO_ROWS: &str = "2\nXXXXXX____\nXXXXXX____";

fn run(line: &str, stdin: &str) -> (i32, String, String) {
    tetris(&Vec::from_iter(line.split(' ')), stdin)
}

#[rstest]
#[case("solve O --board=v115@RhF8DeF8NeTMJ", "", "O08\n", "")]
#[case(&format!("chance *p7 {FOUR_I} --page=end"), "", "5040/5040 (100.00%)\n", "")]
#[case(&format!("count --report=height {FOUR_I} --page=3 []"), "", "2\n", "")]
#[case(&format!("count --report=height {FOUR_I}#2 []"), "", "1\n", "")]
#[case(&format!("count --report=height {FOUR_I}#1:3 --page=end []"), "", "3\n", "")]
#[case("count --board=v115@bhF8NeZbH#1 I06", "", "1\n", "")]
#[case("count --board-file=- O08", "# v115@vhAAgH\n#v115@vhAAgH\nv115@RhF8DeF8NeTMJ", "2\n", "")]
#[case("count v115@vhChOJhwBDtB#1:2", "", "0\n", "")]
#[case("chance *p7 --board-file=-", TWO_ROWS, "0/5040 (0.00%)\n", "no queue succeeds")]
#[case("chance *p7 --board-file=- --height=4", TWO_ROWS, "960/5040 (19.05%)\n", "")]
#[case("chance *p7 --board-file=- --lines=4", TWO_ROWS, "960/5040 (19.05%)\n", "")]
#[case("solve I --board-file=-", "2\nXXXXXX____\nXXXXXXXXXX", "I06\n", "")]
#[case("solve I --board-file=- --lines=1", "2\nXXXXXX____\nXXXXXXXXXX", "I06\n", "--height")]
#[case("solve I --board-file=-", "1\nX_________\nXXXXXX____", "I06\n", "above the height")]
#[case("chance OOOOO --board-file=-", "4", "0/1 (0.00%)\n", "too short")]
#[case("solve --width=4 #Q=[T](I)T", "", "I00\n", "")]
#[case("solve --width=4 --held=I T", "", "I00\n", "")]
#[case("chance --width=4 --lines=1 --held=I --failing *", "", "7/7 (100.00%)\n", "")]
#[case(&format!("chance T,*p3;*p4 {OPENING} --distinct"), "", "563/930 (60.54%)\n", "")]
#[case("chance --width=4 --lines=1 I;*", "", "2/8 (25.00%)\n", "overlap")]
#[case("chance --width=4 --lines=1 T *", "", "1/7 (14.29%)\n", "")]
#[case("count", "id\tmoves\nT01\tO00,O02,O04,O06,O08", "2\n", "")]
#[case("count --notation=fixed --report=height", "Q0,\nQ0", "2\n2\n", "one move")]
#[case("count", "I00,I04,O08 -> 2", "1\n", "says -> 2")]
#[case(
    "pack 1x5 --pieces-file=- --count",
    "aa\n\nAAA",
    "2 raw, 1 up to rotation, 1 up to reflection\n",
    "2 pieces: 1 of 2 cells, 1 of 3 cells"
)]
#[case("solve", "######..../######....\nOO", "O08,O06\n", "as the board")]
#[case("solve", "# mine\n######....\n##########\n\nI", "I06\n", "as the board")]
#[case("solve", "....######\n#Q=[](I)", "I00\n", "")]
#[case("solve --width=4", "##########\n```JSON\n[\"I\"]\n```", "I00\n", "")]
#[case("solve --width=4", "```III\n```", "I00\n", "")]
#[case("count", "########..\nO08", "1\n", "as the board")]
#[case("count", "id,moves\n1,", "0\n", ":2: this row has no moves")]
#[case("verify", "moves,lines\n\"I00,I04,O08\",1.0\n,0", "", ":3: this row has no moves")]
#[case("count --notation=fixed I0,I4,O8", "", "1\n", "")]
#[case("count v115@vhChOJhwBDtB#1:-1", "", "1\n", "")]
#[case("pack 1x6 --pieces=I --gaps --placed=..aaaa", "", ". . I I I I\n", "")]
#[case("pack 1x6 --pieces=I --gaps --placed=aaaa..", "", "I I I I . .\n", "")]
#[case("chance IIIIO;*p4 --distinct --lines=2 --movement=hard", "", "1/841 (0.12%)\n", "")]
#[case("chance IIIIO;T;S --lines=2 --movement=hard", "", "1/3 (33.33%)\n", "")]
#[case("chance *p4 --board=########## --height=1", "", "840/840 (100.00%)\n", "cleared already")]
#[case(
    "chance *p4 --board=########## --height=1 --save=T",
    "",
    "120/840 (14.29%)\n",
    "cleared already"
)]
#[case(
    "chance *p7 --height=4 --board=###....###/####...###/####..####/####..####",
    "",
    "0/5040 (0.00%)\n",
    "11 empty cells"
)]
#[case("chance *p7 --board=#########.", "", "0/5040 (0.00%)\n", "neither can more rows")]
#[case(
    "chance *p7 --lines=1 --board=######..../######....",
    "",
    "0/5040 (0.00%)\n",
    "blocks in 2 rows"
)]
#[case("reduce pcp", "# pairs\n“a:a”\n", "(I00{4},I05{4})+,(I14,I19|I10,I15)*\n", "")]
fn answers(#[case] line: &str, #[case] stdin: &str, #[case] stdout: &str, #[case] note: &str) {
    let (status, out, err) = run(line, stdin);
    assert_eq!((status, &*out), (0, stdout), "{err}");
    let has_notes = err.lines().any(|line| !line.starts_with("rules: "));
    assert!(err.contains(note) && has_notes != note.is_empty(), "{err}");
}

#[rstest]
#[case("count --board-file=- []", "v115@vhAAgH\nv115@vhAAgH", 2, "2 fumens")]
#[case("count --board-file=- []", "##..\nv115@vhAAgH", 2, "rows and a fumen")]
#[case("count --column=game", "id,moves\n1,O00", 2, "no column")]
#[case("sovle IIOOO --hold", "", 2, "did you mean solve?")]
#[case("count --width=\u{1b}[2J", "", 2, "invalid value")]
#[case("pack 2x4 --pieces=L,J", "", 1, "--flip")]
#[case("pack 2x2x2 --pieces-file=-", "## / ##\n## / ##", 2, "colon")]
#[case("pack 2x4 --pieces=L,P5", "", 1, "only these do not turn over: the L of 4 cells")]
#[case("chance", "######....\n*p4", 2, "looks like a board")]
#[case("solve --board=######....", "######....\nI", 2, "another was given")]
#[case("pack 1x6 --pieces=I --gaps --placed=card.dat", "", 2, "cannot read card.dat")]
#[case("percent -p *p4", "", 2, "did you mean chance?")]
#[case("path", "", 2, "did you mean solutions?")]
#[case("chance --memory=1", &"IOTLJSZIO\n".repeat(100_000), 3, "memory limit")]
fn refusals(#[case] line: &str, #[case] stdin: &str, #[case] status: i32, #[case] message: &str) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, stdin.as_bytes()).unwrap();
    let mut command = command(&Vec::from_iter(line.split(' ')));
    let output = command.stdin(file.reopen().unwrap()).env("CLICOLOR_FORCE", "1").output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{err}");
    assert!(err.contains(message) && !err.contains("\u{1b}[2J"), "{err}");
}

#[rstest]
#[case("csv", "Id;MOVES\r\n1;I00,I04,O08\r\n2;\r\n", "", Some("1\n0\n"))]
#[case("csv", "moves,id\n\"I00,I04,\nO08\",T01\nI00,I04,O08,T02\n", "", Some("1\n1\n"))]
#[case("csv", "My games\n\nid,a,moves\nT01,\"I00,I04,O08\",O00\n", "--column=A", Some("1\n"))]
#[case("csv", "100,\"I00,I04,O08\",good\n7,O00,fine\n", "", Some("1\n0\n"))]
#[case("tsv", "T01\tI00,I04,O08\n", "--column=2", Some("1\n"))]
#[case("tsv", "I00\tI04\tO08\n", "", Some("1\n"))]
#[case("tsv", "T01\tI00,I04,O08\n", "", None)]
#[case("csv", "X00,O00\n", "", None)]
fn spreadsheets(
    #[case] ending: &str,
    #[case] text: &str,
    #[case] flag: &str,
    #[case] lines: Option<&str>,
) {
    let file = tempfile::Builder::new().suffix(&format!(".{ending}")).tempfile().unwrap();
    fs::write(&file, text).unwrap();
    let (status, out, err) = run(format!("-f {} {flag}", file.path().display()).trim(), "");
    assert_eq!((status, &*out), lines.map_or((2, ""), |lines| (0, lines)), "{err}");
}

#[test]
fn bytes_that_are_not_utf_8_part_words() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, b"\x93IIOOO\x94").unwrap();
    assert_eq!(run(&format!("solve -f {}", file.path().display()), "").0, 0);
}

#[test]
fn a_fumen_that_is_no_game_is_drawn_page_by_page() {
    let fumen = "v115@9gh0R4F8g0R4G8BtH8g0BtG8JeAgWDA6vzBA";
    let text = run(&format!("show {fumen}"), "").1;
    assert!(text.starts_with("|JJSS######|\n|JSS#######|\n|ZZ########|\n|JZZ#######|\n"), "{text}");
    for format in ["text", "json", "svg", "html"] {
        assert!(run(&format!("show {fumen} --format={format}"), "").1.contains("ZJS"), "{format}");
    }
    assert_eq!(run(&format!("show {fumen} --format=fumen"), "").1.trim(), fumen);
}

#[test]
fn a_fumen_may_use_any_built_in_table_unless_a_flag_names_one() {
    let fumen = run(
        "show --format=fumen --movement=tetrio --board=...#######/#.########/#..####### L31@0",
        "",
    )
    .1;
    assert_eq!(run("count", &fumen).1, "2\n");
    assert_eq!(run("count --movement=srs", &fumen).0, 2);
}

#[test]
fn what_we_print_reads_back() {
    let json = run("show O00,T24 --format=json", "").1;
    assert_eq!(run("show --format=json --board-file=- []", &json).1, json);
    let failing = run(&format!("chance *p4 {OPENING} --failing"), "").1;
    assert_eq!(run(&format!("chance {OPENING}"), &failing).1, "0/326 (0.00%)\n");
    assert_eq!(run(&format!("solve {OPENING}"), &failing).1.matches("no: ").count(), 326);
}

#[cfg(unix)]
#[test]
fn only_a_regular_file_is_replaced_and_only_by_a_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let contents = |name| fs::read_to_string(path(name)).ok();

    fs::write(path("log"), "earlier\n").unwrap();
    let log = fs::File::options().append(true).open(path("log")).unwrap();
    assert!(command(&["O00", "-o", "/dev/stderr"]).stderr(log).status().unwrap().success());
    assert_eq!(contents("log").unwrap(), "earlier\n0\n");

    std::os::unix::fs::symlink("target", path("link")).unwrap();
    assert_eq!(run(&format!("O00 -o {}", path("link")), "").0, 0);
    assert_eq!(contents("target").unwrap(), "0\n");

    fs::write(path("games"), "I07\n").unwrap();
    assert_eq!(run(&format!("--keep-going -f {0} -o {0}", path("games")), "").0, 2);
    assert_eq!(contents("games").unwrap(), "I07\n");

    assert_eq!(
        run(&format!("pack 6x10 --pieces=pentominoes --timeout=0 -o {}", path("a.svg")), "").0,
        3
    );
    assert_eq!(contents("a.svg"), None);
}

#[test]
fn the_time_limit_ends_a_wait_for_input() {
    let mut child =
        command(&["solve", "--timeout=0"]).stdin(std::process::Stdio::piped()).spawn().unwrap();
    let _silent = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
