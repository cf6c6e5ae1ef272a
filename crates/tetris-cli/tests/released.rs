//! What users stored with a released version still opens.
//!
//! The files in `format-1/` were written by the release at commit `841cd4e`, or typed as its docs
//! describe. Its `transcript.txt` holds what that release printed when it read them.

use std::path::Path;

mod common;

const TRANSCRIPT: &str = include_str!("format-1/transcript.txt");

#[test]
fn files_of_format_version_1_mean_what_they_meant() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    std::env::set_current_dir(folder).unwrap();
    let examples = Vec::from_iter(TRANSCRIPT.split("$ tetris ").skip(1));
    assert!(!examples.is_empty());
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap();
        let (status, printed, notes) = common::tetris(&Vec::from_iter(line.split(' ')), "");
        assert_eq!(format!("{printed}exit {status}\n"), shown, "{line}: {notes}");
    }
}
