//! `solutions`, `cover` and saves, run as a user would.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{command, tetris};
use insta_cmd::assert_cmd_snapshot;
use rstest::rstest;
use serde_json::Value;

const OPENING: [&str; 4] =
    ["*p4", "--hold", "--movement=srs", "--board=####....##/####...###/####..####/####...###"];
/// A T-spin double, with the J as its roof.
const SPIN: &str = "JJ......../JTTT######/J#T#######";

fn printed(command: &str, flags: &[&str]) -> String {
    let (status, out, err) = tetris(&[&[command], &OPENING[..], flags].concat(), "");
    assert_eq!(status, 0, "{err}");
    out
}

fn object(command: &str, flags: &[&str]) -> Value {
    serde_json::from_str(&printed(command, &[flags, &["--format=json"]].concat())).unwrap()
}

#[test]
fn every_solution_replays() {
    let listed = object("solutions", &[]);
    let moves = Vec::from_iter(
        listed["solutions"].as_array().unwrap().iter().map(|it| it["moves"].as_str().unwrap()),
    );
    let heights = tetris(&["count", "--report=height", OPENING[3]], &moves.join("\n")).1;
    assert_eq!(heights, "0\n".repeat(18));
}

#[test]
fn a_minimal_set_ends_at_every_solvable_queue() {
    let minimal = object("solutions", &["--minimal"]);
    assert_eq!([&minimal["lower_bound"], &minimal["solutions"][15]["running"]], [16, 514]);
}

#[test]
fn saves() {
    assert_eq!(object("chance", &["--save=T"])["solvable"], 64);
    assert_eq!(object("solutions", &["--save=T", "--minimal"])["solvable"], 64);
    assert_eq!(object("chance", &["--save=IOTLJSZ"])["solvable"], 514);
    assert_eq!(object("chance", &["--saves"])["saves"]["O"], 148);
}

#[test]
fn the_text_of_a_minimal_set() {
    assert_cmd_snapshot!(command(&[
        "solutions",
        "[ILO]p2",
        "--minimal",
        "--width=4",
        "--board=##../##..",
        "--hold"
    ]));
}

#[test]
fn the_table_has_a_row_for_every_queue() {
    let table = printed("solutions", &["--format=csv"]);
    let mut rows = table.lines().map(|line| Vec::from_iter(line.split(',')));
    assert_eq!(rows.next().unwrap(), ["ツモ", "対応地形数", "使用ミノ", "未使用ミノ", "テト譜"]);
    let (failing, solvable): (Vec<_>, Vec<_>) = rows.partition(|row| row[1..] == ["0", "", "", ""]);
    assert_eq!((solvable.len(), failing.len()), (514, 326));
    assert!(solvable.iter().all(|row| row[1] == row[4].split(';').count().to_string()));
    assert_eq!(solvable.iter().filter(|row| row[3].split(';').any(|left| left == "T")).count(), 64);
}

#[test]
fn the_fumen_of_the_solutions_covers_the_same_queues() {
    let fumen = printed("solutions", &["--format=fumen"]);
    let (_, out, err) =
        tetris(&[&["cover"], &OPENING[..3], &["--setup", fumen.trim()]].concat(), "");
    assert!(out.contains("setup 18, page 18: ") && out.contains("any: 514/840"), "{out}{err}");
}

#[rstest]
#[case("svg", "<svg")]
#[case("html", "<!doctype html>")]
fn sheets(#[case] format: &str, #[case] start: &str) {
    let sheet = printed("solutions", &["--format", format]);
    assert!(sheet.starts_with(start) && sheet.contains("18. "));
    assert!(tetris(&["solve", "IIOOO", "--all", "--format", format], "").1.contains("solution 4"));
}

#[rstest]
#[case(&[], "any: 2/2")]
#[case(&["--require=tss"], "any: 1/2")]
#[case(&["--require=tsd"], "any: 1/2")]
#[case(&["--require=tst"], "any: 0/2")]
fn a_spin_needs_its_roof_first(#[case] flags: &[&str], #[case] line: &str) {
    let out = tetris(&[&["cover", "[JT]!", "--no-hold", "--setup", SPIN], flags].concat(), "").1;
    assert!(out.contains(line), "{out}");
}

