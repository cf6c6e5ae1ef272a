//! Any lines from a bot are played or refused, and the moves that are played replay.
#![no_main]
// The referee keeps these modules private, so they are compiled in here. Only a part is used.
#![allow(dead_code)]

#[path = "../../../../crates/tetris-judge/src/referee/attack.rs"]
mod attack;
#[path = "../../../../crates/tetris-judge/src/referee/protocol.rs"]
mod protocol;
#[path = "../../../../crates/tetris-judge/src/referee/table.rs"]
mod table;

use serde::Deserialize;
use tetris_engine::{Board, ScoreTable, Steering};
use tetris_player::Randomizer;

use crate::protocol::{BotMove, FromBot};
use crate::table::{Rules, Table};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rules = Rules {
        height: 40,
        steering: Steering::SRS,
        previews: 5,
        hold: true,
        randomizer: Randomizer::Bag,
        scoring: ScoreTable::Jstris,
        corrects_spins: false,
    };
    let mut table = Table::new(rules, Board::default(), 0);
    let mut replayed = Board::default();
    for line in text.lines() {
        let Ok(FromBot::Suggestion { moves }) = serde_json::from_str(line) else { continue };
        for mv in moves.iter().flat_map(BotMove::deserialize) {
            if let Ok(turn) = table.play(mv) {
                replayed.play(turn.landing.mv()).unwrap();
                table.deal();
            }
            assert_eq!(table.board, replayed);
        }
    }
});
