//! Post's correspondence problem as a language of fixed moves on width 10.
//!
//! A pair's first word is stacked on the left and its second on the right, each letter as four flat
//! I pieces that leave one column open. Upright I pieces then clear a letter only if both sides agree.
//!
//! ```text
//! IIII.IIII.     the first symbol on both sides: I14 and I19 clear it
//! .IIII.IIII     the second: I10 and I15
//! ```

use std::collections::BTreeSet;
use std::str::FromStr;

use rustc_hash::FxHashMap;
use tetris_geometry::{Cell, Move, Piece, Turns};
use tetris_notation::lines::{lines, words};
use tetris_notation::{Language, Letter};
use tetris_search::Budget;
use thiserror::Error;

use crate::GaveUp;

/// The column at which each side starts.
const SIDES: [u16; 2] = [0, 5];
/// The flat pieces of one letter, which are as high as one upright piece.
const PIECES_A_LETTER: u32 = 4;

/// Why text is no list of word pairs.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairsError {
    /// This pair, counted from 1, is not two words around a colon.
    #[error("pair {0} is not two words around a colon, as in a:baa")]
    NotAPair(usize),
    /// A word has this letter, beside two others.
    #[error("{0:?} is a third symbol; the words may use any two")]
    Letter(char),
}

/// The language for pairs written as `a:baa,ab:aa`. A solution of the problem gives a word that
/// clears the empty board.
///
/// # Errors
/// If a pair is malformed or there is none.
pub fn language(pairs: &str) -> Result<Language, PairsError> {
    Ok(pairs.parse::<Pairs>()?.language())
}

/// Pairs of words in any two symbols. `FromStr` reads `1:101,10:00,011:11`.
///
/// ```
/// use tetris_theory::{Budget, pcp::Pairs};
///
/// let pairs: Pairs = "1:101,10:00,011:11".parse()?;
/// let sequence = pairs.solve(&Budget::new())?.unwrap();
/// assert_eq!(sequence, [0, 2, 1, 2]);
/// assert_eq!(pairs.spell(&sequence), "101110011");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairs {
    pairs: Vec<[Vec<char>; 2]>,
    /// The symbol whose pieces lie at the left of their side.
    first_symbol: char,
}

impl FromStr for Pairs {
    type Err = PairsError;

    fn from_str(text: &str) -> Result<Self, PairsError> {
        let mut pairs = Vec::new();
        let written = lines(text).flat_map(|line| line.content().split([',', ';']));
        for pair in written.filter(|pair| words(pair).next().is_some()) {
            pairs.push(read_pair(pair).ok_or(PairsError::NotAPair(pairs.len() + 1))?);
        }
        // Among a and b, case means nothing.
        let is_a_and_b = pairs.iter().flatten().flatten().all(|symbol| "abAB".contains(*symbol));
        let mut symbols = BTreeSet::from_iter(is_a_and_b.then_some('a'));
        for symbol in pairs.iter_mut().flatten().flatten() {
            if is_a_and_b {
                symbol.make_ascii_lowercase();
            }
            if symbols.insert(*symbol) && symbols.len() > 2 {
                return Err(PairsError::Letter(*symbol));
            }
        }
        match symbols.first() {
            Some(&first_symbol) if !pairs.is_empty() => Ok(Self { pairs, first_symbol }),
            _ => Err(PairsError::NotAPair(1)),
        }
    }
}

fn read_pair(text: &str) -> Option<[Vec<char>; 2]> {
    let word = |text: &str| match Vec::from_iter(words(text))[..] {
        [] => Some(Vec::new()),
        [word] if !word.contains(|c: char| c == ':' || c.is_control()) => {
            Some(word.chars().collect())
        }
        _ => None,
    };
    let (first, second) = text.split_once(':')?;
    Some([word(first)?, word(second)?]).filter(|pair| pair.iter().any(|word| !word.is_empty()))
}

/// Where one letter of a word is stacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// A cell in the middle of its pieces.
    pub middle: Cell,
    /// The letter.
    pub symbol: char,
    /// The pair that it comes from, counted from 0.
    pub pair: usize,
}

/// What one side has spelt beyond the other. Nothing else matters for how a sequence can go on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Lead {
    side: usize,
    letters: Vec<char>,
}

/// A sequence of pairs: its last, and the place in the search of the sequence before that.
struct Sequence {
    lead: Lead,
    pair: usize,
    earlier: usize,
}

impl Pairs {
    /// Any sequence of the pairs, and then any upright pieces that check a letter.
    pub fn language(&self) -> Language {
        let letter = |mv| Language::Letter(Letter::Move(mv));
        let repeat = |inner, least, most| Language::Repeat { inner: Box::new(inner), least, most };
        let stack = |mv| repeat(letter(mv), PIECES_A_LETTER, Some(PIECES_A_LETTER));
        let tile = |pair| Language::Sequence(self.flat_pieces(pair).map(stack).collect());
        let check = |is_first| Language::Sequence(checking_pieces(is_first).map(letter).into());
        let tiles = Language::Choice((0..self.pairs.len()).map(tile).collect());
        let checks = Language::Choice(vec![check(true), check(false)]);
        Language::Sequence(vec![repeat(tiles, 1, None), repeat(checks, 0, None)])
    }

