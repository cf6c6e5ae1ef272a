//! The counting path, with its shortcuts and threads, against the one that follows each move.

use std::io::{self, Read};

use proptest::prelude::*;
use rstest::rstest;
use tetris_geometry::{Grid, MoveList};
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

fn outcomes(bytes: &[u8], most: usize, follow_moves: bool) -> Vec<String> {
    let mut options = Options::default();
    options.follow_moves = follow_moves;
    let describe = |event| match event {
        Ok(Event::Game(game)) => Some(format!("{}: {} {}", game.line, game.lines, game.height)),
        Ok(Event::Notice(notice, line)) => Some(format!("{notice:?} {line:?}")),
        Ok(_) => None,
        Err(ReplayError::Game(bad)) => {
            let at = &bad.excerpt;
            Some(format!("{}:{} {bad} in {}", at.line, at.column, at.text))
        }
        Err(error) => panic!("{error}"),
    };
    Replay::new(Trickle { bytes, most }, options).filter_map(describe).collect()
}

#[test]
fn a_large_batch_keeps_its_order_around_a_bad_game() {
    let mut rng = Rng::new(1);
    let games = Vec::from_iter((2..60).map(|moves| {
        let game = random_game(&mut rng, &Grid::default(), moves, 5);
        let mut plain = Plain::new(&Grid::default());
        let lines: usize = game.iter().map(|&mv| plain.play(mv).unwrap().1.len()).sum();
        (MoveList(&game).to_string(), format!("{lines} {}", plain.height()))
    }));
    let (mut text, mut expected) = (String::new(), Vec::new());
    for line in 1..30_000 {
        let (moves, result) = &games[rng.below(games.len())];
        if line == 20_000 {
            text += "O00,I07,O00\n";
            let problem = "I07 sticks out of the field, which is 10 wide";
            expected.push(format!("{line}:5 move 2: {problem} in O00,I07,O00"));
        } else {
            text += &format!("{moves}{}", if line % 3 == 0 { "\r\n" } else { "\n" });
            expected.push(format!("{line}: {result}"));
        }
    }
    assert_eq!(outcomes(text.as_bytes(), usize::MAX, false), expected);
}

#[rstest]
#[case::little_endian(u16::to_le_bytes)]
#[case::big_endian(u16::to_be_bytes)]
fn utf_16(#[case] encode: fn(u16) -> [u8; 2]) {
    let bytes = Vec::from_iter("\u{feff}“I00,I04,O08”\r\n".encode_utf16().flat_map(encode));
    assert_eq!(outcomes(&bytes, 1, false), ["1: 1 1"]);
    assert_eq!(read_text(&bytes[..], 99).unwrap(), "“I00,I04,O08”\r\n");
}

#[test]
fn endless_input_is_refused() {
    assert!(matches!(read_text(io::repeat(b'.'), 1 << 20), Err(TextError::TooLong(_))));
    for byte in [0, b'x'] {
        assert!(Replay::new(io::repeat(byte), Options::default()).any(|event| event.is_err()));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn shortcuts_and_read_sizes_change_nothing(
        text in "(([IOTLJZSo][0-3][0-6],){0,30}(I00\n|O08\r\n|O00\r|I07,|I012,|T24@1,|[\n\r,\"#\\[\\] ]|-> 1|Zug|é)){0,12}",
        most in 1_usize..200,
    ) {
        let expected = outcomes(text.as_bytes(), usize::MAX, true);
        prop_assert_eq!(&outcomes(text.as_bytes(), usize::MAX, false), &expected);
        prop_assert_eq!(&outcomes(text.as_bytes(), most, false), &expected);
    }
}