#[test]
fn a_pattern_is_walked_and_not_expanded() {
    let out = tetris(
        &[&["chance", "*p7,*p7,*p7"], &OPENING[1..], &["--lines=4", "--memory=16"]].concat(),
        "",
    )
    .1;
    let each_start = 6 * 5040 * 5040_u64;
    assert_eq!(out, format!("{}/{} (61.19%)\n", 514 * each_start, 840 * each_start));
}

#[test]
fn each_line_of_a_pipe_is_answered_as_it_comes() {
    let mut child = command(&["solve", "--width=4"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut questions = child.stdin.take().unwrap();
    for (queue, answer) in [("IOO\n", "I00"), ("S\r", "no: "), ("\nI\n", "I00")] {
        questions.write_all(queue.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(answer));
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[rstest]
#[case("chance", &["--keep=ILJO"], "408/5040 (8.10%)")]
#[case("chance", &["--keep=T"], "4470/5040 (88.69%)")]
#[case("chance", &["--save=T"], "2864/5040 (56.83%)")]
#[case("solutions", &["--keep=ILJO", "--minimal"], "a minimal set of 3")]
fn a_leftover_is_more_than_the_piece_in_hold(
    #[case] name: &str,
    #[case] flags: &[&str],
    #[case] summary: &str,
) {
    let board = "--board=####....../###......./#####...../####......";
    let question = [name, "[TOJ]!,*p4", board, "--movement=jstris", "--height=4"];
    let (_, out, _) = tetris(&[&question, flags].concat(), "");
    assert!(out.lines().next().unwrap().ends_with(summary), "{out}");
}

/// A pattern with conditions is numbered in another way than a plain list, and is cut later.
#[rstest]
fn conditions_give_the_answers_of_their_lists(
    #[values("*p5{T<I}", "[SSZ]!,*p3{!/^O/}")] pattern: &str,
    #[values(&["chance", "--failing"][..], &["chance", "--distinct"], &["solutions", "--format=csv"], &["score"])]
    command: &[&str],
) {
    let list = tetris(&["queues", pattern], "").1;
    let question = [command, &OPENING[1..], &["--lines=4"]].concat();
    let (status, out, _) = tetris(&[&question[..], &[pattern]].concat(), "");
    assert_eq!((status, out), (0, tetris(&question, &list).1));
}

#[test]
fn the_diagrams_of_solutions_are_setups() {
    let fumen = tetris(
        &[
            "solutions",
            "JJJJ",
            "--width=10",
            "--board=######..../######..../######..../######....",
            "--format=fumen",
        ],
        "",
    )
    .1;
    let (status, out, err) = tetris(&["cover", "JJJJ", "--setup", fumen.trim()], "");
    assert_eq!(status, 0, "{err}");
    assert!(out.ends_with("any: 1/1 (100.00%)\nall: 1/1 (100.00%)\n"), "{out}");
}

#[test]
fn a_table_of_covers_has_a_row_for_each_queue() {
    let stacked = [
        "cover",
        "[OI]!;IO;TI",
        "--setup=OO......../OO......../IIII......",
        "--no-hold",
        "--format=csv",
    ];
    let table = tetris(&stacked, "").1;
    let (header, rows) = table.split_once('\n').unwrap();
    assert!(header.starts_with("sequence,v115@"), "{header}");
    assert_eq!(rows, "TI,X\nIO,O\nOI,X\n");
}

#[test]
fn a_minimal_cover_leaves_out_what_adds_nothing() {
    let setups = ["--setup", "OO/OO/##", "OO../OO../IIII", "IIII"];
    let out = tetris(
        &[&["cover", "[OI]!", "--no-hold", "--minimal", "--format=json"][..], &setups].concat(),
        "",
    )
    .1;
    let cover: Value = serde_json::from_str(&out).unwrap();
    assert_eq!([&cover["covered"], &cover["lower_bound"], &cover["setups"][1]["adds"]], [2, 2, 1]);
    assert_eq!(cover["setups"].as_array().unwrap().len(), 2);
}

#[test]
fn a_sheet_has_a_line_around_each_piece() {
    let svg = tetris(&["solutions", "OO", "--width=4", "--format=svg"], "").1;
    let path = svg.lines().find(|line| line.starts_with("<path")).unwrap();
    // Each O has eight sides, and one line runs between the two.
    assert_eq!(path.matches('M').count(), 16);
    assert!(path.contains("M48 48v24"), "{path}");
}
