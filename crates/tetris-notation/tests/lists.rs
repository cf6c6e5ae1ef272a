//! What the scanner makes of move lists, however they are cut into parts.

use proptest::prelude::*;
use rstest::rstest;
use tetris_geometry::{Move, MoveList, Piece, Turns, Width};
use tetris_notation::list::{Event, Layout, LineForm, Notation, Position, Scanner, Shortcut};
use tetris_notation::parse_moves;
use tetris_oracle::seeded;

fn scan(mut scanner: Scanner, text: &[u8], cuts: &[usize]) -> Vec<(Event, Position)> {
    let mut events = Vec::new();
    let mut start = 0;
    for (end, is_last) in cuts.iter().map(|&cut| (cut, false)).chain([(text.len(), true)]) {
        let mut input = &text[start..end];
        while let Some(event) = scanner.next(&mut input, is_last) {
            events.push((event, scanner.position()));
        }
        start = end - input.len();
    }
    events
}

/// The events in short: `|` ends a game. Also checks every single cut, and all cuts at once.
fn read(notation: Notation, layout: Layout, text: &[u8]) -> String {
    let scan = |cuts: &[usize]| scan(Scanner::new(notation, layout, Width::STANDARD), text, cuts);
    let whole = scan(&[]);
    let cuts = Vec::from_iter(0..=text.len());
    assert_eq!(scan(&cuts), whole);
    for &cut in &cuts {
        assert_eq!(scan(&[cut]), whole, "cut at {cut}");
    }
    let short = |(event, _): &(Event, Position)| match event {
        Event::Move(mv) => mv.to_string(),
        Event::GameEnd { expected: Some(lines), .. } => format!("->{lines} |"),
        Event::GameEnd { .. } => "|".to_owned(),
        Event::Problem(problem) => format!("{problem:?}"),
        Event::Notice(notice) => format!("{notice:?}"),
        other => format!("{other:?}"),
    };
    Vec::from_iter(whole.iter().map(short)).join(" ")
}

#[rstest]
fn the_same_game(
    #[values(
        "O00,T24",
        "o00,t24\n",
        "O00 T24",
        "O00\tT24\t",
        "O00; T24",
        "O00T24",
        "O00,\u{a0}T24",
        "\"O00,T24\"",
        "“O00,T24”",
        "‘O00’, ‘T24’",
        "[\"O00\",\"T24\"]",
        "[\n \"O00\",\n \"T24\"\n]\n",
        ",O00,,T24,,,\n,,,\n",
        "\n\nO00,T24\n\n",
        "# X99\nO00,T24 # I07",
        "O00,T24\r\n",
        "O00,T24\r",
        "\u{feff}O00,T24",
        "O00,T24,",
        "O00,T24,\n\n",
        "\"O00,\r\nT24\"",
        "12) O00,T24",
        "```csv\nO00,T24\n```",
        "\"O00\",\"T24\",\"\",\"\"\n\"\",\"\"\n"
    )]
    text: &str,
) {
    assert_eq!(read(Notation::Standard, Layout::Lines, text.as_bytes()), "O00 T24 |");
}

