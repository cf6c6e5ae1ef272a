//! Requests as data: what they accept, what they refuse, and what a host can lend them.

use std::io::{self, Read};
use std::time::Duration;

use rstest::rstest;
use serde_json::{Value, json};
use tetris_api::{
    Answer, Budget, Cancel, Error, ErrorKind, Format, Host, Input, Key, Note, Request, Status, run,
};

const OPENER: &str = "####....##/####...###/####..####/####...###";

fn answer_with(request: &Value, host: Host<'_>) -> Result<Answer, Error> {
    run(&Request::from_json(&request.to_string())?, host)
}

fn answer(request: &Value) -> Result<Answer, Error> {
    answer_with(request, Host::new())
}

fn text(request: &Value) -> String {
    answer(request).unwrap().to_text(Format::Text).unwrap()
}

/// The figures are the challenge's, solution-finder's, and the published counts of forms and packings.
#[rstest]
#[case(json!({"command": "count", "moves": "O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19"}), "4\n")]
#[case(json!({"command": "count", "moves": ["I00", "I04", "O08"], "report": "height"}), "1\n")]
#[case(json!({"command": "count", "moves": "I00\nI04\nO08", "one_game": true}), "1\n")]
#[case(json!({"command": "count", "moves": "id,game\n7,O00", "column": 2, "width": 2}), "2\n")]
#[case(json!({"command": "count", "moves": "O00", "board": ["..##", "..##"]}), "2\n")]
#[case(json!({"command": "placements", "queue": "IO", "count": true}), "153\n")]
#[case(json!({"command": "solve", "queue": "OOOO", "held": "O", "count": true}), "1\n")]
#[case(json!({"command": "chance", "pattern": "*p4", "board": OPENER, "hold": true, "movement": "srs", "timeout": 600}), "514/840 (61.19%)\n")]
#[case(json!({"command": "cover", "pattern": "[OI]", "setup": "OO../OO.."}), "setup 1: 1/2 (50.00%)\nany: 1/2 (50.00%)\nall: 1/2 (50.00%)\n")]
#[case(json!({"command": "chance", "pattern": "*p4", "board": OPENER, "hold": false}), "144/840 (17.14%)\n")]
#[case(json!({"command": "chance", "pattern": "*p4", "board": OPENER, "height": 4.0, "see": 3.0, "width": 10.0}), "462/840 (55.00%)\n")]
#[case(json!({"command": "count", "moves": "O00", "board": [[0, 0, 1.0, 1], [0, 0, 1, 1]]}), "2\n")]
#[case(json!({"command": "construct", "board": "##../##.."}), "O00\n")]
#[case(json!({"command": "decide", "language": "I+", "width": 4, "height": 1}), "I00\n")]
#[case(json!({"command": "forms", "size": 5, "kind": "one-sided", "count": true}), "18\n")]
#[case(json!({"command": "pack", "size": "2x2x8", "pieces": "tetracubes", "count": true}), "1792 raw, 224 up to rotation, 112 up to reflection\n")]
fn a_request_means_the_same_once_written_and_read(#[case] request: Value, #[case] expected: &str) {
    assert_eq!(text(&request), expected);
    let written = serde_json::to_value(Request::from_json(&request.to_string()).unwrap()).unwrap();
    assert_eq!(text(&written), expected);
}

