//! The referee, with the engine's example bot and with shell scripts that misbehave.
#![cfg(unix)]

use std::time::Duration;

use rstest::rstest;
use tetris_geometry::{Grid, Move, TSpin};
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

#[test]
fn a_forfeit_quotes_the_move_as_it_was_sent() {
    let forfeit = play(&suggesting(4, 9, "none"), 1).forfeit.unwrap().to_string();
    assert!(forfeit.contains(r#""orientation":"north","type":"T","x":4,"y":9"#), "{forfeit}");
}

/// One bot of a plain model of the duel, in which a row that waits is the number of its attack.
#[derive(Default)]
struct PlainSide {
    grid: Grid,
    waiting: Vec<usize>,
    run: usize,
    is_back_to_back: bool,
    attack: u64,
    rises: usize,
}

impl PlainSide {
    /// The lines of a move, and its attack by battletris's table.
    fn play(&mut self, mv: Move) -> (usize, usize) {
        let spin = Board::from_grid(&self.grid).unwrap().play(mv).unwrap().spin();
        let mut board = Plain::new(&self.grid);
        let lines = board.play(mv).unwrap().1.len();
        self.grid = board.to_grid();
        if lines == 0 {
            self.run = 0;
            return (0, 0);
        }
        let is_difficult = lines == 4 || spin != TSpin::None;
        let table = if spin == TSpin::Full { [0, 2, 4, 6, 0] } else { [0, 0, 1, 2, 4] };
        let for_run = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4].get(self.run).unwrap_or(&5);
        let usual = table[lines] + usize::from(is_difficult && self.is_back_to_back) + for_run;
        self.run += 1;
        self.is_back_to_back = is_difficult;
        (lines, if board.height() == 0 { 10 } else { usual })
    }

    fn put_row_under(&mut self, gap: u16) {
        let row = String::from_iter((0..10).map(|column| if column == gap { '.' } else { '#' }));
        let rows = Vec::from_iter(self.grid.text_rows().chain([row]));
        self.grid = tetris_oracle::grid(&rows.join("/"));
    }
}

#[rstest]
fn a_duel_is_that_of_a_plain_model(
    #[values(0, 1)] seed: u64,
    #[values(false, true)] b_starts: bool,
) {
    let referee = Referee::new(Program::new([example_bot()]));
    let referee = referee.on_field(Board::default(), 12).unwrap();
    // Between bots that play alike, every attack is cancelled.
    let rival = Program::new([example_bot().to_str().unwrap(), "dellacherie"]);
    let duel = referee.duel(&rival, b_starts, seed, 400).unwrap();
    let mut sides = [PlainSide::default(), PlainSide::default()];
    let turns = (0..400).flat_map(|nth| [duel.starter, 1 - duel.starter].map(|bot| (nth, bot)));
    for (turn, (nth, bot)) in turns.enumerate() {
        let Some(&mv) = duel.games[bot].moves.get(nth) else { break };
        let (lines, attack) = sides[bot].play(mv);
        sides[bot].attack += attack as u64;
        let cancelled = attack.min(sides[bot].waiting.len());
        sides[bot].waiting.drain(..cancelled);
        sides[1 - bot].waiting.extend(vec![turn; attack - cancelled]);
        let side = &mut sides[bot];
        let rising = if lines == 0 { std::mem::take(&mut side.waiting) } else { Vec::new() };
        for rows in rising.chunk_by(|one, next| one == next) {
            // A bot that has topped out gets no more.
            let Some(rise) = duel.games[bot].garbage.get(side.rises) else { break };
            assert_eq!((rise.after, rise.rows as usize), (nth + 1, rows.len()));
            rows.iter().for_each(|_| side.put_row_under(rise.gap));
            side.rises += 1;
        }
    }
    for (bot, (side, game)) in sides.iter().zip(&duel.games).enumerate() {
        assert_eq!((side.attack, side.grid.height()), (game.totals.attack, game.height));
        assert_eq!((side.rises, &game.forfeit), (game.garbage.len(), &None));
        assert_eq!(game.topped_out, duel.winner == Some(1 - bot));
    }
    assert!(sides.iter().any(|side| side.rises > 1));
}

#[test]
fn a_bot_that_forfeits_loses_the_duel() {
    let rival = Program::new(["sh", "-c", &answering("thinking...")]);
    let duel = Referee::new(Program::new([example_bot()])).duel(&rival, false, 0, 9).unwrap();
    assert_eq!((duel.winner, duel.games[0].moves.len()), (Some(0), 1));
    assert!(duel.games[1].forfeit.is_some());
}
