//! What users stored with a released version still opens.
//!
//! The files in `format-1/` were written by the release at commit `841cd4e`, or typed as its docs
//! describe. Its `transcript.txt` holds what that release printed when it read them. A command
//! has the flags that the changelog gives for the old defaults.

use std::path::Path;

use crate::common::command;

const TRANSCRIPT: &str = include_str!("format-1/transcript.txt");

#[test]
fn files_of_format_version_1_mean_what_they_meant() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let examples = Vec::from_iter(TRANSCRIPT.split("$ tetris ").skip(1));
    assert!(!examples.is_empty());
    for example in examples {
        let (line, shown) = example.split_once('\n').unwrap();
        let output =
            command(&Vec::from_iter(line.split(' '))).current_dir(&folder).output().unwrap();
        let status = output.status.code().unwrap();
        let [printed, notes] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        assert_eq!(format!("{printed}exit {status}\n"), shown, "{line}: {notes}");
    }
}