#[rstest]
#[case(json!({"command": "chance", "pattern": "T", "hodl": true}), r#"no key "hodl""#)]
#[case(json!({"command": "count", "moves": "", "hold": true}), r#"no key "hold""#)]
#[case(json!({"command": "shapes", "output": "file.svg"}), r#"no key "output""#)]
#[case(json!({"command": "reduce", "problem": "pcp", "items": "1"}), r#"no key "items""#)]
#[case(json!({"command": "chance", "pattern": "T", "hold": "yes"}), "hold: invalid type")]
#[case(json!({"command": "solve", "queue": "T", "lines": 0}), "lines: invalid value")]
#[case(json!({"command": "solve", "queue": "T", "timeout": -1}), "timeout: write a number of seconds")]
#[case(json!({"command": "solve", "queue": "T", "lines": 2.5}), "lines: invalid type")]
#[case(json!({"command": "pack", "size": "5y8"}), "size: a size is two or three")]
#[case(json!({"command": "judge"}), "unknown variant `judge`")]
#[case(json!({"moves": "O00"}), "missing field `command`")]
#[case(json!({"command": "count"}), "needs the key moves")]
#[case(json!({"command": "chance"}), "needs the key pattern")]
#[case(json!({"command": "count", "moves": "", "format": "svg"}), "cannot write svg")]
#[case(json!({"command": "count", "moves": "", "page": 2}), "--page needs --board")]
#[case(json!({"command": "solve", "queue": "T", "lines": 2, "height": 2}), "--lines cannot be used with --height")]
#[case(json!({"command": "solve", "queue": "T", "all": true, "count": true}), "--count cannot be used with --all")]
#[case(json!({"command": "solve", "queue": "T", "movement": "srs", "kicks": ""}), "--kicks cannot be used with --movement")]
#[case(json!({"command": "chance", "pattern": "T", "save": "T", "saves": true}), "--saves cannot be used with --save")]
#[case(json!({"command": "solutions", "pattern": "T", "format": "csv", "limit": 1}), "--limit does not apply")]
#[case(json!({"command": "pack", "size": "2x2", "region": "##"}), "cannot be used with --region")]
#[case(json!({"command": "pack", "size": "2x2", "pieces": "O", "open": "Jan"}), "--open needs --region")]
#[case(json!({"command": "pack", "size": "2x2", "pieces": "O", "all": true, "count": true}), "cannot be used with --count")]
#[case(json!({"command": "cases", "count": 100_001}), "must be 1 to 100000")]
#[case(json!({"command": "forms", "size": 3, "dimensions": 4}), "must be 2 to 3")]
fn a_refusal_names_its_cause(#[case] request: Value, #[case] message: &str) {
    let error = answer(&request).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn a_key_that_is_given_twice_is_refused() {
    let twice = r#"{"command": "count", "moves": "O00", "moves": "I00"}"#;
    assert!(Request::from_json(twice).unwrap_err().to_string().contains("duplicate field `moves`"));
}

#[test]
fn an_answer_can_be_written_in_another_format_than_was_asked_for() {
    let request = json!({"command": "solve", "queue": "OO", "width": 4});
    let solved = answer(&request).unwrap();
    for format in [Format::Json, Format::Svg, Format::Html] {
        let mut direct = request.clone();
        direct["format"] = format.name().into();
        let mut streamed = Vec::new();
        answer_with(&direct, Host::new().writing_to(&mut streamed)).unwrap();
        assert_eq!(solved.to_text(format).unwrap().as_bytes(), streamed);
    }
    // Only the final board was kept, so a replay would show a game without its moves.
    let shown = answer(&json!({"command": "show", "moves": "O00"})).unwrap();
    assert!(shown.to_text(Format::Svg).is_ok() && shown.to_text(Format::Html).is_err());
}

#[test]
fn a_limit_cuts_the_list_and_not_the_counts() {
    let request = json!({"command": "solutions", "pattern": "IIOOO", "limit": 1, "captions": true});
    let result = answer(&request).unwrap().results::<Value>().unwrap().remove(0);
    // Two I pieces lie on each other, with 0 to 3 of the O pieces to their left.
    assert_eq!(result["captions"]["summary"], "1/1 (100.00%), 4 solutions");
    assert_eq!(result["solutions"].as_array().unwrap().len(), 1);

    let request = json!({"command": "chance", "pattern": "*", "width": 4, "limit": 2});
    let result = answer(&request).unwrap().results::<Value>().unwrap().remove(0);
    assert_eq!((&result["solvable"], &result["total"]), (&json!(1), &json!(7)));
    assert_eq!(result["failing"].as_array().unwrap().len(), 2);
}

#[test]
fn a_bad_game_that_is_passed_over_is_a_note() {
    let request = json!({"command": "count", "moves": "I07\nO00,O02", "keep_going": true});
    let answer = answer(&request).unwrap();
    assert_eq!(answer.to_text(Format::Text).unwrap(), "error\n0\n");
    assert_eq!(answer.status(), Status::Error);
    assert!(matches!(answer.notes(), [Note { error: Some(_), .. }]));
}

#[test]
fn an_error_names_the_stream_that_it_is_in() {
    let board = Input::new(Key::Board, "board.txt", &b"##..\n#?.."[..]);
    let request = json!({"command": "count", "moves": "O00"});
    let error = answer_with(&request, Host::new().reading(board)).unwrap_err();
    let (name, place) = error.place().unwrap();
    assert_eq!((name, place.line, place.column), ("board.txt", 2, 2));
}

#[test]
fn a_stream_that_is_not_read_is_an_error() {
    let host = Host::new().reading(Input::new(Key::Pattern, "queues.txt", &b"*p4"[..]));
    let error = answer_with(&json!({"command": "shapes"}), host).unwrap_err();
    assert!(error.to_string().starts_with("queues.txt was not read"));
}

/// A pipe that no one writes to.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        loop {
            std::thread::park();
        }
    }
}

