//! Lists of pieces, such as `I,O,T*2` or `IITTZSL`.

use std::str::FromStr;

use tetris_geometry::Piece;

use crate::catalogue::{piece, set};
use crate::set_piece::{SetPiece, times};
use crate::{InputError, PieceSet};

/// A set or a piece by its name, and how many of it.
type Entry<'a> = (&'a str, usize);

impl FromStr for PieceSet {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let list = text.replace(" *", "*").replace("* ", "*");
        Self::new(look_up(&entries(&list)?)?)
    }
}

fn entries(list: &str) -> Result<Vec<Entry<'_>>, InputError> {
    let words = list.split(|c: char| c == ',' || c == ';' || c.is_whitespace());
    let words = words.filter(|word| !word.is_empty());
    let words = Vec::from_iter(words.map(|word| word.split_once('*').unwrap_or((word, "1"))));
    if words.len() > PieceSet::MAX_KINDS {
        return Err(InputError::TooManyPieces);
    }
    let has_sizes = has_sizes(&Vec::from_iter(words.iter().map(|&(word, _)| word)));
    let mut entries = Vec::new();
    let mut has_counts = false;
    for &(word, copies) in &words {
        let copies = usize::from(times(copies)?);
        check_is_no_other_name(word, has_sizes)?;
        if is_name(word) {
            entries.push((word, copies));
        } else if let Some((letter, "4")) = split_tetromino(word).filter(|_| has_sizes) {
            entries.push((letter, copies));
        } else {
            let run = run_together(word)?;
            has_counts |= run.iter().any(|&(_, count)| count > 1);
            entries.extend(run.into_iter().map(|(name, count)| (name, count * copies)));
        }
        if entries.len() > PieceSet::MAX_KINDS {
            return Err(InputError::TooManyPieces);
        }
    }
    // Beside `O2`, which is two pieces, `I2` may be meant as two as well, and not as the domino.
    let is_in_doubt =
        |word: &str| word.len() == 2 && sized(word).is_some() && counted(word).is_some();
    match words.iter().find(|(word, _)| has_counts && is_in_doubt(word)) {
        Some((word, _)) => Err(InputError::SizeOrCount((*word).to_owned())),
        None => Ok(entries),
    }
}

/// Whether the list shows that a digit after a letter is a size: by a name such as `F5`, or by
/// having a word twice, as `T4,T4` does.
fn has_sizes(words: &[&str]) -> bool {
    let times = |word: &str| words.iter().filter(|it| it.eq_ignore_ascii_case(word)).count();
    let has_size = |word: &&&str| word.len() == 2 && sized(word).is_some();
    words.iter().filter(has_size).any(|word| is_name(word) || times(word) > 1)
}

/// Refuses what we would read as a count, where others mean one piece of that size.
fn check_is_no_other_name(word: &str, has_sizes: bool) -> Result<(), InputError> {
    let is_sized = |part: &str| sized(part).is_some() || other_name(part).is_some();
    let parts = parts(word);
    let part = parts.iter().find_map(|part| Some((part, other_name(part)?, counted(part)?)));
    match (part, counted(word)) {
        (Some((part, one, (letter, count))), _) if parts.iter().all(|it| is_sized(it)) => {
            let several = format!("{letter}*{count}");
            Err(InputError::OneOrSeveral { word: (*part).to_owned(), one, several })
        }
        (_, Some((_, 6..))) if has_sizes => Err(InputError::SizeOrCount(word.to_owned())),
        _ => Ok(()),
    }
}

/// Our name for a piece that has a tetromino's letter elsewhere. `O5` and `S5` are Conway's.
fn other_name(part: &str) -> Option<String> {
    match &part.to_ascii_uppercase()[..] {
        "O5" => Some("I5".to_owned()),
        "S5" => Some("N5".to_owned()),
        "J5" => Some("L5".to_owned()),
        "I6" | "I7" | "I8" | "I9" => Some(format!("1x{}", &part[1..])),
        _ => None,
    }
}

/// A word, cut before each letter.
fn parts(word: &str) -> Vec<&str> {
    let starts = word.match_indices(char::is_alphabetic).map(|(at, _)| at).filter(|&at| at > 0);
    let cuts = Vec::from_iter([0].into_iter().chain(starts).chain([word.len()]));
    cuts.windows(2).map(|cut| &word[cut[0]..cut[1]]).collect()
}

fn is_name(word: &str) -> bool {
    piece(word).is_some() || set(word).is_some()
}

/// The entries of a word such as `IITT`, `O2T2` or `F5V3`, whose digits are all counts or all sizes.
fn run_together(word: &str) -> Result<Vec<Entry<'_>>, InputError> {
    let shown = || word.chars().take(40).collect();
    let as_counts: Option<Vec<_>> = parts(word).into_iter().map(counted).collect();
    let as_sizes: Option<Vec<_>> = parts(word).into_iter().map(sized).collect();
    match (as_counts, as_sizes) {
        (Some(_), Some(_)) if word.contains(|c: char| c.is_ascii_digit()) => {
            Err(InputError::SizeOrCount(shown()))
        }
        (Some(entries), _) | (None, Some(entries)) => Ok(entries),
        (None, None) => Err(InputError::Name(shown())),
    }
}

/// A tetromino's letter, and the digits after it.
fn split_tetromino(part: &str) -> Option<(&str, &str)> {
    let (letter, digits) = part.split_at_checked(1)?;
    letter.parse().ok().and_then(Piece::from_letter).map(|_| (letter, digits))
}

/// `T2` as two T pieces.
fn counted(part: &str) -> Option<Entry<'_>> {
    match split_tetromino(part)? {
        (letter, "") => Some((letter, 1)),
        (letter, digits) => Some((letter, times(digits).ok()?.into())),
    }
}

/// `T5` as the T of five cells.
fn sized(part: &str) -> Option<Entry<'_>> {
    match split_tetromino(part) {
        Some((letter, "" | "4")) => Some((letter, 1)),
        _ => (part.len() == 2 && is_name(part)).then_some((part, 1)),
    }
}

fn look_up(entries: &[Entry<'_>]) -> Result<Vec<SetPiece>, InputError> {
    let has = |name: &str| entries.iter().any(|(entry, _)| entry.eq_ignore_ascii_case(name));
    // Among the Soma letters B is a screw, and not the branch.
    let is_soma = has("V") || has("A") || has("P");
    if has("S") && !is_soma && (has("B") || has("D")) {
        return Err(InputError::AmbiguousS);
    }
    let mut pieces = Vec::new();
    for &(name, count) in entries {
        let name = if is_soma && name.eq_ignore_ascii_case("B") { "soma-B" } else { name };
        let found = piece(name).map(|piece| vec![piece]).or_else(|| set(name));
        pieces.extend(found.into_iter().flatten().map(|piece| SetPiece { count, ..piece }));
    }
    if pieces.is_empty() { Err(InputError::Name(String::new())) } else { Ok(pieces) }
}
