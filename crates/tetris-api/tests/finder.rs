//! solution-finder's inputs mean what they mean there. The rates are those that it gives.

use rstest::rstest;
use serde_json::{Value, json};
use tetris_api::{Format, Host, Input, Key, Level, Request, run};
use tetris_fumen::Page;

const OPENER: &str = "####....##/####...###/####..####/####...###";
const ONLY_THAT_NONE_SUCCEEDS: &str =
    r#"[{"level":"note","text":"no queue succeeds: every way to play the pieces was tried"}]"#;

/// The rate with hold and SRS, and the notes.
fn chance(mut request: Value, host: Host<'_>) -> (String, String) {
    request["command"] = json!("chance");
    request["hold"] = json!(true);
    request["movement"] = json!("srs");
    let answer = run(&Request::from_json(&request.to_string()).unwrap(), host).unwrap();
    let rate = answer.to_text(Format::Text).unwrap().split(' ').next().unwrap().to_owned();
    let notes = answer.notes().iter().filter(|note| note.level != Level::Rules);
    (rate, serde_json::to_string(&Vec::from_iter(notes)).unwrap())
}

/// Two rows of a gap four wide are cleared by 960 queues of a bag at height 4, and by none at 2.
#[rstest]
#[case("2", "0/5040", ONLY_THAT_NONE_SUCCEEDS)]
#[case("-c 2", "0/5040", ONLY_THAT_NONE_SUCCEEDS)]
#[case("-c2", "0/5040", ONLY_THAT_NONE_SUCCEEDS)]
#[case("-c=2", "0/5040", ONLY_THAT_NONE_SUCCEEDS)]
#[case("--clear-line=2", "0/5040", ONLY_THAT_NONE_SUCCEEDS)]
#[case("a second PC --clear 2", "0/5040", ONLY_THAT_NONE_SUCCEEDS)]
#[case("an anti-T-spin - at 2", "960/5040", "[]")]
#[case("2 ways", "960/5040", "2 as the height (--height 2)")]
#[case::flags_come_first("-H avoid -dharddrop -K @a", "960/5040", "[]")]
#[case("-p T,*p4", "960/5040", "-p T,*p4 (give the pattern as the argument)")]
#[case("-cb 2", "960/5040", "-cb 2 (there is no such flag here)")]
fn options_in_a_comment(#[case] comment: &str, #[case] rate: &str, #[case] note: &str) {
    let mut page = Page::new(tetris_oracle::grid("######..../######...."));
    page.comment = comment.into();
    let board = tetris_fumen::encode([page]).unwrap();
    let (found, notes) = chance(json!({"pattern": "*p7", "board": board}), Host::new());
    assert_eq!(found, rate);
    assert!(notes.contains(note), "{notes}");
}

#[rstest]
#[case("T,*p3;#x;S,*p3", "243/420", "243/420")]
#[case("T,*p3 # x;S,*p3", "243/420", "152/210")]
#[case("# one; or two\nT,*p3", "152/210", "152/210")]
fn a_semicolon_ends_a_comment(
    #[case] text: &'static str,
    #[case] typed: &str,
    #[case] in_file: &str,
) {
    assert_eq!(chance(json!({"pattern": text, "board": OPENER}), Host::new()).0, typed);
    let file = Input::new(Key::Pattern, "patterns.txt", text.as_bytes());
    assert_eq!(chance(json!({"board": OPENER}), Host::new().reading(file)).0, in_file);
}

#[test]
fn a_line_of_a_field_file_may_hold_several_rows() {
    let board = "4\nXXXX____XXXXXX___XXX\nXXXX__XXXXXXXX___XXX\n";
    assert_eq!(chance(json!({"pattern": "*p4", "board": board}), Host::new()).0, "514/840");
}

/// The rates are those of `fixtures/clear-chances.tsv`.
#[rstest]
#[case("-H avoid", Ok("144/840"))]
#[case("4 -d harddrop", Ok("222/840"))]
#[case("--hold no --drop hard", Ok("44/840"))]
#[case("-d softdrop -K srs", Ok("514/840"))]
#[case("-K @jstris180 -d 180", Err("say how pieces move"))]
fn a_comment_sets_the_rules_that_no_flag_does(
    #[case] comment: &str,
    #[case] rate: Result<&str, &str>,
) {
    let mut page = Page::new(tetris_oracle::grid(OPENER));
    page.comment = comment.into();
    let board = tetris_fumen::encode([page]).unwrap();
    let request = json!({"command": "chance", "pattern": "*p4", "board": board}).to_string();
    match (run(&Request::from_json(&request).unwrap(), Host::new()), rate) {
        (Ok(answer), Ok(rate)) => assert!(answer.to_text(Format::Text).unwrap().starts_with(rate)),
        (Err(error), Err(cause)) => assert!(error.to_string().contains(cause), "{error}"),
        (found, _) => panic!("{found:?}"),
    }
}