#[test]
fn one_request_s_limits_do_not_bind_the_next() {
    let hurried = json!({"command": "solve", "timeout": 0, "memory": 1});
    let silent = Host::new().reading(Input::new(Key::Queue, "pipe", Silent));
    assert_eq!(answer_with(&hurried, silent).unwrap_err().kind(), ErrorKind::GaveUp);

    // A sixteenth of 1 MiB would not hold this.
    let long_line = io::Cursor::new(" ".repeat(1 << 18) + "OOOOO");
    let host = Host::new().reading(Input::new(Key::Queue, "file", long_line));
    assert_eq!(answer_with(&json!({"command": "solve"}), host).unwrap().status(), Status::Done);
}

#[test]
fn a_request_cannot_loosen_its_host_s_budget() {
    let hard = json!({"command": "solve", "queue": "ZSJLIOTOZJ", "movement": "hard", "memory": 4096, "timeout": 600});
    assert_eq!(answer(&hard).unwrap().status(), Status::No);
    let cancel = Cancel::new();
    cancel.cancel();
    let budgets = [
        Budget::new().memory(50_000),
        Budget::new().watch(&|_| false),
        Budget::new().cancelled_by(cancel),
    ];
    for budget in budgets {
        assert_eq!(
            answer_with(&hard, Host::new().within(budget)).unwrap().status(),
            Status::GaveUp
        );
    }
}

#[test]
fn a_timeout_follows_the_host_s_clock() {
    let hours = std::sync::atomic::AtomicU64::new(0);
    let racing =
        || Duration::from_secs(3600 * hours.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
    let request = json!({"command": "solve", "queue": "ZSJLIOTOZJ", "timeout": 600});
    assert_eq!(
        answer_with(&request, Host::new().timed_by(&racing)).unwrap().status(),
        Status::GaveUp
    );
}

#[rstest]
#[case(json!({"rules": "guideline"}), "711/840")]
#[case(json!({"rules": "jstris"}), "717/840")]
#[case(json!({"rules": "tetrio"}), "717/840")]
#[case(json!({"rules": "jstris", "movement": "srs"}), "711/840")]
fn rules_set_hold_and_the_usual_movement(#[case] mut request: Value, #[case] rate: &str) {
    request["command"] = json!("chance");
    request["pattern"] = json!("I,*p4");
    request["board"] = json!("###.....##/###....###/###...####/###....###");
    assert!(text(&request).starts_with(rate));
}

#[rstest]
#[case("jstris", 300 + 3000)]
#[case("tetrio", 300 + 3500)]
fn rules_set_the_points(#[case] rules: &str, #[case] points: u32) {
    let request = json!({"command": "score", "pattern": "OOOOO", "rules": rules});
    assert!(text(&request).starts_with(&format!("{points} points\n")));
}

#[test]
fn a_piece_that_overlaps_is_named_with_its_page() {
    let twice_an_o = json!({"command": "cover", "pattern": "OO", "setup": "v115@vhBDJJDpB"});
    let message = answer(&twice_an_o).unwrap_err().to_string();
    assert!(message.contains("page 2: O00@0 overlaps"), "{message}");
}

#[test]
fn a_diagram_that_does_not_split_is_named_with_its_page() {
    let page = |rows| tetris_fumen::Page::new(tetris_oracle::grid(rows));
    let fumen = tetris_fumen::encode([page("IIII......"), page("III.......")]).unwrap();
    let request = json!({"command": "cover", "pattern": "I", "setup": fumen});
    let message = answer(&request).unwrap_err().to_string();
    assert!(message.contains("page 2: the I cells"), "{message}");
}

#[test]
fn every_command_is_a_kind_with_its_argument_among_its_keys() {
    let refusal = tetris_api::Request::from_json(r#"{"command": "?"}"#).unwrap_err().to_string();
    let commands = refusal.split('`').skip(3).step_by(2);
    let kinds = tetris_api::request::Kind::ALL;
    assert!(commands.eq(kinds.iter().map(|kind| kind.command)), "{refusal}");
    for kind in kinds {
        assert!(kind.arguments.iter().all(|&key| kind.keys().contains(key)), "{kind:?}");
    }
}
