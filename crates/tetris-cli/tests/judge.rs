//! `cases`, `verify` and `judge`, with shell scripts for other people's programs.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::common::{BINARY, command, tetris};
use rstest::rstest;
use serde_json::Value;

/// A script has the real engine as `$0`.
fn judge(flags: &[&str], script: &str) -> (i32, String) {
    let program = ["--", "sh", "-c", script, &BINARY];
    let (status, printed, _) = tetris(&[&["judge", "--count", "19"], flags, &program].concat(), "");
    (status, printed)
}

#[rstest]
fn cases_verify_in_every_format(
    #[values("text", "csv", "json")] format: &str,
    #[values(&[][..], &["--notation", "fixed", "--report", "height"][..])] exercise: &[&str],
) {
    let (_, cases, _) =
        tetris(&[&["cases", "--count", "5", "--format", format], exercise].concat(), "");
    let (status, _, notes) = tetris(&[&["verify"], exercise].concat(), &cases);
    assert_eq!((status, notes.trim()), (0, "note: 5 of 5 cases are right"));
}

#[rstest]
#[case("O00 -> 0\n\"I00,I04,O08\" -> 2\n", 1, ":2: the file says 2, but the right answer is 1")]
#[case(
    "name,moves,expected\nfirst,\"I00,I04,O08\",0\n",
    1,
    ":2: the file says 0, but the right answer is 1"
)]
#[case("O00,T24\n", 2, "has no answer")]
#[case("I07 -> 0\n", 2, "I07")]
#[case("# nothing\n", 2, "holds no case")]
fn verify_names_what_is_wrong(#[case] cases: &str, #[case] expected: i32, #[case] message: &str) {
    let (status, printed, notes) = tetris(&["verify"], cases);
    assert_eq!(status, expected);
    assert!(printed.contains(message) || notes.contains(message), "{printed}{notes}");
}

#[test]
fn count_warns_of_a_wrong_answer() {
    let (status, printed, notes) = tetris(&["count"], "\"I00,I04,O08\" -> 2\n");
    assert_eq!((status, &printed[..]), (0, "1\n"));
    assert!(notes.starts_with("warning"), "{notes}");
}

#[rstest]
#[case(&[], "\"$0\" count")]
#[case(&["--batch"], "\"$0\" count")]
#[case(&[], "echo Moves?; echo Lines: $(\"$0\" count)")]
#[case(&[], "printf '\\n %s \\r\\n' $(\"$0\" count)")]
fn a_right_program_passes(#[case] flags: &[&str], #[case] script: &str) {
    assert_eq!(judge(flags, script), (0, "right on all 19 games\n".to_owned()));
}

#[rstest]
#[case("s/T1/T3/g", &[])]
#[case("s/S/Z/g", &[])]
#[case("s/L2/J2/g", &["--batch"])]
fn a_wrong_answer_is_shrunk_to_a_game_that_still_fails(#[case] slip: &str, #[case] flags: &[&str]) {
    let script = format!("sed {slip} | \"$0\" count");
    let (status, printed) = judge(&[flags, &["--format", "json"]].concat(), &script);
    let report: Value = serde_json::from_str(&printed).unwrap();
    let moves = report["moves"].as_str().unwrap();
    assert_eq!((status, report["verdict"].as_str()), (1, Some("wrong")));
    assert!(moves.split(',').count() < 15, "{moves}");
    assert_eq!(tetris(&["count", moves], "").1.trim(), report["expected"].to_string());
    let slipped = moves.replace(slip.split('/').nth(1).unwrap(), slip.split('/').nth(2).unwrap());
    assert_eq!(tetris(&["count", &slipped], "").1.trim(), report["got"].to_string());
}

#[rstest]
#[case("echo oops >&2; exit 3", "crashed", "oops")]
#[case("kill -SEGV $$", "crashed", "SIGSEGV")]
#[case("yes", "flooded", "far more")]
#[case("cat /dev/zero", "flooded", "far more")]
#[case("printf 'Lines: \\033[31m4'", "unreadable", "Lines: ")]
#[case("echo 4 or 5", "unreadable", "4 or 5")]
#[case("true", "unreadable", "nothing")]
fn each_misbehaviour_has_its_verdict(
    #[case] script: &str,
    #[case] verdict: &str,
    #[case] detail: &str,
) {
    let (status, printed) = judge(&[], script);
    assert_eq!(status, 1);
    assert!(printed.starts_with(verdict) && printed.contains(detail), "{printed}");
    assert!(!printed.contains('\x1b'));
}

