//! Both paths, with their shortcuts and threads, against the grammar and the plain grid.

use std::io::{self, Read};

use proptest::prelude::*;
use rstest::rstest;
use tetris_engine::Board;
use tetris_geometry::{Grid, MoveList, Width};
use tetris_notation::list::{self, Layout, Notation, Position, Scanner};
use tetris_oracle::{Plain, Rng, random_game, seeded};
use tetris_replay::{Event, Options, Replay, ReplayError, TextError, read_text};

/// Gives at most `most` bytes a read.
struct Trickle<'a> {
    bytes: &'a [u8],
    most: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.most);
        self.bytes.read(&mut buffer[..len])
    }
}

fn outcomes(bytes: &[u8], most: usize) -> Vec<String> {
    let mut options = Options::default();
    options.reads_ahead = true;
    outcomes_with(bytes, most, options)
}

/// What the grammar and the plain grid make of `bytes`, with no shortcut: for each game its line
/// and result, or the place of its first fault.
fn by_the_grammar(mut bytes: &[u8], options: &Options) -> Vec<String> {
    let empty = Grid::new(options.start.width());
    let mut scanner = Scanner::new(options.notation, options.layout, empty.width());
    let mut outcomes = Vec::new();
    let mut game: Option<(u64, Plain, usize)> = None;
    let mut is_bad = false;
    while let Some(event) = scanner.next(&mut bytes, true) {
        let Position { line, column, .. } = scanner.position();
        if let list::Event::Notice(_) = event {
            continue;
        }
        let (first_line, plain, lines) = game.get_or_insert_with(|| (line, Plain::new(&empty), 0));
        let cleared = match event {
            list::Event::Move(mv) => plain.play(mv).map(|(_, cleared)| cleared.len()),
            list::Event::GameEnd { .. } => {
                if !std::mem::take(&mut is_bad) {
                    outcomes.push(format!("{first_line}: {lines} {}", plain.height()));
                }
                game = None;
                continue;
            }
            _ => None,
        };
        *lines += cleared.unwrap_or(0);
        if cleared.is_none() {
            outcomes.push(format!("{line}:{column}"));
            scanner.abandon_game();
            is_bad = true;
        }
    }
    outcomes
}

fn outcomes_with(bytes: &[u8], most: usize, options: Options) -> Vec<String> {
    let describe = |event| match event {
        Ok(Event::Game(game)) => Some(format!("{}: {} {}", game.line, game.lines, game.height)),
        Ok(_) => None,
        Err(ReplayError::Game(bad)) => {
            let at = &bad.excerpt;
            Some(format!("{}:{} {bad} in {}", at.line, at.column, at.text))
        }
        Err(error) => panic!("{error}"),
    };
    Replay::new(Trickle { bytes, most }, options).filter_map(describe).collect()
}

/// Python's `csv` module ends its lines so on Windows, in a file that was opened as text.
#[test]
fn a_doubled_carriage_return_ends_two_lines() {
    let text = b"O00\r\r\nI00,I04,O08\r\r\nO00\r\r\n";
    assert_eq!(outcomes(text, usize::MAX), ["1: 0 2", "3: 1 1", "5: 0 2"]);
}

#[rstest]
fn a_large_batch_keeps_its_order_around_a_bad_game(#[values("", "\"")] quote: &str) {
    let mut rng = Rng::new(1);
    let games = Vec::from_iter((2..60).map(|moves| {
        let game = random_game(&mut rng, &Grid::default(), moves, 5);
        let mut plain = Plain::new(&Grid::default());
        let lines: usize = game.iter().map(|&mv| plain.play(mv).unwrap().1.len()).sum();
        (MoveList(&game).to_string(), format!("{lines} {}", plain.height()))
    }));
    let mut text = String::new();
    let mut expected = Vec::new();
    for line in 1..60_000 {
        let (moves, result) = &games[rng.below(games.len())];
        if line == 40_000 {
            text += "O00,I07,O00\n";
            let problem = "I07 sticks out of the field, which is 10 wide";
            expected.push(format!("{line}:5 move 2: {problem} in O00,I07,O00"));
        } else {
            text += &format!("{quote}{moves}{quote}{}", if line % 3 == 0 { "\r\n" } else { "\n" });
            expected.push(format!("{line}: {result}"));
        }
    }
    assert_eq!(outcomes(text.as_bytes(), usize::MAX), expected);
}

