//! `tetris ask`, against the commands that it stands for.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use rstest::rstest;
use serde_json::{Value, json};

use crate::common::{command, tetris};

#[rstest]
#[case("count I00,I04,O08 --trace", json!({"moves": "I00,I04,O08", "trace": true}))]
#[case("show O00,T24 --steps --moves 2", json!({"moves": "O00,T24", "steps": true, "move_range": 2}))]
#[case("shapes", json!({}))]
#[case("cases --seed 3 --count 2", json!({"seed": 3, "count": 2}))]
#[case("placements T --movement srs", json!({"queue": "T", "movement": "srs"}))]
#[case("solve IOOO --held I --all", json!({"queue": "IOOO", "held": "I", "all": true}))]
#[case("chance *p2 --width 4 --saves", json!({"pattern": "*p2", "width": 4, "saves": true}))]
#[case("solutions IIOOO --minimal", json!({"pattern": "IIOOO", "minimal": true}))]
#[case("cover * --setup LLL./L... --mirror", json!({"pattern": "*", "setup": ["LLL./L..."], "mirror": true}))]
#[case("construct --board ##../##..", json!({"board": "##../##.."}))]
#[case("reduce partition 1,2,3 --solve", json!({"problem": "partition", "items": [1, 2, 3], "solve": true}))]
#[case("reduce pcp a:a --solve", json!({"problem": "pcp", "pairs": "a:a", "solve": true}))]
#[case("decide O00+", json!({"language": "O00+"}))]
#[case("forms 3 --dimensions 3", json!({"size": 3, "dimensions": 3}))]
#[case("pack 2x4 --pieces L*2 --flip --all", json!({"size": "2x4", "pieces": "L*2", "flip": true, "all": true}))]
fn an_answer_is_what_the_command_prints(#[case] line: &str, #[case] mut request: Value) {
    let words = Vec::from_iter(line.split(' ').chain(["--format", "json"]));
    request["command"] = words[0].into();
    let (_, printed, notes) = tetris(&words, "");
    assert!(printed.starts_with('{'), "{notes}");
    assert_eq!(tetris(&["ask"], &request.to_string()), (0, printed, notes));
}

/// If an answer waited for more input, this would never end.
#[rstest]
fn each_answer_comes_before_the_next_question(
    #[values(&["ask"][..], &["ask", "--wrap"][..])] args: &[&str],
) {
    let mut child = command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (request, expected) in [
        (json!({"command": "count", "moves": "I00,I04,O08"}), r#""lines":1"#),
        (json!({"command": "count", "nonsense": 1}), "nonsense"),
        (json!({"command": "count", "moves": "O00"}), r#""lines":0"#),
    ] {
        writeln!(questions, "{request}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(expected));
    }
    drop(questions);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