#[test]
fn a_board_that_is_not_reset_between_games_is_named() {
    let script = "\"$0\" count | { read first; echo $first; while read rest; do echo 99; done; }";
    let (_, printed) = judge(&["--batch"], script);
    assert!(printed.contains("right alone, but not after the others"), "{printed}");
}

const FIXED: [&str; 4] = ["--notation", "fixed", "--report", "height"];
const FIXED_ENGINE: &str = "\"$0\" count --notation fixed --report height";

#[rstest]
#[case::all_is_well("cat", "cat", "right on all 24 games")]
#[case::four_kib("cut -c 1-4094", "cat", "wrong")]
#[case::forty_rows("cat", "awk '{ print ($1 > 40 ? 40 : $1) }'", "wrong")]
#[case::one_line("head -n 1", "cat", "unreadable")]
fn the_fixed_notation_is_probed(#[case] before: &str, #[case] after: &str, #[case] start: &str) {
    let flags = [&FIXED[..], &["--keep-going", "--format", "json"]].concat();
    let (_, printed) = judge(&flags, &format!("{before} | {FIXED_ENGINE} | {after}"));
    let mark: Value = serde_json::from_str(&printed).unwrap();
    let verdict = mark["failures"][0]["verdict"].as_str();
    assert_eq!(verdict.unwrap_or(&format!("right on all {} games", mark["passed"])), start);
}

#[test]
fn captions_use_the_notation_that_is_judged() {
    let (_, printed) = judge(&FIXED, "echo 0");
    assert!(printed.contains("\n1. I0 on row 0"), "{printed}");
}

#[test]
fn a_field_that_is_too_low_is_shown_a_tower() {
    let script = "\"$0\" count --report height | awk '{ print ($1 > 24 ? 24 : $1) }'";
    let flags = ["--height", "30", "--report", "height", "--format", "json"];
    let report: Value = serde_json::from_str(&judge(&flags, script).1).unwrap();
    // Seven upright I pieces are the least.
    assert!(report["moves"].as_str().unwrap().split(',').count() <= 10, "{report}");
}

#[test]
fn a_class_gets_one_table() {
    let folder = tempfile::tempdir().unwrap();
    let scripts = [("right", "\"$1\" count"), ("=crashes", "exit 1"), ("hangs", "sleep 60")];
    for (name, script) in scripts {
        std::fs::write(folder.path().join(name), script).unwrap();
    }
    let flags = ["judge", "--count", "5", "--time-limit", "1", "--format", "csv", "--each"];
    let program = ["--", "sh", "{program}", &BINARY];
    let mut judge = command(&[&flags[..], &scripts.map(|(name, _)| name), &program].concat());
    let output = judge.current_dir(&folder).output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    let starts = [
        "program,passed,total,wrong,crashed,hung,flooded,unreadable,untried,failures",
        "right,5,5,0,0,0,0,0,0,",
        "'=crashes,0,5,0,5,0,0,0,0,crashed on ",
        "hangs,0,5,0,0,3,0,0,2,\"hung on ",
    ];
    assert_eq!((output.status.code(), table.lines().count()), (Some(1), starts.len()));
    assert!(table.lines().zip(starts).all(|(row, start)| row.starts_with(start)), "{table}");
}

#[test]
fn cases_in_a_folder_are_pairs_of_files() {
    let folder = tempfile::tempdir().unwrap();
    let cases = folder.path().join("cases");
    let write = || tetris(&["cases", "--count", "3", "--folder", cases.to_str().unwrap()], "").0;
    assert_eq!((write(), write()), (0, 2));
    for name in ["001", "002", "003"] {
        let read =
            |ending| std::fs::read_to_string(cases.join(name).with_extension(ending)).unwrap();
        assert_eq!(tetris(&["count"], &read("in")).1, read("ans"));
    }
}

