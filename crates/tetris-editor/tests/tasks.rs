//! The page's buttons change the text that they should, and no other.

use std::collections::BTreeSet;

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

#[rstest]
#[case::unknown_piece("O00,X00,O02", "O00,O02")]
#[case::first("X00,O02", "O02")]
#[case::only("what", "")]
#[case::outside("O00,O02,I09", "O00,O02")]
#[case::first_of_two_games("O00,T45\nO04", "O00\nO04")]
fn the_marked_move_is_removed_at_any_step(#[case] moves: &str, #[case] expected: &str) {
    let request = json!({"moves": moves, "step": {"move": 1}, "action": "remove"});
    assert_eq!(ask("edit", &request)["moves"], expected);
}

#[rstest]
#[case(None, 2, true)]
#[case(Some(1), 1, false)]
#[case(Some(3), 3, false)]
fn a_bad_game_leaves_the_others_be(
    #[case] game: Option<usize>,
    #[case] shown: usize,
    #[case] is_bad: bool,
) {
    let reply = ask("replay", &json!({"moves": "O00\nO00,X00\nI00,I04,O08", "game": game}));
    assert_eq!((&reply["games"], &reply["number"]), (&json!(3), &json!(shown)));
    assert_eq!(reply["fault"].is_object(), is_bad);
}

#[test]
fn a_mirror_swaps_the_colours() {
    assert_eq!(ask("mirror", &json!({"board": "L.......SS"}))["board"], "ZZ.......J");
}

#[rstest]
#[case("*p7,*p4", "I00,L35,J18,T06", "[SZO]!,*p4")]
#[case("[TILJ]!,*p7", "I00,L35,J18,T06", "*!")]
#[case("*p4", "I04", "[^I]p3")]
#[case("TIO;SZO", "I04", "T,O")]
fn a_setup_leaves_the_rest_of_the_pattern(
    #[case] pattern: &str,
    #[case] moves: &str,
    #[case] rest: &str,
) {
    let left = ask("rest", &json!({"built": {"study": {"pattern": pattern}, "moves": moves}}));
    let queues = |text: &str| {
        BTreeSet::from_iter(text.parse::<tetris_notation::Pattern>().unwrap().queues())
    };
    // With hold, the I is the first or the second of four, and any three others can follow it.
    assert_eq!(queues(left.as_str().unwrap()), queues(rest));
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

#[test]
fn a_drill_names_the_setup_for_its_queue_within_its_budget() {
    let request = |guide: Value| {
        let drill = json!({"study": {"pattern": "OOOOO"}, "guide": guide});
        json!({"command": "editor", "task": "drill", "drill": drill})
    };
    assert_eq!(first_result(&request(json!(["T,*", "[OI],O", "O"])))["advice"], 1);

    let endless = request(json!(["T,*p7,*p7,*p7"])).to_string();
    let answer = tetris_editor::wrapped(&endless, &Budget::new().work(1_000_000));
    assert!(answer.contains("gave up"), "{answer}");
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
    assert_eq!(ask("drill", &json!({"drill": drill}))["rows"][0], "I.........");
}

/// 240 of the 840 queues can keep a T: see fixtures/studies.tsv.
#[test]
fn a_drill_aims_at_what_its_queue_can_keep_and_each_way_keeps_it() {
    let drill = |round: u64, played: &Value, resigned: bool| {
        let study = json!({"pattern": "*p4", "board": OPENER, "keep": "T"});
        let drill = json!({"study": study, "round": round, "played": played, "resigned": resigned});
        ask("drill", &json!({"drill": drill}))
    };
    let mut aimed = 0;
    for round in 0..100 {
        let turn = drill(round, &json!(""), true);
        if turn["aim"] == "T" {
            aimed += 1;
            let moves = &turn["ending"]["way"]["moves"];
            assert!(!moves.as_str().unwrap().contains('T'));
            assert_eq!(drill(round, moves, false)["ending"]["outcome"], "cleared");
        }
    }
    assert!((15..=42).contains(&aimed), "{aimed}");
}

#[rstest]
fn the_keys_reach_just_the_placements_of_the_engine(
    #[values("hard", "srs", "jstris", "tetrio")] movement: &str,
    #[values("I", "O", "T", "L", "S")] piece: &str,
) {
    let study = json!({"pattern": piece, "board": OPENER, "movement": movement});
    let turn = ask("drill", &json!({"drill": {"study": study}}));
    let poses = turn["hands"][0]["poses"].as_array().unwrap();
    let reached = BTreeSet::from_iter(poses.iter().filter_map(|pose| pose["move"].as_str()));
    let board = tetris_notation::parse_board(OPENER).unwrap();
    let steering = movement.parse::<tetris_geometry::Movement>().unwrap().into();
    let all = tetris_engine::Board::from_grid(&board).unwrap();
    let all = all.placements_with(piece.parse().unwrap(), &steering);
    let all = Vec::from_iter(all.iter().map(ToString::to_string));
    assert_eq!(reached, all.iter().map(String::as_str).collect());
}

#[test]
fn progress_is_told_only_when_it_would_read_differently() {
    let told = std::sync::Mutex::new(Vec::new());
    let listener = |progress| told.lock().unwrap().push(serde_json::to_string(&progress).unwrap());
    tetris_editor::with_progress(Budget::new(), &listener, |budget| {
        budget.report_share(0.251);
        budget.report_share(0.259);
        budget.report_best_rate(2, 3);
    });
    let expected = [r#"{"progress":0.25}"#, r#"{"progress":0.25,"best":0.6666}"#];
    assert_eq!(told.into_inner().unwrap(), expected);
}
