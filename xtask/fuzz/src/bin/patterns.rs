//! Patterns, queues and expressions about leftovers.
#![no_main]

use tetris_notation::{Keep, Pattern, parse_queues};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Pattern>() {
        Ok(pattern) if pattern.total() > 1000 => {}
        Ok(pattern) => assert_eq!(pattern.queues().count() as u64, pattern.total()),
        Err(error) => drop(error.excerpt(text)),
    }
    if let Err(error) = text.parse::<Keep>() {
        error.excerpt(text);
    }
    if let Err(error) = parse_queues(text) {
        error.excerpt(text);
    }
});