#[test]
fn the_referee_sums_up_with_the_error_of_each_mean() {
    let bot = tetris_oracle::example_bot();
    let flags = ["referee", "--games", "2", "--pieces", "40", "--format", "json", "--"];
    let (status, printed, notes) = tetris(&[&flags[..], &[bot.to_str().unwrap()]].concat(), "");
    let lines = |game| serde_json::from_str::<Value>(game).unwrap()["lines"].as_f64().unwrap();
    let [first, second] = Vec::from_iter(printed.lines().map(lines))[..] else {
        panic!("{printed}")
    };
    // The mean of two has half their difference as its standard error.
    let mean = format!("lines {:.1} ± {:.1}", (first + second) / 2.0, (first - second).abs() / 2.0);
    assert!(status == 0 && notes.contains(&mean) && notes.contains("ms a move"), "{notes}");
}

/// The bot lays a flat T on the floor and calls it a spin, or ends with words like the referee's.
#[rstest]
#[case::false_spin(r#"echo '{"type":"suggestion","moves":[{"location":{"type":"T","orientation":"north","x":4,"y":0},"spin":"full"}]}'; cat >/dev/null"#, true)]
#[case::last_words("echo trouble with the spin >&2", false)]
fn only_a_false_spin_is_told_of_true_spins(#[case] then: &str, #[case] is_told: bool) {
    let script = format!(r#"echo '{{"type":"info"}}'; echo '{{"type":"ready"}}'; {then}"#);
    let (_, _, notes) =
        tetris(&["referee", "--games=1", "--seed=1", "--", "sh", "-c", &script], "");
    assert!(notes.contains("with the spin"), "{notes}");
    assert_eq!(notes.contains("--true-spins"), is_told, "{notes}");
}

#[test]
fn a_program_that_cannot_start_is_an_error() {
    let (status, _, notes) = tetris(&["judge", "--count=1", "--", "./no such program; true"], "");
    assert_eq!(status, 2);
    assert!(notes.contains("cannot start"), "{notes}");
}

/// The program's child holds a named pipe open, so the pipe ends only when that child does.
#[rstest]
#[case::time_limit("2", None, 1)]
#[case::ctrl_c("1000", Some("INT"), 130)]
#[case::ctrl_backslash("1000", Some("QUIT"), 130)]
#[case::hang_up("1000", Some("HUP"), 130)]
fn no_child_outlives_the_judge(
    #[case] limit: &str,
    #[case] signal: Option<&str>,
    #[case] expected: i32,
) {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = "{ echo started; sleep 60; echo survived; } > pipe & wait";
    let mut judge =
        command(&["judge", "--count=1", "--time-limit", limit, "--", "sh", "-c", script]);
    let judge = judge.current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
    let mut heard = BufReader::new(std::fs::File::open(pipe).unwrap()).lines();
    assert_eq!(heard.next().unwrap().unwrap(), "started");
    if let Some(signal) = signal {
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", judge.id())])
            .status()
            .unwrap();
    }
    let output = judge.wait_with_output().unwrap();
    assert!(heard.next().is_none());
    assert_eq!(output.status.code(), Some(expected));
    assert_eq!(output.stdout.starts_with(b"hung"), signal.is_none());
}

#[test]
fn a_program_that_never_ran_gets_its_message_and_no_game() {
    let (status, printed) = judge(&[], "echo no such file >&2; exit 2");
    assert_eq!(status, 1);
    assert!(printed.starts_with("crashed: even on the simplest game"), "{printed}");
    assert!(printed.trim_end().ends_with("no such file"), "{printed}");
}

#[test]
fn a_low_ceiling_is_shown_by_one_tower() {
    // It counts nothing in a game that ends over 24 rows high.
    let script = r#"read game; if [ $("$0" --report height $game) -gt 24 ]; then echo 0; else "$0" $game; fi"#;
    let (status, printed) = judge(&["--height", "30", "--format", "json"], script);
    let report: serde_json::Value = printed.parse().unwrap();
    let moves = report["moves"].as_str().unwrap();
    assert_eq!((status, moves.split(',').count()), (1, 10), "{moves}");
}
