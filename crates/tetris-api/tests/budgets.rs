//! Every search, with a hard question and a tiny budget. The clock counts looks, so nothing is timed.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rstest::rstest;
use serde_json::{Value, json};
use tetris_api::{Host, Request, Status, run};

/// How often a request may look at the clock before its second is over.
const LOOKS: u64 = 20;

/// How it ended, what it wrote, and how often it looked at the clock.
fn within_a_second(mut request: Value) -> (Status, String, u64) {
    request.as_object_mut().unwrap().entry("timeout").or_insert(json!(1));
    let looks = AtomicU64::new(0);
    let clock = || Duration::from_millis(looks.fetch_add(1, Ordering::Relaxed) * 1000 / LOOKS);
    let mut written = Vec::new();
    let host = Host::new().timed_by(&clock).writing_to(&mut written);
    let result = run(&Request::from_json(&request.to_string()).unwrap(), host);
    (Status::of(&result), String::from_utf8(written).unwrap(), looks.into_inner())
}

const TALL: &str =
    "######..../######..../######..../######..../######..../######..../######..../######....";

#[rstest]
#[case(json!({"command": "solve", "queue": "SZ".repeat(30), "hold": true, "movement": "srs"}))]
#[case(json!({"command": "solve", "queue": "IJLOSTZIJLO", "hold": true, "all": true, "lines": 4}))]
#[case(json!({"command": "chance", "pattern": "***********", "hold": true}))]
#[case(json!({"command": "chance", "pattern": "*p7,*p4;*p7,*p3", "distinct": true, "saves": true}))]
#[case(json!({"command": "chance", "pattern": "*p7,*p2", "hold": true, "board": TALL}))]
#[case(json!({"command": "solutions", "pattern": "IJLOSTZ,*p4", "hold": true, "lines": 4}))]
#[case(json!({"command": "solutions", "pattern": "*p7,*p2", "hold": true, "board": TALL}))]
#[case(json!({"command": "cover", "pattern": "*p7,*p7", "setup": "OOOOOOOOOO/".repeat(6), "timeout": 0.1}))]
#[case(json!({"command": "chance", "pattern": "*p7,*p4", "lines": 4, "keep": "T"}))]
#[case(json!({"command": "score", "pattern": "IJLOSTZ,*p4", "rules": "jstris", "lines": 4}))]
#[case(json!({"command": "placements", "queue": "IOLJSZTIO", "count": true, "movement": "srs"}))]
#[case(json!({"command": "construct", "board": "#.#.#.#.#./.#.#.#.#.#/".repeat(2000)}))]
#[case(json!({"command": "decide", "language": "(S00|S13|Z04|Z17|T05|L18|J02|I19)*"}))]
#[case(json!({"command": "forms", "size": 13}))]
#[case(json!({"command": "pack", "size": "3x4x5", "pieces": "pentominoes", "count": true}))]
#[case(json!({"command": "pack", "size": "6x10", "pieces": "pentominoes", "all": true}))]
#[case(json!({"command": "pack", "size": "32x32", "pieces": "T", "copies": 256}))]
fn a_search_gives_up_and_says_so(#[case] request: Value) {
    let (status, written, looks) = within_a_second(request);
    assert_eq!(status, Status::GaveUp, "{written}");
    let last_line = written.lines().last().unwrap();
    assert!(last_line.contains("gave up at the time limit"), "{written}");
    // Each task that is still waiting looks once.
    assert!(looks < 2000, "it went on for {looks} looks");
}

#[rstest]
#[case(json!({"command": "chance", "pattern": "IIOOT,*!,*!", "lines": 2}))]
#[case(json!({"command": "cover", "pattern": "T,*!,*!", "setup": "IIII......"}))]
fn a_long_list_is_cut_and_says_so(#[case] mut request: Value) {
    request["failing"] = json!(true);
    let (status, text, _) = within_a_second(request.clone());
    assert_eq!(status, Status::GaveUp);
    assert_eq!(text.lines().last(), Some("# cut short: gave up at the time limit"));

    request["format"] = json!("json");
    let (status, json, _) = within_a_second(request);
    let result: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, &result["cut"]), (Status::GaveUp, &json!("gave up at the time limit")));
    assert!(json.len() < 2 << 20);
}

#[test]
fn a_wide_tower_is_refused_before_it_takes_much_memory() {
    let request =
        json!({"command": "show", "moves": "I10".repeat(100_000), "width": 1024, "rows": "0-3"});
    let error = run(&Request::from_json(&request.to_string()).unwrap(), Host::new()).unwrap_err();
    assert_eq!(error.to_string(), "a stack that is 1024 wide can be drawn up to 15625 rows");
}

#[test]
fn forms_give_up_when_memory_is_short() {
    let (status, written, _) =
        within_a_second(json!({"command": "forms", "size": 13, "memory": 1, "timeout": 1e6}));
    assert_eq!((status, &*written), (Status::GaveUp, "unknown: gave up at the memory limit\n"));
}
