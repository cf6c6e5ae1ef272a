//! `--movement`, `--kicks` and `placements`, run as a user would.

use crate::common::tetris;
use rstest::rstest;
use serde_json::Value;

/// Only a half turn gets an L in.
const POCKET: &str = "--board=...#######/#.########/#..#######";
const T_SLOT: &str = "--board=####..####/###...####/####.#####";

/// A kick file in which only half turns kick.
fn half_turns_only() -> String {
    let mut file = String::new();
    for piece in "IOTLJSZ".chars() {
        for turn in ["NE", "ES", "SW", "WN", "NW", "WS", "SE", "EN"] {
            file += &format!("{piece}.{turn}=(0,0)\n");
        }
        for turn in ["NS", "SN", "EW", "WE"] {
            file += &format!("{piece}.{turn}=(0,0)(1,0)(-1,0)\n");
        }
    }
    file
}

fn objects(args: &[&str]) -> Vec<Value> {
    let (status, out, err) = tetris(&[args, &["--format=json"]].concat(), "");
    assert_eq!(status, 0, "{err}");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[rstest]
#[case("--movement=hard", 2, "")]
#[case("--movement=srs", 2, "")]
#[case("--movement=jstris", 0, "2\n")]
#[case("--movement=tetrio", 0, "2\n")]
fn a_half_turn_needs_its_table(#[case] movement: &str, #[case] status: i32, #[case] lines: &str) {
    let (got, out, _) = tetris(&["count", POCKET, movement, "L31@0"], "");
    assert_eq!((got, &*out), (status, lines));
}

#[rstest]
#[case("--movement=tetrio", String::new())]
#[case("--kicks=-", half_turns_only())]
fn answers_replay_under_the_same_flag(#[case] flag: &str, #[case] kicks: String) {
    let placements = |flag, stdin| tetris(&["placements", "L", POCKET, flag], stdin).1;
    assert!(placements(flag, &kicks).contains("L31@0"));
    assert!(!placements("--movement=srs", "").contains("L31@0"));
    let board = "--board=...#######/...#######/...#######/#.########/#..#######";
    let (status, moves, _) = tetris(&["solve", "LTL", board, flag], &kicks);
    assert_eq!(tetris(&["solve", "LTL", board, "--movement=srs"], "").0, 1);
    assert_eq!(status, 0);
    assert_eq!(tetris(&["count", "--report=height", board, flag, &moves], &kicks).1, "0\n");
    let fumen = tetris(&["show", "--format=fumen", POCKET, flag, "L31@0"], &kicks).1;
    assert_eq!(tetris(&["count", flag, &fumen], &kicks).1, "2\n");
}

#[test]
fn a_bad_kick_file_gets_its_line() {
    let (status, _, err) = tetris(&["--kicks=-", "O00"], &(half_turns_only() + "T.NE=&T.NE"));
    assert_eq!(status, 2);
    assert!(err.contains("<stdin>:85:6: T.NE copies itself"), "{err}");
}

#[test]
fn a_t_has_two_full_spins_and_two_minis() {
    let arrivals = objects(&["placements", "T", T_SLOT, "--movement=srs"]);
    let with = |spin: &str| arrivals.iter().filter(|it| it["spin"] == spin).count();
    assert_eq!([with("full"), with("mini")], [2, 2]);
    for arrival in &arrivals {
        let step = &objects(&["count", "--trace", T_SLOT, arrival["move"].as_str().unwrap()])[0];
        assert_eq!([&step["cells"], &step["cleared"]], [&arrival["cells"], &arrival["cleared"]]);
    }
}

#[test]
fn a_trace_has_the_spin_and_running_totals() {
    let steps = objects(&["count", "--trace", T_SLOT, "T03@0,O00"]);
    let totals = Vec::from_iter(
        steps.iter().map(|it| format!("{} {} {}", it["spin"], it["lines"], it["height"])),
    );
    assert_eq!(totals, [r#""full" 2 1"#, r#""none" 2 3"#]);
}

#[test]
fn a_count_that_runs_out_of_time_says_so() {
    let (status, out, _) = tetris(&["placements", "TTTTTTTTTTTT", "--count", "--timeout=0"], "");
    assert_eq!((status, &*out), (3, "unknown: gave up at the time limit\n"));
}