    /// For each letter of a pair, the move that is stacked for it.
    fn flat_pieces(&self, pair: usize) -> impl Iterator<Item = Move> {
        let sides = self.pairs.get(pair).into_iter().flatten().zip(SIDES);
        sides.flat_map(move |(word, side)| {
            let column = move |&symbol: &char| side + u16::from(symbol != self.first_symbol);
            word.iter().map(move |symbol| Move::new(Piece::I, Turns::Zero, column(symbol)))
        })
    }

    /// What the first words of these pairs spell. Pairs count from 0.
    pub fn spell(&self, sequence: &[usize]) -> String {
        sequence
            .iter()
            .filter_map(|&pair| self.pairs.get(pair))
            .flat_map(|[word, _]| word)
            .collect()
    }

    /// Where each letter of a sequence of pairs lies, before any row clears.
    pub fn places(&self, sequence: &[usize]) -> Vec<Place> {
        let mut heights = [0; 2];
        let mut places = Vec::new();
        for &pair in sequence {
            for (side, word) in self.pairs.get(pair).into_iter().flatten().enumerate() {
                for &symbol in word {
                    let middle = Cell::new(SIDES[side] + 2, heights[side] + PIECES_A_LETTER / 2);
                    places.push(Place { middle, symbol, pair });
                    heights[side] += PIECES_A_LETTER;
                }
            }
        }
        places
    }

    /// The word of the language for a sequence of pairs. It clears if the sequence is a solution.
    pub fn moves(&self, sequence: &[usize]) -> Vec<Move> {
        let flat = sequence.iter().flat_map(|&pair| self.flat_pieces(pair));
        let mut moves = Vec::from_iter(flat.flat_map(|mv| [mv; PIECES_A_LETTER as usize]));
        // The last letter lies on top, so it is checked first.
        for symbol in self.spell(sequence).chars().rev() {
            moves.extend(checking_pieces(symbol == self.first_symbol));
        }
        moves
    }

    /// A shortest sequence of pairs whose two sides spell the same, or `None` if there is none.
    ///
    /// # Errors
    /// If the budget stops the search. The problem is undecidable, so that may be the only end.
    pub fn solve(&self, budget: &Budget<'_>) -> Result<Option<Vec<usize>>, GaveUp> {
        let always_longer =
            |side: usize| self.pairs.iter().all(|pair| pair[side].len() > pair[1 - side].len());
        if always_longer(0) || always_longer(1) {
            return Ok(None);
        }
        let mut meter = budget.meter();
        meter.check()?;
        let mut seen = FxHashMap::default();
        let mut sequences = vec![Sequence { lead: Lead::default(), pair: 0, earlier: 0 }];
        let mut earlier = 0;
        while earlier < sequences.len() {
            for (pair, words) in self.pairs.iter().enumerate() {
                let bytes = size_of_val(&sequences[earlier].lead.letters[..]);
                meter.step(bytes + size_of_val(&words[0][..]) + size_of_val(&words[1][..]))?;
                let Some(lead) = sequences[earlier].lead.after(words) else { continue };
                if lead.letters.is_empty() {
                    return Ok(Some(sequence_to(&Sequence { lead, pair, earlier }, &sequences)));
                }
                meter.make_room(&mut seen)?;
                if seen.insert(lead.clone(), ()).is_none() {
                    // It is kept twice, each time with the allocator's header.
                    meter.take(2 * (size_of_val(&lead.letters[..]) + 16))?;
                    meter.push(&mut sequences, Sequence { lead, pair, earlier })?;
                }
            }
            earlier += 1;
        }
        Ok(None)
    }
}

impl Lead {
    /// The lead after one more pair, unless the two sides then disagree.
    fn after(&self, pair: &[Vec<char>; 2]) -> Option<Self> {
        let ahead = [&self.letters[..], &pair[self.side]].concat();
        let behind = &pair[1 - self.side];
        match ahead.strip_prefix(&behind[..]) {
            Some(rest) => Some(Self { side: self.side, letters: rest.to_vec() }),
            None => Some(Self {
                side: 1 - self.side,
                letters: behind.strip_prefix(&ahead[..])?.to_vec(),
            }),
        }
    }
}

/// `sequences` starts with the empty sequence, which has no pair.
fn sequence_to(last: &Sequence, sequences: &[Sequence]) -> Vec<usize> {
    let before =
        |sequence: &&Sequence| (sequence.earlier > 0).then(|| &sequences[sequence.earlier]);
    let mut pairs =
        Vec::from_iter(std::iter::successors(Some(last), before).map(|sequence| sequence.pair));
    pairs.reverse();
    pairs
}

/// The upright pieces for the columns that a letter leaves open on the two sides.
fn checking_pieces(is_first_symbol: bool) -> [Move; 2] {
    SIDES.map(|side| Move::new(Piece::I, Turns::One, if is_first_symbol { side + 4 } else { side }))
}
