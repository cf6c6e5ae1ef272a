//! `setups` and `chance --see`, run as a user would.

use insta_cmd::assert_cmd_snapshot;
use rstest::rstest;
use serde_json::Value;

use crate::common::{command, tetris};

const OPENER: &str = "--board=####....##/####...###/####..####/####...###";
const GAP: &str = "--board=######..../######..../######..../######....";
const SLOT: &str = "--shape=......????/###...****/####.#****";

fn object(args: &[&str]) -> Value {
    let (status, out, err) = tetris(&[args, &["--rules=tetrio", "--format=json"]].concat(), "");
    assert_eq!(status, 0, "{err}");
    serde_json::from_str(&out).unwrap()
}

fn fumen(args: &[&str]) -> String {
    tetris(&[args, &["--rules=tetrio", "--format=fumen"]].concat(), "").1
}

#[test]
fn the_text_of_some_openings() {
    assert_cmd_snapshot!(command(&[
        "setups",
        "[LJ]!,*p3",
        GAP,
        "--pieces=2",
        "--limit=2",
        "--rules=guideline"
    ]));
}

#[test]
fn the_fumen_of_a_shape_goes_into_cover() {
    let question = ["setups", "T,*p3", SLOT, "--mirror"];
    let found = object(&question);
    let cover = object(&["cover", "T,*p3", "--setup", &fumen(&question)]);
    let each = |list: &Value| {
        Vec::from_iter(list["setups"].as_array().unwrap().iter().map(|it| it["covered"].clone()))
    };
    assert_eq!((&found["covered"], each(&found)), (&cover["covered"], each(&cover)));
    assert_eq!(found["count"], 20);
}

#[rstest]
fn the_fumen_of_an_opening_goes_into_chance(#[values("", "T", "S&&Z", "!I")] keep: &str) {
    let keep = Vec::from_iter(["--keep", keep].into_iter().filter(|_| !keep.is_empty()));
    let question =
        [&["setups", "L,*p4", GAP, "--pieces=1", "--lines=4", "--movement=hard"], &keep[..]]
            .concat();
    let board = fumen(&question);
    let found = object(&question);
    let with_l =
        found["setups"].as_array().unwrap().iter().zip(1..).filter(|(it, _)| it["covered"] == 840);
    assert!(with_l.clone().count() > 2);
    for (setup, page) in with_l.take(3) {
        let rest = ["chance", "*p4", "--board", &board, "--height=4", "--movement=hard"];
        let chance = object(&[&rest[..], &keep, &["--page", &page.to_string()]].concat());
        assert_eq!(chance["solvable"], setup["solvable"]);
    }
}

#[test]
fn a_fumen_with_colours_is_the_same_shape() {
    let picture =
        tetris(&["show", "", "--board=......OOOO/###...IIII/####.#IIII", "--format=fumen"], "").1;
    let in_colours = object(&["setups", "T,*p3", "--shape", &picture, "--fill=cyan", "--margin=o"]);
    assert_eq!(in_colours, object(&["setups", "T,*p3", SLOT]));
}

#[rstest]
#[case::sealed("**../**../.#..", 0)]
#[case::free("**../**../+#..", 1)]
#[case::open_to_the_side(".**./.**./.#..", 1)]
#[case::sealed_before("**../**../##../.#..", 1)]
fn without_holes(#[case] shape: &str, #[case] count: u64) {
    let shape = format!("--shape=?.../{shape}");
    assert_eq!(object(&["setups", "O", &shape])["count"], 1);
    assert_eq!(object(&["setups", "O", &shape, "--no-holes"])["count"], count);
}

#[test]
fn a_table_says_which_queues_build_what() {
    let (_, table, _) = tetris(
        &["setups", "[LO]!", "--shape=**......../**........", "--no-hold", "--format=csv"],
        "",
    );
    let counts = Vec::from_iter(table.lines().skip(1).map(|row| &row[..3]));
    assert_eq!(counts, ["O,1", "L,0"]);
}

#[rstest]
#[case(&["*p4"], "with --shape or --pieces")]
#[case(&["*p4", SLOT, "--pieces=2"], "--shape cannot be used with --pieces")]
#[case(&["*p4", SLOT, "--keep=T"], "--keep needs --pieces")]
#[case(&["*p4", "--shape=v115@vhAAgH"], "with --fill")]
#[case(&["*p4", "--shape=##??"], "no cell to fill")]
fn refusals(#[case] args: &[&str], #[case] message: &str) {
    let (status, _, err) = tetris(&[&["setups"], args].concat(), "");
    assert!(status == 2 && err.contains(message), "{err}");
}

/// The player follows the advice, and asks again as each piece comes into sight.
#[test]
fn the_next_moves_lead_to_a_clear() {
    let mut board = OPENER.to_owned();
    let mut seen = "TIJ".to_owned();
    for (unseen, dealt) in [("[LSZO]", "L"), ("", ""), ("", "")] {
        let advice = object(&["chance", &format!("{seen}{unseen}"), &board, "--see=3"]);
        let mv = advice["move"].as_str().unwrap();
        board = format!(
            "--board={}",
            tetris(&["show", mv, &board, "--movement=tetrio", "--format=json"], "").1
        );
        seen = seen.replacen(&mv[..1], "", 1) + dealt;
    }
    assert!(board.contains(r#""rows":[]"#), "{board}");
}

#[rstest]
fn the_failing_queues_read_back(
    #[values(&["--see=3"][..], &["--keep=T", "--keep=I"])] flags: &[&str],
) {
    let question = [&["chance", "TIL,*", OPENER, "--hold", "--movement=hard"], flags].concat();
    let text = tetris(&[&question[..], &["--failing"]].concat(), "").1;
    let failing = text.lines().filter(|line| line.starts_with("TIL")).count();
    assert_eq!(tetris(&["queues", "--count"], &text).1, format!("{failing}\n"));
}

#[rstest]
#[case(&["chance", "IJLOSTZ,*p4", "--see=7", "--memory=2"])]
#[case(&["setups", "TILJ,*p7", "--pieces=4", "--memory=8"])]
fn at_a_limit_the_best_so_far_is_not_proved(#[case] args: &[&str]) {
    let (status, out, _) =
        tetris(&[args, &["--rules=jstris", "--lines=4", "--threads=1"]].concat(), "");
    assert!(status == 3 && out.contains("so far, not proved the best"), "{out:.200}");
}
