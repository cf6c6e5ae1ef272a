//! Patterns, queues and expressions about leftovers.
#![no_main]

use tetris_notation::{Keep, parse_pattern, parse_patterns, parse_queues};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match parse_pattern(text) {
        Ok(pattern) if pattern.total() > 1000 => {}
        Ok(pattern) => assert_eq!(pattern.pieces().len(), pattern.total() * pattern.queue_len()),
        Err(error) => drop(error.excerpt(text)),
    }
    if let Err(error) = parse_patterns(text) {
        error.excerpt(text);
    }
    if let Err(error) = text.parse::<Keep>() {
        error.excerpt(text);
    }
    if let Err(error) = parse_queues(text) {
        error.excerpt(text);
    }
});
