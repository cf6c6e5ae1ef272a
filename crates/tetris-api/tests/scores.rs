//! What `score` writes. Each sum is worked out from the table of points.

use rstest::rstest;
use serde_json::{Value, json};
use tetris_api::{Format, Host, Request, run};

fn score(mut request: Value) -> String {
    request["command"] = json!("score");
    let mut written = Vec::new();
    let request = Request::from_json(&request.to_string()).unwrap();
    run(&request, Host::new().writing_to(&mut written)).unwrap();
    String::from_utf8(written).unwrap()
}

#[rstest]
#[case("##..../#...##/##.###", "TI", ["4850 points", "1200, 2 lines, T-spin", "3650, 1 line"])]
#[case("....##/...###/.#####", "TT", ["4050 points", "200, 1 line, mini T-spin", "3850, 2 lines"])]
#[case("....##/....##", "OO", ["3800 points", "0", "3800, 2 lines"])]
fn one_queue_shows_what_each_move_earns(
    #[case] board: &str,
    #[case] queue: &str,
    #[case] expected: [&str; 3],
) {
    let text = score(json!({
        "pattern": queue, "board": board, "width": 6, "movement": "srs", "scoring": "tetrio"
    }));
    let without_moves = text.lines().take(3).flat_map(|line| line.rsplit(": ").next());
    assert_eq!(Vec::from_iter(without_moves), expected, "{text}");
}

#[test]
fn queues_that_start_alike_each_count_in_the_mean() {
    let text = score(json!({"pattern": "[OS],OOOO,*", "lines": 2, "no_hold": true}));
    let summary = "7/14 (50.00%), 1 solution, a mean of 3300.00 points a clear and 1650.00 a queue, and at best 3300";
    assert_eq!(text.lines().next(), Some(summary));
}

#[test]
fn scores_can_be_a_sheet() {
    assert!(score(json!({"pattern": "OOOOO", "format": Format::Svg})).starts_with("<svg"));
}
