//! Post's correspondence problem as a language of fixed moves on width 10.
//!
//! A pair's first word is stacked on the left and its second on the right, each letter as four flat
//! I pieces that leave one column open. Upright I pieces then clear a letter only if both sides agree.

use tetris_geometry::{Move, Piece, Turns};
use tetris_notation::lines::{lines, words};
use tetris_notation::{Language, Letter};
use thiserror::Error;

/// Why text is no list of word pairs.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairsError {
    /// This pair, counted from 1, is not two words around a colon.
    #[error("pair {0} is not two words around a colon, as in a:baa")]
    NotAPair(usize),
    /// A word has this letter.
    #[error("{0:?} is not a or b, the only letters")]
    Letter(char),
}

/// The language for pairs written as `a:baa,ab:aa`. A solution of the problem gives a word that
/// clears the empty board.
///
/// # Errors
/// If a pair is malformed or there is none.
pub fn language(pairs: &str) -> Result<Language, PairsError> {
    let straight =
        |turns, column| Language::Letter(Letter::Move(Move::new(Piece::I, turns, column)));
    let repeat = |inner, least, most| Language::Repeat { inner: Box::new(inner), least, most };
    let mut tiles = Vec::new();
    let written = lines(pairs).flat_map(|line| line.content().split([',', ';']));
    for pair in written.filter(|pair| words(pair).next().is_some()) {
        let malformed = PairsError::NotAPair(tiles.len() + 1);
        let (first, second) =
            pair.split_once(':').filter(|_| pair.trim() != ":").ok_or(malformed)?;
        if words(first).count() > 1 || words(second).count() > 1 {
            return Err(malformed);
        }
        let sides = [(first, 0), (second, 5)];
        let letters = sides.into_iter().flat_map(|(word, side)| {
            words(word).flat_map(str::chars).map(move |letter| (letter, side))
        });
        let blocks = letters.map(|(letter, side)| match letter.to_ascii_lowercase() {
            'a' => Ok(repeat(straight(Turns::Zero, side), 4, Some(4))),
            'b' => Ok(repeat(straight(Turns::Zero, side + 1), 4, Some(4))),
            _ => Err(PairsError::Letter(letter)),
        });
        tiles.push(Language::Sequence(blocks.collect::<Result<_, _>>()?));
    }
    if tiles.is_empty() {
        return Err(PairsError::NotAPair(1));
    }
    let checks = [[4, 9], [0, 5]]
        .map(|columns| Language::Sequence(columns.map(|at| straight(Turns::One, at)).into()));
    let (words, check) = (Language::Choice(tiles), Language::Choice(checks.into()));
    Ok(Language::Sequence(vec![repeat(words, 1, None), repeat(check, 0, None)]))
}
