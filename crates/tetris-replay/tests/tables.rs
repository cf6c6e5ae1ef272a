//! Tables as spreadsheets and scripts write them.

use std::io::{self, Read};

use rstest::rstest;
use tetris_replay::{Event, Options, ReplayError, Table};

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// Each game, notice and fault with its line. `G` stands for a game of one line.
fn told(text: &str, bytes_a_read: usize) -> Vec<String> {
    let text = text.replace('G', "I00,I04,O08");
    let mut table = Table::default();
    table.is_spreadsheet = true;
    table.result_headings = &["lines"];
    let replay = table.replay(Trickle(text.as_bytes(), bytes_a_read), Options::default()).unwrap();
    let in_words = |event| match event {
        Ok(Event::Game(game)) => {
            let answer = game.expected.map(|answer| format!(" -> {answer}"));
            Some(format!("{}: {}{}", game.line, game.lines, answer.unwrap_or_default()))
        }
        Ok(Event::Notice(notice, line)) => Some(format!("{}: {notice:?}", line?)),
        Ok(_) => None,
        Err(ReplayError::Game(bad)) => {
            let at = bad.excerpt;
            Some(format!("{}:{}: {} in {}", at.line, at.column, &at.text[at.marked], at.text))
        }
        Err(error) => Some(error.to_string()),
    };
    let mut told = Vec::from_iter(replay.filter_map(in_words));
    told.sort();
    told
}

#[rstest]
#[case::an_inch_mark("moves,notes\n\"G\",5\" screen\n\"G\",\n", &["2: 1", "3: 1"])]
#[case::numbered_rows("id,moves\n# 1,\"G\"\n# a remark\n# 2,G", &["2: 1", "4: 1"])]
#[case::numbered_without_header("1,\"G\"\n# 2,\"G\"\n# I00,I04\n", &["1: 1", "2: 1"])]
#[case::a_comment_with_a_comma("id,moves\n# mine, from May\n1,G", &["2: RowSkipped", "3: 1"])]
#[case::commented_out("moves,id\n# I00,1\n\"G\",2", &["2: RowSkipped", "3: 1"])]
#[case::no_moves("id,moves\n1,\n2,[]\n,\n4", &["2: 0", "2: EmptyCell", "3: 0", "5: 0", "5: EmptyCell"])]
#[case::not_available("id,moves\n1,#N/A", &["line 2: the game is #N/A, a spreadsheet's error; write [] for the empty game"])]
#[case::into_the_note("name,moves,note\nBob,G\nEve,G,good\nIda,\"G\",A1", &["2: 1", "3: 1", "4: 1"])]
#[case::into_the_note_with_tabs("name\tmoves\ta\tb\nBob\tI00\tI04\tO08", &["2: 1"])]
#[case::a_slip_in_the_note("name,moves,note\nBob,I00,I04,O0B", &["2:13: O0B in Bob,I00,I04,O0B"])]
#[case::beside_a_list("moves,note\n\"I00,I04\",O08", &["line 2: O08 may be a move of the game beside it, or belong to its own column; put it in the game's cell, or choose the column of games by its heading"])]
#[case::without_a_name("name,moves\nG", &["line 2: I00 may be a move of the game beside it, or belong to its own column; put it in the game's cell, or choose the column of games by its heading"])]
#[case::after_an_id("id,moves\nT01,G", &["2: 1"])]
#[case::beside_another_list("moves,other\n\"G\",\"O00,O02\"", &["2: 1"])]
#[case::beside_an_id("moves,test id\n\"I00,I04\",O08\nI00,I04,O08", &["2: 0", "3: 0"])]
#[case::a_move_a_cell("name,moves,,,,\nAnn,O00,O02,O04,O06,O08\nBob,I00,,I04,O08,", &["2: 2", "3: 1"])]
#[case::a_move_a_cell_and_answers("moves,,,,,lines\nO00,O02,O04,O06,O08,2\nG,,,1", &["2: 2 -> 2", "3: 1 -> 1"])]
#[case::an_answer_pushed_right("moves,lines,,,\nG,1,", &["2: 1 -> 1"])]
#[case::totals("name,moves,lines\nSum,G,1\nTotal,\nColumn total:,,1\nAverage,3,1", &["2: 1 -> 1"])]
#[case::totals_without_header("Ann,\"G\"\nTOTAL,", &["1: 1"])]
#[case::a_footer("name,moves\nAnn,G\nExported in May", &["2: 1", "3: RowSkipped"])]
#[case::decimals("moves;lines\nG;1.0\nG;1,00\nG;\n", &["2: 1 -> 1", "3: 1 -> 1", "4: 1"])]
#[case::decimals_without_header("\"G\",1.0\n", &["1: 1 -> 1"])]
#[case::lines_in_cells("\"a\nb\",moves\n\n\"c\n\nd\",\"I00 # x\nI04,O08\"\n2,G", &["4: 1", "8: 1"])]
#[case::a_list_in_json("id,moves\n1,\"[\"\"O00\"\", \"\"I07\"\"]\"", &[r#"2:16: I07 in 1,"[""O00"", ""I07""]""#])]
#[case::a_bad_move("id\tmoves\né\tO00,X00", &["2:7: X00 in é O00,X00"])]
#[case::a_bad_later_line("id,moves\n1,\"O00,\nX00\"\n", &["3:1: X00 in X00\""])]
#[case::a_fraction("lines,moves\n1.5,O00", &["2:1: 1.5 in 1.5,O00"])]
#[case::perhaps_a_thousand("moves,lines\nO00,1.000", &["2:5: 1.000 in O00,1.000"])]
#[case::semicolons_in_a_cell("7,\"I00;I04;O08\"\n", &["1: 1"])]
#[case::open_quotes("id,moves\n1,G\n\n\"2,G\n3,G", &["2: 1", "line 4: a cell opens quotes here, and the table ends inside them"])]
#[case::objects("{\"lines\":1.0,\"moves\":\"G\"}\n\n{\"moves\":[\"O00\"]}", &["1: 1 -> 1", "3: 0"])]
#[case::escapes(r#"{"moves":"I00\u002cI04\nO08","lines":1}"#, &["1: 1 -> 1"])]
#[case::a_bad_object("{\"moves\": \"I07\"}", &[r#"1:12: I07 in {"moves": "I07"}"#])]
fn rows_are_read_as_written(#[case] text: &str, #[case] expected: &[&str]) {
    for line_end in ["\n", "\r\n", "\r"] {
        for bytes_a_read in [1, 7, 4096] {
            assert_eq!(told(&text.replace('\n', line_end), bytes_a_read), expected, "{line_end:?}");
        }
    }
}

#[test]
fn a_fault_far_down_quotes_its_own_row() {
    let text = format!("id,moves\r\n{}last,I07\r\n", "\"a\r\nb\",\"G\"\r\n".repeat(10_000));
    assert!(told(&text, usize::MAX).contains(&"20002:6: I07 in last,I07".to_owned()));
}

#[test]
fn a_first_row_may_be_longer_than_what_is_looked_at() {
    assert_eq!(told(&format!("7,\"{}\"", "G,I00,I04,".repeat(5000)), usize::MAX), ["1: 10000"]);
}