#[rstest]
#[case::little_endian(u16::to_le_bytes)]
#[case::big_endian(u16::to_be_bytes)]
fn utf_16(#[case] encode: fn(u16) -> [u8; 2]) {
    let bytes = Vec::from_iter("\u{feff}“I00,I04,O08”\r\n".encode_utf16().flat_map(encode));
    assert_eq!(outcomes(&bytes, 1), ["1: 1 1"]);
    assert_eq!(read_text(&bytes[..], 99).unwrap(), "“I00,I04,O08”\r\n");
}

#[test]
fn endless_input_is_refused() {
    assert!(matches!(read_text(io::repeat(b'.'), 1 << 20), Err(TextError::TooLong(_))));
    for byte in [0, b'x'] {
        assert!(Replay::new(io::repeat(byte), Options::default()).any(|event| event.is_err()));
    }
}

/// Lines of moves that mostly share their punctuation, with a slip here and there.
fn spelt_games(rng: &mut Rng, notation: Notation, width: usize) -> String {
    const MARGINS: [[&str; 2]; 6] =
        [["", ""], ["", ","], ["\"", "\""], ["[\"", "\"]"], ["[\n", "\n]"], [" “", "”, #"]];
    const GAPS: [&str; 12] = [
        ",",
        ",",
        " ",
        ", ",
        "\n",
        ",\r\n",
        "\r",
        "\", \"",
        "\",\n        \"",
        "，",
        " #\n",
        "] [",
    ];
    const SLIPS: [&str; 12] =
        ["0", "@1", "\0", "\u{1}", "-", ",", "\n", "\"", "]", "-> 1", "é", "I19"];
    let mut text = String::new();
    let [before, after] = rng.pick(&MARGINS);
    let gap = rng.pick(&GAPS);
    for _ in 0..rng.below(12) {
        text += before;
        for index in 0..1 + rng.below(30) {
            text += if index == 0 { "" } else { gap };
            let letter = rng.pick(&['I', 'T', 'l', 'J', 'z', 'S']);
            let turns =
                if notation == Notation::Fixed { String::new() } else { rng.below(4).to_string() };
            text += &format!("{letter}{turns}{}", rng.below(width - 3));
            text += if rng.below(60) == 0 { rng.pick(&SLIPS) } else { "" };
        }
        text += after;
        text += rng.pick(&["\n", "\n", "\r\n"]);
    }
    text
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn shortcuts_and_read_sizes_change_nothing(seed: u64, follow_moves: bool, most in 1_usize..200) {
        let mut rng = Rng::new(seed);
        let width = rng.pick(&[10, 10, 4, 16, 200]);
        let mut options = Options::default();
        options.start = Board::new(Width::new(width).unwrap());
        options.notation = rng.pick(&[Notation::Standard, Notation::Standard, Notation::Fixed]);
        options.layout = rng.pick(&[Layout::Lines, Layout::Lines, Layout::Rows, Layout::OneGame]);
        options.follow_moves = follow_moves;
        let text = spelt_games(&mut rng, options.notation, width);
        let expected = by_the_grammar(text.as_bytes(), &options);
        for most in [usize::MAX, most] {
            let outcomes = outcomes_with(text.as_bytes(), most, options.clone());
            // A fault is compared by its place alone.
            let place = |outcome: &String| match outcome.split_once(' ') {
                Some((place, _)) if !place.ends_with(':') => place.to_owned(),
                _ => outcome.clone(),
            };
            prop_assert_eq!(&Vec::from_iter(outcomes.iter().map(place)), &expected, "{:?}", text);
        }
    }
}

#[test]
fn a_character_that_a_read_cuts_in_two_is_one_column() {
    let text = format!("\"O00 # {}", "é".repeat(100));
    let (start, rest) = text.as_bytes().split_at(text.len() - 1);
    let fault =
        Replay::new(std::io::Read::chain(start, rest), Options::default()).find_map(Result::err);
    let Some(ReplayError::Game(bad)) = fault else { panic!("the quote is not closed") };
    assert_eq!(bad.excerpt.column, text.chars().count() as u64 + 1);
}
