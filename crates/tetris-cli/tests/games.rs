//! `count` and `show`, run as a user would.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{command, tetris};
use insta_cmd::assert_cmd_snapshot;
use rstest::rstest;

const TETRIS: &str = "O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19";

#[rstest]
#[case(&[TETRIS], "", "4\n", "")]
#[case(&[""], "", "0\n", "")]
#[case(&["count", "I00", "I04", "O08"], "", "1\n", "")]
#[case(&[], "I00,I04,O08\n\nO00,O02\n", "1\n0\n", "")]
#[case(&[], "", "", "holds no game")]
#[case(&[], "My games\nI00,I04,O08", "1\n", "skipped line 1 as a title")]
#[case(&[], "I00,\nI04,\nO08", "1\n", "<stdin>:2: this line continues a game")]
#[case(&[], "I00\nI04\nO08\n", "0\n0\n0\n", "--one-game")]
#[case(&["--one-game"], "I00\nI04\nO08\n", "1\n", "")]
#[case(&["--width", "16", "I00,I04,I08,I012"], "", "1\n", "")]
#[case(&["--notation", "fixed", "--report", "height", "I0,I4,Q8"], "", "1\n", "")]
#[case(&["--format", "json", "I00,I04,O08"], "", "{\"moves\":3,\"lines\":1,\"height\":1}\n", "")]
#[case(&["--board", "#########./.########./#########.", "I19"], "", "2\n", "")]
#[case(&["--board", "####/#...", "L01"], "", "0\n", "removed 1 full row")]
#[case(&["--board-file", "-", "O02"], "##..\n##..\n", "2\n", "")]
#[case(&["--board", "##......../#...######/##.#######", "T01@0"], "", "2\n", "")]
#[case(&["show", "--format", "json", "O00,T24"], "", "{\"lines\":0,\"height\":2,\"rows\":[\"OO...T....\",\"OO..TTT...\"]}\n", "")]
fn results(#[case] args: &[&str], #[case] stdin: &str, #[case] stdout: &str, #[case] note: &str) {
    let (status, out, err) = tetris(args, stdin);
    assert_eq!((status, &*out), (0, stdout), "{err}");
    assert!(err.contains(note) && err.is_empty() == note.is_empty(), "{err}");
}

#[rstest]
#[case(&[], "O00\nI07\nO00", "0\n", "<stdin>:2:1: move 1: I07 sticks out")]
#[case(&["--keep-going"], "O00\nI07,X\nO00,O00", "0\nerror\n0\n", "its column is 0 to 6")]
#[case(&["O00,X00"], "", "", "move 2: 'X' is not a piece")]
#[case(&["T2"], "", "", "--notation fixed")]
#[case(&["100"], "", "", "the letter I")]
#[case(&[], "\0\u{1b}[2J", "", "binary data")]
#[case(&[], "Only a title\n", "", "no moves")]
#[case(&["Cargo.toml"], "", "", "-f Cargo.toml")]
#[case(&["-f", "missing"], "", "", "cannot read missing")]
#[case(&["--board", "..../...", ""], "", "", "row 2 from the top")]
#[case(&["--board", "....", "--width", "5", ""], "", "", "the board is 4 wide")]
#[case(&["--board", "v115@vhAAgH", "--page", "2", ""], "", "", "no page 2")]
#[case(&["v115@vhBxSJAAA"], "", "", "page 1 of the fumen")]
#[case(&["show", "--moves", "5-", "O00"], "", "", "only 1 moves")]
fn errors(#[case] args: &[&str], #[case] stdin: &str, #[case] stdout: &str, #[case] message: &str) {
    let (status, out, err) = tetris(args, stdin);
    assert_eq!((status, &*out), (2, stdout));
    assert!(err.contains(message) && !err.contains('\u{1b}'), "{err}");
}

#[test]
fn a_long_line_gets_a_short_excerpt() {
    assert_cmd_snapshot!(command(&[&format!("{TETRIS},I07,{TETRIS}")]));
}

#[test]
fn trace() {
    assert_cmd_snapshot!(command(&["count", "--trace", "--format", "json", "I00,I04,O08"]));
}

#[test]
fn what_is_shown_reads_back() {
    let moves = format!("{TETRIS},O00,T24");
    let picture = tetris(&["show", &moves], "").1;
    let fumen = tetris(&["show", &moves, "--format", "fumen"], "").1;
    assert_eq!(tetris(&["show"], &fumen).1, picture);
    assert_eq!(tetris(&["show", "--board", &picture], "").1, picture.replace("4 lines", "0 lines"));
}

#[test]
fn every_row_of_a_csv_file_is_a_game() {
    let file = tempfile::Builder::new().suffix(".CSV").tempfile().unwrap();
    fs::write(&file, "I00,I04,\nI00,I04,O08\n").unwrap();
    assert_eq!(tetris(&["-f", file.path().to_str().unwrap()], "").1, "0\n1\n");
}

#[test]
fn a_bot_gets_each_answer_before_it_sends_the_next_game() {
    let mut child = command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut questions = child.stdin.take().unwrap();
    for (game, lines) in [("[]\n", "0"), ("I00,I04,O08\r", "1"), ("\nO00,O02,O04,O06,O08\n", "2")] {
        questions.write_all(game.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), lines);
    }
    // A closed pipe is a quiet success.
    drop(answers);
    questions.write_all(b"O00\n").unwrap();
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_failed_run_leaves_the_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    let show = |moves| tetris(&["show", "-o", path.to_str().unwrap()], moves).0;
    assert_eq!(show("O00"), 0);
    let picture = fs::read_to_string(&path).unwrap();
    assert!(picture.starts_with("<svg"));
    assert_eq!([show("I07"), show("T24\nT24"), show("")], [2; 3]);
    assert_eq!(fs::read_to_string(&path).unwrap(), picture);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
