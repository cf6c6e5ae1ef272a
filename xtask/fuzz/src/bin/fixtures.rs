//! Both kinds of fixture file. Tables are only read, since a row can ask for any amount of search.
#![no_main]

#[path = "../../../src/verify/games.rs"]
mod games;
#[path = "../../../src/verify/table.rs"]
mod table;

type Checked = (u64, anyhow::Result<()>);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = tetris_replay::read_text(bytes, 1 << 20) else { return };
    for (_, row) in table::rows(&text).filter(|(_, row)| row.has_column("raw")) {
        let _ = row.parse::<u32>("lines").and_then(|lines| row.expect("raw", lines));
        let _ = row.is_yes("hold");
    }
    let _ = games::check(&text, tetris_notation::list::Notation::Standard);
});
