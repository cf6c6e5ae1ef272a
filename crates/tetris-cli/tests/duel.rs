//! `duel`, and what helps to debug a bot.
#![cfg(unix)]

use std::fs;

use serde_json::Value;

use crate::common::tetris;

/// The example bot, with a line on its standard error.
const CHATTY: &str = r#"printf 'hello \033[2J\n' >&2; exec "$0""#;

fn bot() -> String {
    tetris_oracle::example_bot().to_str().unwrap().to_owned()
}

fn last_line(printed: &str) -> Value {
    printed.lines().last().unwrap().parse().unwrap()
}

/// Newcombe (1998) gives Wilson's interval for 0 of 20 as 0 to 0.1611.
#[test]
fn twenty_losses_settle_it() {
    let duel = |format| tetris(&["duel", format, "--", "true", "--versus", &bot()], "");
    let (status, printed, _) = duel("--format=json");
    let result = last_line(&printed);
    assert_eq!((status, &result["wins"]), (1, &serde_json::json!([0, 20])));
    let [low, high] = [0, 1].map(|end| result["interval"][end].as_f64().unwrap());
    assert!(low < 1e-9 && (high - 0.1611).abs() < 5e-5, "{result}");
    assert!(duel("--format=text").1.ends_with("B is better\n"));
}

#[test]
fn a_bot_against_itself_settles_nothing_on_any_number_of_threads() {
    let duel = |threads| {
        let flags = ["duel", "--games=3", "--height=6", "--pieces=200", threads, "--"];
        let printed = tetris(&[&flags[..], &[&bot(), "--versus", &bot()]].concat(), "").1;
        // The times differ.
        Vec::from_iter(printed.lines().filter(|it| !it.contains(" ms ")).map(str::to_owned))
    };
    let lines = duel("--threads=1");
    assert_eq!(lines, duel("--threads=3"));
    // Each game has its mirror image, so whatever A wins, B wins too.
    let wins = |bot| lines.iter().filter(|line| line.contains(bot)).count();
    assert_eq!(wins("A wins"), wins("B wins"));
    assert!(lines[7].contains("settles nothing"), "{lines:?}");
}

#[test]
fn a_page_has_both_boards() {
    let flags = ["duel", "--format=html", "--pieces=5", "--", &bot(), "--versus", &bot()];
    assert_eq!(tetris(&flags, "").1.matches("\"comment\":\"Move 5").count(), 2);
}

#[test]
fn a_bot_s_errors_are_passed_on_as_text_and_its_messages_are_logged() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("talk.log");
    let log = log.to_str().unwrap();
    let run = |flags: &[&str]| {
        tetris(
            &[&["referee", "--pieces=1", "--log", log], flags, &["--", "sh", "-c", CHATTY, &bot()]]
                .concat(),
            "",
        )
    };
    let (status, _, notes) = run(&[]);
    assert!(status == 0 && notes.contains("seed 0: hello") && !notes.contains('\u{1b}'), "{notes}");
    let talk = fs::read_to_string(log).unwrap();
    assert!(
        talk.contains("seed 0 <- {\"type\":\"suggest\"}") && talk.contains("seed 0 -> {\"moves\"")
    );
    for clash in ["-o", "--board-file"] {
        assert_eq!(run(&[clash, log]).0, 2);
        assert_eq!(fs::read_to_string(log).unwrap(), talk);
    }
}

#[test]
fn many_games_are_a_table_with_a_short_summary() {
    let flags =
        ["referee", "--games=11", "--pieces=20", "--rules=tetrio", "--format=csv", "--", &bot()];
    let (_, table, notes) = tetris(&flags, "");
    assert!(table.starts_with("seed,pieces,lines,score,attack,") && table.lines().count() == 12);
    assert!(notes.contains("TETR.IO's points") && notes.lines().count() == 4, "{notes}");
}

/// After any place of the I, an O has its nine drops. No flat or upright I leaves room under it.
#[test]
fn a_count_is_divided_by_the_first_move() {
    let printed = tetris(&["placements", "IO", "--count", "--divide", "--rules=jstris"], "").1;
    let lines = Vec::from_iter(printed.lines());
    assert_eq!((lines.len(), lines[0], lines[17]), (18, "I00\t9", "153"));
}