#[rstest]
#[case(b"O00\xa0\x93T24\x94", "O00 T24 |")]
#[case(b"Title # v115@vhAAgH\nO00", "TitleSkipped O00 |")]
#[case(b"I07,I012,T24@1", "I07 I012 T24@1 |")]
#[case(b"1) \"O00,\nT24\" -> 4\n2) \"\" -> 0", "O00 T24 ->4 | ->0 |")]
#[case(b"\"\"\n[]\n", "| |")]
#[case(b"O00,\n\nT24,\nS02\nI00", "O00 LinesJoined T24 S02 | I00 |")]
#[case(b"O00,\nT24,\n", "O00 LinesJoined T24 EndsInComma |")]
#[case(b"O00,\nT24,,\nS02,I00", "O00 LinesJoined T24 EndsInComma | S02 I00 |")]
#[case(b"O00,T24\n######....\nI00", "O00 T24 | Board | I00 |")]
#[case(b"XXXXXX____\nI00,I04", "Board | I00 I04 |")]
#[case(b"#..............\n###########\nO00 # ####....", "O00 |")]
#[case(b"O00,T24,,\nS02,I00", "O00 T24 | S02 I00 |")]
#[case(b"\"O00,T24\",\nS02,I00", "O00 T24 | S02 I00 |")]
#[case(b"O00\rT24\r\nS02\n", "O00 | T24 | S02 | OneMoveGames")]
#[case(b"Top 100 games, it's 2024\nO00", "TitleSkipped O00 |")]
#[case(b"\"Moves\",\"Lines\"\nO00", "TitleSkipped O00 |")]
#[case(b"IOO,TOO\nO00", "BadTurns | O00 |")]
#[case(b"hello", "TitleSkipped OnlyText |")]
#[case(b"O00,T24\nhello\nI00", "O00 T24 | NotAPiece('h') | I00 |")]
#[case(b"Moves: O00", "NotAPiece('M') |")]
#[case(b"X00,\nT24\nI00,I04", "NotAPiece('X') LinesJoined | I00 I04 |")]
#[case(b"T44", "BadTurns |")]
#[case(b"T 2 4", "BadTurns |")]
#[case(b"OO0", "BadTurns |")]
#[case(b"O0", "LooksFixed |")]
#[case(b"T2", "LooksFixed |")]
#[case(b"Q0,I2", "LooksFixed |")]
#[case(b"000", "DigitForLetter('O') |")]
#[case(b"100,T24", "DigitForLetter('I') |")]
#[case(b"O00000", "LongColumn |")]
#[case(b"T24@", "BadRow |")]
#[case(b"T24@99999999999", "BadRow |")]
#[case(b"O\x000\x000\x00", "Binary |")]
#[case(b"\"O00,T24\nI00,I04", "O00 T24 UnclosedQuote | I00 I04 |")]
#[case(b"[O00,\nT24", "O00 T24 UnclosedBracket |")]
#[case(b"[[O00],[T24]]", "SeveralLists |")]
#[case(b"[\"O00,T24\",\"I00\"]", "O00 T24 SeveralLists |")]
#[case(b"O00 \"T24,S02\"", "O00 T24 S02 SeveralLists |")]
#[case(b"O00 2) T24", "O00 Misplaced |")]
#[case(b"O00 -> 1 T24", "O00 Misplaced ->1 |")]
#[case(
    b"see http://a/#v115@vh?\r\nAAgH\nO00",
    "Fumen(\"see http://a/#v115@vh?\\r\\nAAgH\") | O00 |"
)]
fn events(#[case] text: &[u8], #[case] expected: &str) {
    assert_eq!(read(Notation::Standard, Layout::Lines, text), expected);
}

#[rstest]
#[case(Notation::Standard, Layout::Rows, "O00,T24,\nS02,I00", "O00 T24 | S02 I00 |")]
#[case(Notation::Standard, Layout::OneGame, "O00\n\"T24,S02\"\n\n[I00]", "O00 T24 S02 I00 |")]
#[case(Notation::Fixed, Layout::Lines, "Q0,I2,L6,J1,t3,S4Z5", "O00 I02 L36 J11 T03 S04 Z05 |")]
#[case(Notation::Fixed, Layout::Lines, "T24", "NotFixed |")]
#[case(Notation::Fixed, Layout::Lines, "I00", "NotFixed |")]
#[case(Notation::Fixed, Layout::Lines, "I10", "NotFixed |")]
#[case(Notation::Fixed, Layout::Lines, "Q0,X1", "O00 NotFixed |")]
#[case(Notation::Standard, Layout::OneGame, "[[[O00],[T24]],[S02]]\n[I00]", "O00 T24 S02 I00 |")]
#[case(Notation::Standard, Layout::OneGame, "[[O00]", "O00 UnclosedBracket |")]
#[case(Notation::Standard, Layout::OneGame, "1) O00\n2) T24", "O00 T24 |")]
fn dialects(
    #[case] notation: Notation,
    #[case] layout: Layout,
    #[case] text: &str,
    #[case] expected: &str,
) {
    assert_eq!(read(notation, layout, text.as_bytes()), expected);
}

