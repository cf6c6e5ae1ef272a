//! The page's buttons change the text that they should, and no other.

use rstest::rstest;
use serde_json::{Value, json};
use tetris_api::Budget;
use tetris_oracle::Plain;

const OPENER: &str = "####....##/####...###/####..####/####...###";

fn first_result(request: &Value) -> Value {
    let answer: Value =
        tetris_editor::wrapped(&request.to_string(), &Budget::new()).parse().unwrap();
    answer["results"][0].clone()
}

fn ask(task: &str, keys: &Value) -> Value {
    let mut request = keys.clone();
    request["command"] = json!("editor");
    request["task"] = json!(task);
    first_result(&request)
}

#[rstest]
#[case::empty("", 0, "T03")]
#[case::first("O00;O02", 0, "T03;O00;O02")]
#[case::spaces("O00 O02", 2, "O00 O02 T03")]
#[case::only_a_comment("# mine", 0, "# mine\nT03")]
#[case::json_list(r#"["O00", "O02"]"#, 2, r#"["O00", "O02", "T03"]"#)]
#[case::before_a_mistake("O00,X99,O02", 1, "O00,T03,X99,O02")]
#[case::wide_characters("“O00,O02” # é", 2, "“O00,O02,T03” # é")]
fn a_move_is_placed_in_the_list_s_own_style(
    #[case] moves: &str,
    #[case] step: usize,
    #[case] expected: &str,
) {
    let request = json!({"moves": moves, "step": {"move": step}, "action": {"place": "T03"}});
    assert_eq!(ask("edit", &request)["moves"], expected);
}

#[rstest]
#[case::only("O00", 1, "")]
#[case::middle("O00, O02, O04", 2, "O00, O04")]
#[case::end_of_a_line("O00,O02,\nO04", 2, "O00,\nO04")]
#[case::json_list(r#"["O00", "O02"]"#, 2, r#"["O00"]"#)]
#[case::last_game("O00\nO02,O04 # kept", 1, "O00\nO04 # kept")]
fn a_move_is_removed_with_one_separator(
    #[case] moves: &str,
    #[case] step: usize,
    #[case] expected: &str,
) {
    let request = json!({"moves": moves, "step": {"move": step}, "action": "remove"});
    assert_eq!(ask("edit", &request)["moves"], expected);
}

#[test]
fn an_edited_fumen_stays_as_a_comment() {
    let fumen = "v115@RhF8DeF8NeTMJ";
    let request = json!({"moves": fumen, "step": {"move": 1}, "action": {"place": "O08"}});
    let edited = ask("edit", &request);
    assert_eq!(edited["moves"], format!("# {fumen}\nO06,O08"));
    assert_eq!(edited["board"], "######....\n######....");
}

#[rstest]
#[case::blank("", ".#........")]
#[case::colours_stay("LL.......T", "LL.......T")]
#[case::comment("# my opener\n#.........", "# my opener\n##........")]
#[case::solution_finder("2\nX_________", "2\nXX________")]
fn painting_keeps_what_else_the_board_says(#[case] board: &str, #[case] expected: &str) {
    let stroke = json!({"board": board, "cells": [[1, 0]], "fills": true});
    assert_eq!(ask("paint", &stroke)["board"], expected);
}

fn drill(round: u64, played: &str) -> Value {
    let study = json!({"pattern": "*p4", "board": OPENER, "rules": "guideline", "height": 4});
    let drill = json!({"study": study, "round": round, "played": played, "resigned": true});
    ask("drill", &json!({"drill": drill}))
}

/// 514 of the opener's 840 queues clear, so of 100 that are dealt 61 do, give or take 5.
#[test]
fn a_drill_deals_fairly_and_each_way_that_it_shows_clears() {
    let ways = Vec::from_iter((0..100).filter_map(|round| {
        Some((round, drill(round, "")["ending"]["way"]["moves"].as_str()?.to_owned()))
    }));
    assert!((46..=76).contains(&ways.len()), "{}", ways.len());
    for (round, moves) in ways {
        let mut board = Plain::new(&tetris_notation::parse_board(OPENER).unwrap());
        for mv in tetris_notation::parse_moves(&moves).unwrap() {
            board.play(mv).unwrap();
        }
        assert_eq!(board.height(), 0);
        assert_eq!(drill(round, &moves)["ending"]["outcome"], "cleared");
    }
}

#[test]
fn a_board_above_the_moves_is_played_on_and_stays() {
    let moves = "######....\nI06";
    assert_eq!(ask("replay", &json!({"moves": moves}))["game"]["moves"][0][2], json!([0]));
    let request = json!({"moves": moves, "step": {"move": 1}, "action": {"place": "O00"}});
    assert_eq!(ask("edit", &request)["moves"], "######....\nI06,O00");
}

/// Before a pattern had its four rows, a drill offered any placement.
#[test]
fn a_drill_s_link_may_have_moves_above_the_fourth_row() {
    let drill = json!({"study": {"pattern": "IIII", "board": OPENER}, "played": "I10"});
    assert_eq!(ask("drill", &json!({"drill": drill}))["height"], 8);
}
