//! Numbers as base-64 digits, least significant first.

use crate::PageProblem;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(crate) fn value_of(symbol: char) -> Option<u8> {
    ALPHABET.iter().position(|&known| char::from(known) == symbol).map(|value| value as u8)
}

pub(crate) fn symbol_of(value: usize) -> u8 {
    ALPHABET[value]
}

pub(crate) fn take(values: &mut &[u8], count: usize) -> Result<usize, PageProblem> {
    let digits = values.split_off(..count).ok_or(PageProblem::Truncated)?;
    Ok(digits.iter().rev().fold(0, |number, &digit| number * 64 + usize::from(digit)))
}

pub(crate) fn push(text: &mut Vec<u8>, number: usize, count: usize) {
    text.extend((0..count).map(|place| ALPHABET[number >> (6 * place) & 63]));
}
