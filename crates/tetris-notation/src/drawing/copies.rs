//! The number of copies that a piece's name gives, as `x2` or `Bar (3 copies)` does.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::problem::{DrawingProblem, MAX_CELLS};

/// A number is a count if one of these comes right before it.
const BEFORE: [&str; 9] = ["x", "×", "*", "times", "copies", "count", "qty", "quantity", "pieces"];
/// The same for those that come right after it.
const AFTER: [&str; 9] = ["x", "×", "*", "times", "copy", "copies", "pieces", "pcs", "each"];
/// A number before one of these is a size.
const UNITS: [&str; 7] = ["cells", "cubes", "squares", "blocks", "units", "layers", "rows"];
const NUMBERS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// A size such as `2x3`, a letter with `x2` after it, a word, a number, or any other sign.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let token = r"\d+(?:[x×]\d+)+|([a-z]?x)(\d+)\b|[a-z][a-z\d]*|\d+|\S";
    Regex::new(token).expect("it is a valid pattern")
});

/// The count in the name of a piece of so many cells, if it has one.
pub(super) fn in_name(name: &str, cells: usize) -> Result<Option<usize>, DrawingProblem> {
    let is_pentomino = |word: &&str| cells == 5 && matches!(*word, "X" | "X5");
    let words = Vec::from_iter(name.split_whitespace().filter(|word| !is_pentomino(word)));
    let name = words.join(" ").to_lowercase().replace("twice", "2 times");
    let tokens = tokens(&name);
    let mut counts = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let in_digits = token.bytes().all(|it| it.is_ascii_digit());
        let in_words = NUMBERS.iter().position(|word| word == token).map(|index| index + 1);
        let Some(number) = in_words.or(in_digits.then(|| token.parse().unwrap_or(usize::MAX)))
        else {
            continue;
        };
        let around = |offset| {
            at.checked_add_signed(offset).and_then(|at| tokens.get(at)).map_or("", |it| *it)
        };
        let (before, after) = (around(-1), around(1));
        let key = if matches!(before, ":" | "=") { around(-2) } else { before };
        let is_count = BEFORE.contains(&key)
            || AFTER.contains(&after)
            || after == "of" && matches!(around(2), "these" | "them" | "this");
        let stands_apart =
            matches!(before, "(" | "[" | ":" | "=" | ",") && matches!(after, ")" | "]" | "");
        let counts_things = after.len() > 1 && after.ends_with('s') && !UNITS.contains(&after);
        if is_count {
            counts.push(number);
        } else if number != 1 && (stands_apart || counts_things) {
            return Err(DrawingProblem::Copies);
        }
    }
    match counts[..] {
        [] => Ok(None),
        [count @ 1..=MAX_CELLS] => Ok(Some(count)),
        _ => Err(DrawingProblem::Copies),
    }
}

fn tokens(name: &str) -> Vec<&str> {
    let parts = TOKEN.captures_iter(name).flat_map(|token| match token.get(2) {
        Some(number) => vec!["x", number.as_str()],
        None => Vec::from_iter(token.get(0).map(|whole| whole.as_str())),
    });
    parts.collect()
}