#[rstest]
#[case(Notation::Standard, "I0012", "I012")]
#[case(Notation::Fixed, "I12", "I012")]
fn a_wide_field_allows_more_digits(
    #[case] notation: Notation,
    #[case] text: &str,
    #[case] expected: &str,
) {
    let mut scanner = Scanner::new(notation, Layout::Lines, Width::new(16).unwrap());
    let event = scanner.next(&mut text.as_bytes(), true);
    assert_eq!(event, Some(Event::Move(expected.parse().unwrap())));
}

#[rstest]
#[case::commas("O00, T24, S02", Some(", "))]
#[case::quoted_moves(r#"["O00","T24","S02"#, Some(r#"",""#))]
#[case::opens_a_bracket_each_time("O00[T24[S02", None)]
fn a_gap_may_repeat_only_if_it_changes_nothing(#[case] text: &str, #[case] expected: Option<&str>) {
    let mut scanner = Scanner::new(Notation::Standard, Layout::OneGame, Width::STANDARD);
    let mut input = text.as_bytes();
    for _ in 0..3 {
        assert!(matches!(scanner.next(&mut input, true), Some(Event::Move(_))));
    }
    assert_eq!(scanner.repeatable_gap().map(|gap| gap.as_bytes()), expected.map(str::as_bytes));
}

#[rstest]
fn the_shortcut_reads_what_nom_reads(#[values(10, 11)] width: usize) {
    let width = Width::new(width).unwrap();
    let form = LineForm::of(b"O00,O00", Notation::Standard, Layout::Lines, width).unwrap();
    let mut shortcut = Shortcut::new(Notation::Standard, width, |mv| Some(Some(mv)));
    let bytes = b"IOTLJZSiotljzsQX/0123459:,-;@ \n\0\x01\xff";
    let mut accepted = 0;
    for index in 0..bytes.len().pow(4) {
        let text = [0, 1, 2, 3].map(|digit| bytes[index / bytes.len().pow(digit) % bytes.len()]);
        if let Some(mv) = shortcut.run(&text, form.gap()).next().flatten() {
            assert_eq!(parse_moves(str::from_utf8(&text).unwrap()), Ok(vec![mv]));
            accepted += 1;
        }
    }
    // Each letter of a piece, each turn, and each digit.
    assert_eq!(accepted, 14 * 4 * 7);
}

#[rstest]
#[case("O00,T24\n", Notation::Standard, true)]
#[case("[\"O00\", \"T24\"]\r\n", Notation::Standard, true)]
#[case("Q0,I2,\n", Notation::Fixed, true)]
#[case::joins_the_next_line("O00,T24,\n", Notation::Standard, false)]
#[case::would_join_with_one_move("\"O00,T24\",\n", Notation::Standard, false)]
#[case::comment("O00 # T24\n", Notation::Standard, false)]
#[case::two_games("O00\rT24\n", Notation::Standard, false)]
#[case::two_line_ends("O00,T24\r\r\n", Notation::Standard, false)]
fn a_line_has_a_form_only_if_all_like_it_are_games(
    #[case] line: &str,
    #[case] notation: Notation,
    #[case] has_form: bool,
) {
    let form = LineForm::of(line.as_bytes(), notation, Layout::Lines, Width::STANDARD);
    assert_eq!(form.is_some(), has_form);
}

fn any_move() -> impl Strategy<Value = Move> {
    (0..7_usize, 0..4_usize, 0..1024_u16, any::<Option<u32>>()).prop_map(
        |(piece, turns, column, row)| Move {
            piece: Piece::ALL[piece],
            turns: Turns::ALL[turns],
            column,
            row,
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn printed_moves_read_back(moves in prop::collection::vec(any_move(), 0..20)) {
        prop_assert_eq!(parse_moves(&MoveList(&moves).to_string()), Ok(moves));
    }
}

proptest! {
    // Each case is read once for every place where it can be cut.
    #![proptest_config(seeded(200))]

    #[test]
    fn cuts_change_nothing(text in prop_oneof![
        "(O00|t24@1|I012|[,,; \r\n\n\"“#?\\[\\]]|1\\)|-> 4|v115@|Zug|é|[0-9]){0,70}".prop_map(String::into_bytes),
        prop::collection::vec(any::<u8>(), 0..200),
    ], layout in prop::sample::select(&[Layout::Lines, Layout::Rows, Layout::OneGame][..])) {
        read(Notation::Standard, layout, &text);
    }
}
