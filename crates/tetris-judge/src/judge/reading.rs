//! The answers in what a program has printed.

use super::Verdict;
use crate::Case;
use crate::process::quoted;

/// The whole numbers in a line. Digits that touch a letter or a decimal point are none.
fn numbers(line: &str) -> impl Iterator<Item = i128> {
    let words = line.split(|c: char| !(c.is_alphanumeric() || matches!(c, '-' | '.')));
    words.filter_map(|word| word.trim_end_matches('.').parse().ok())
}

/// The answer in a line such as `4` or `Lines: 4`.
fn answer_in(line: &str) -> Option<i128> {
    let mut numbers = numbers(line);
    numbers.next().filter(|_| numbers.next().is_none())
}

/// The first of the cases that these lines do not answer rightly. `ending` is how the run went
/// wrong, if it did. That explains more than what was printed last.
pub(super) fn compare(
    cases: &[Case],
    mut lines: Vec<String>,
    ending: Option<Verdict>,
) -> Option<(usize, Verdict)> {
    // A line with no digit is a prompt or a heading, unless there is nothing else.
    let has_digit = |line: &String| line.contains(|c: char| c.is_ascii_digit());
    if lines.iter().any(has_digit) {
        lines.retain(has_digit);
    }
    let is_right = |(case, line): &(&Case, &String)| answer_in(line) == Some(case.answer.into());
    let right = cases.iter().zip(&lines).take_while(is_right).count();
    let index = right.min(cases.len() - 1);
    let verdict = match lines.get(right) {
        _ if ending.is_some() => ending?,
        None if right == cases.len() => return None,
        None => Verdict::Unreadable("nothing".to_owned()),
        Some(_) if lines.len() > cases.len() => {
            Verdict::Unreadable(quoted(&lines[index..].concat().replace('\n', " ")))
        }
        Some(line) => {
            answer_in(line).map_or_else(|| Verdict::Unreadable(quoted(line)), Verdict::Wrong)
        }
    };
    Some((index, verdict))
}

#[test]
fn a_line_must_hold_one_whole_number() {
    for line in
        ["4", "\u{feff} 4\r\n", "Lines: 4", "lines=4", "4 lines.", "It is 4.", "Q0,I2 -> 4", "[4]"]
    {
        assert_eq!(answer_in(line), Some(4), "{line}");
    }
    for line in ["4 4", "4.5", "4,000", "Case 1: 4", "T24", "4e2", "four"] {
        assert_eq!(answer_in(line), None, "{line}");
    }
    assert_eq!(answer_in("Lines: -4"), Some(-4));
}
