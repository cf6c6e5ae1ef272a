//! The referee, with the engine's example bot and with shell scripts that misbehave.
#![cfg(unix)]

use std::time::Duration;

use rstest::rstest;
use tetris_geometry::Grid;
use tetris_judge::engine::Board;
use tetris_judge::{BotGame, Program, Randomizer, Referee};
use tetris_oracle::{Plain, example_bot};

const GREETING: &str = r#"echo '{"type":"info"}'; echo '{"type":"ready"}'"#;

/// A script has the example bot as `$0`.
fn play(script: &str, pieces: u64) -> BotGame {
    let mut bot = Program::new(["sh", "-c", script, example_bot().to_str().unwrap()]);
    bot.time_limit = Duration::from_secs(3);
    Referee::new(bot).play(1, pieces).unwrap()
}

/// A bot that always suggests one place for all seven pieces, the T first.
fn suggesting(x: i32, y: i32, spin: &str) -> String {
    let moves = ["T", "I", "O", "L", "J", "S", "Z"].map(|piece| {
        format!(r#"{{"location":{{"type":"{piece}","orientation":"north","x":{x},"y":{y}}},"spin":"{spin}"}}"#)
    });
    answering(&format!(r#"{{"type":"suggestion","moves":[{}]}}"#, moves.join(",")))
}

fn answering(message: &str) -> String {
    format!(
        "{GREETING}; while read line; do case $line in *suggest*) echo '{message}';; *quit*) exit;; esac; done"
    )
}

#[rstest]
fn the_example_bot_plays_a_game_that_the_oracle_replays(#[values(0, 1, 2)] seed: u64) {
    let game = Referee::new(Program::new([example_bot()])).play(seed, 150).unwrap();
    assert_eq!((&game.forfeit, game.moves.len()), (&None, 150));
    let mut board = Plain::new(&Grid::default());
    let lines: usize = game.moves.iter().map(|&mv| board.play(mv).unwrap().1.len()).sum();
    assert_eq!((game.totals.lines, game.height), (lines as u64, board.height()));
    assert!(lines >= 50);
    // Hold keeps one piece back, so two bags lack at most one.
    for piece in tetris_geometry::Piece::ALL {
        let played = game.moves[..13].iter().filter(|mv| mv.piece == piece).count();
        assert!((1..=2).contains(&played));
    }
}

#[rstest]
#[case::unknown_messages(r#"echo '{"type":"weather","wind":3}'; exec "$0""#)]
#[case::unknown_keys_and_bad_first_moves(
    r#""$0" | while read -r line; do echo "$line" | sed 's/"moves":\[/"nps":1,"moves":[{"spin":7},/'; done"#
)]
#[case::numbers_with_a_point(
    r#""$0" | while read -r line; do echo "$line" | sed 's/"\([xy]\)":\([0-9]*\)/"\1":\2.0/g'; done"#
)]
#[case::no_move_at_first(r#"{ while read -r line; do case $line in *suggest*) [ $asked ] || { asked=1; echo '{"type":"suggestion","moves":[]}' >&3; continue; };; esac; echo "$line"; done | "$0"; } 3>&1"#)]
fn harmless_habits_change_nothing(#[case] script: &str) {
    assert_eq!(play(script, 10), play(r#"exec "$0""#, 10));
}

#[rstest]
fn without_hold_the_pieces_are_played_as_dealt(
    #[values(Randomizer::Bag, Randomizer::Uniform)] randomizer: Randomizer,
) {
    let mut referee = Referee::new(Program::new([example_bot()]));
    referee.hold = false;
    referee.randomizer = randomizer;
    let game = referee.play(7, 30).unwrap();
    let mut dealer = tetris_player::Dealer::new(randomizer, 7, 0);
    assert_eq!(game.moves.len(), 30);
    assert!(game.moves.iter().all(|mv| mv.piece == dealer.deal()));
}

#[test]
fn topping_out_is_no_forfeit() {
    let start = tetris_notation::parse_board("#.########/########.#/#.########").unwrap();
    let referee = Referee::new(Program::new([example_bot()]));
    let referee = referee.on_field(Board::from_grid(&start).unwrap(), 5).unwrap();
    let game = referee.play(0, 1000).unwrap();
    assert_eq!((game.topped_out, &game.forfeit), (true, &None));
    let mut board = Plain::new(&start);
    for &mv in &game.moves {
        board.play(mv).unwrap();
        assert!(board.height() <= 5);
    }
    assert_eq!(board.height(), game.height);
}

#[test]
fn a_false_spin_can_be_played_as_what_it_is() {
    let mut referee = Referee::new(Program::new(["sh", "-c", &suggesting(4, 0, "full")]));
    referee.corrects_spins = true;
    let totals = referee.play(1, 1).unwrap().totals;
    assert_eq!((totals.pieces, totals.full_spins, totals.mini_spins), (1, 0, 0));
}

#[test]
fn a_suggestion_is_searched_for_a_legal_move() {
    let game = play(&suggesting(4, 0, "none"), 2);
    assert_eq!(game.moves.len(), 1);
    assert!(game.forfeit.is_some());
}

#[rstest]
#[case::in_the_air(suggesting(4, 9, "none"), "no suggested move can be played")]
#[case::in_the_wall(suggesting(-1, 0, "none"), "no suggested move can be played")]
#[case::false_spin(suggesting(4, 0, "full"), "no suggested move can be played")]
#[case::no_move(answering(r#"{"type":"suggestion","moves":[]}"#), "no move to suggest")]
#[case::gibberish(answering("thinking..."), "\"thinking...\", which is no message")]
#[case::refusal(answering(r#"{"type":"error","reason":"unsupported_rules"}"#), "unsupported_rules")]
#[case::flood("cat /dev/zero".to_owned(), "more than 1 MiB")]
#[case::crash(format!("{GREETING}; echo oops >&2"), "ended\n  oops")]
fn a_forfeit_gives_its_reason(#[case] script: String, #[case] reason: &str) {
    let game = play(&script, 5);
    let forfeit = game.forfeit.unwrap().to_string();
    assert!(forfeit.contains(reason), "{forfeit}");
    assert_eq!(game.moves, []);
}

#[rstest]
#[case::silence("sleep 60")]
#[case::chatter(r#"yes '{"type":"chat"}'"#)]
fn a_bot_that_never_greets_runs_out_of_time(#[case] script: &str) {
    let mut bot = Program::new(["sh", "-c", script]);
    bot.time_limit = Duration::from_millis(200);
    let forfeit = Referee::new(bot).play(1, 5).unwrap().forfeit.unwrap().to_string();
    assert!(forfeit.contains("sent no info"), "{forfeit}");
}
