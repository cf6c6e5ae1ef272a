//! Any bytes as a spreadsheet give games or an error.
#![no_main]

use tetris_replay::{Options, Table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for column in [None, Some("2"), Some("a")] {
        let mut table = Table::default();
        table.is_spreadsheet = true;
        table.column = column.map(|column| column.parse().unwrap());
        table.result_headings = &["lines"];
        if let Ok(replay) = table.replay(bytes, Options::default()) {
            replay.for_each(drop);
        }
    }
});
