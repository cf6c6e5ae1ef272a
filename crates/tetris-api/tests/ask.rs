//! Requests and answers as lines of JSON.

use rstest::rstest;
use serde_json::{Value, json};
use tetris_api::ask::{Reply, each_line, wrapped};
use tetris_api::{Budget, Host, Status};

fn lines(requests: &[u8], reply: Reply) -> (Status, Vec<Value>) {
    let mut out = Vec::new();
    let status = each_line(&mut { requests }, reply, &mut out, &|_| {}).unwrap();
    let text = String::from_utf8(out).unwrap();
    (status, text.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn wrap(request: &Value, host: Host<'_>) -> Value {
    serde_json::from_str(&wrapped(&request.to_string(), host)).unwrap()
}

const ONE_LINE: &str = r#"{"command": "count", "moves": "I00,I04,O08"}"#;

#[rstest]
#[case::unknown_key(r#"{"command": "count", "mvoes": "O00"}"#, "mvoes")]
#[case::cut_short(r#"{"command": "count""#, "EOF")]
#[case::no_object("count O00", "expected value")]
#[case::bad_game(r#"{"command": "count", "moves": "I07"}"#, "sticks out")]
#[case::binary("{\0}", "binary data")]
#[case::too_long(&"x".repeat(65 << 20), "limit of 64 MiB")]
#[case::image(r#"{"command": "show", "moves": "O00", "format": "gif"}"#, "")]
fn the_line_after_a_bad_one_is_still_answered(#[case] bad: &str, #[case] message: &str) {
    let (status, answers) = lines(format!("{bad}\n{ONE_LINE}").as_bytes(), Reply::Lines);
    assert!(answers[0]["error"].as_str().unwrap().contains(message), "{}", answers[0]);
    assert_eq!(
        (status, &answers[1..]),
        (Status::Error, &[json!({"moves": 3, "lines": 1, "height": 1})][..])
    );
}

#[test]
fn requests_may_be_saved_as_any_text_is() {
    let typed = format!("\u{feff}# my questions\r\n\r\n  {ONE_LINE} \r{ONE_LINE}");
    let utf16 = Vec::from_iter(typed.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [typed.as_bytes(), &utf16] {
        let (status, answers) = lines(bytes, Reply::Lines);
        assert_eq!((status, answers.len()), (Status::Done, 2));
    }
}

#[test]
fn a_wrapped_reply_is_one_line_however_many_results_it_has() {
    let requests = r#"{"command": "placements", "queue": "O"}
        {"command": "verify", "cases": "O00 -> 0"}
        {"command": "solve", "queue": "O"}"#;
    let (status, replies) = lines(requests.as_bytes(), Reply::Wrapped);
    let summary =
        |reply: &Value| json!([reply["status"], reply["results"].as_array().unwrap().len()]);
    let summaries = Value::from_iter(replies.iter().map(summary));
    assert_eq!((status, summaries), (Status::Done, json!([["done", 9], ["done", 0], ["no", 1]])));
    assert_eq!(replies[1]["notes"], json!([{"level": "note", "text": "1 of 1 cases are right"}]));
}

#[test]
fn an_error_follows_the_results_before_it_and_has_its_place() {
    let reply = wrap(&json!({"command": "count", "moves": "O00\nO00,I07"}), Host::new());
    let expected = json!({
        "status": "error",
        "results": [{"moves": 1, "lines": 0, "height": 2}],
        "notes": [],
        "error": "move 2: I07 sticks out of the field, which is 10 wide",
        "key": "moves", "line": 2, "column": 5, "length": 3,
        "help": "I0 is 4 wide, so its column is 0 to 6",
    });
    assert_eq!(reply, expected);
}

#[test]
fn another_format_comes_as_text() {
    let reply = wrap(&json!({"command": "show", "moves": "", "format": "fumen"}), Host::new());
    assert_eq!(reply["results"], json!([{"text": "v115@vhAAgH\n"}]));
}

#[test]
fn a_reply_that_outgrows_the_budget_gives_up() {
    let host = Host::new().within(Budget::new().memory(70_000));
    let reply = wrap(&json!({"command": "forms", "size": 8, "kind": "fixed"}), host);
    let last = reply["results"].as_array().unwrap().last().unwrap();
    assert_eq!((&reply["status"], &last["answer"]), (&json!("gave-up"), &json!("unknown")));
}
