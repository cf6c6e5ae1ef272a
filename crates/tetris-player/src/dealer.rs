//! Seeded pieces.

use std::str::FromStr;

use tetris_geometry::Piece;
use tetris_search::Dice;
use thiserror::Error;

/// How pieces are drawn. `FromStr` reads `uniform` or `bag`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Randomizer {
    /// Each on its own, with all seven equally likely.
    #[default]
    Uniform,
    /// From bags that hold each piece once.
    Bag,
}

/// A name that is neither `uniform` nor `bag`.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the randomizer is uniform or bag")]
pub struct UnknownRandomizer;

impl FromStr for Randomizer {
    type Err = UnknownRandomizer;

    fn from_str(name: &str) -> Result<Self, UnknownRandomizer> {
        match name {
            "uniform" => Ok(Self::Uniform),
            "bag" => Ok(Self::Bag),
            _ => Err(UnknownRandomizer),
        }
    }
}

/// The pieces of one game. They are the same in every release.
///
/// ```
/// use tetris_player::{Dealer, Randomizer, geometry::Piece};
///
/// let mut dealer = Dealer::new(Randomizer::Bag, 1, 0);
/// let mut first_bag = [(); 7].map(|()| dealer.deal());
/// first_bag.sort();
/// assert_eq!(first_bag, Piece::ALL);
/// ```
#[derive(Clone, Debug)]
pub struct Dealer {
    randomizer: Randomizer,
    dice: Dice,
    bag: Vec<Piece>,
}

impl Dealer {
    /// The dealer of one of a seed's games, which are numbered from 0.
    pub fn new(randomizer: Randomizer, seed: u64, game: u64) -> Self {
        Self { randomizer, dice: Dice::in_series(seed, game), bag: Piece::ALL.to_vec() }
    }

    /// The next piece.
    pub fn deal(&mut self) -> Piece {
        if self.randomizer == Randomizer::Uniform {
            return self.dice.pick(&Piece::ALL);
        }
        let piece = self.dice.draw(&mut self.bag);
        if self.bag.is_empty() {
            self.bag.extend(Piece::ALL);
        }
        piece
    }

    /// Deals by another seed from now on, starting with what is left of the bag.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
    }

    /// The pieces that the next one may be.
    pub fn bag(&self) -> &[Piece] {
        &self.bag
    }
}
