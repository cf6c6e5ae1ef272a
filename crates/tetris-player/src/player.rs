//! The player who takes the move with the largest weighted sum of features.

use tetris_geometry::{Move, Piece};
use thiserror::Error;

use crate::outlook::{Judge, Outlook};
use crate::{Features, Field};

/// With larger weights than this, a sum could overflow.
const MAX_WEIGHT: f64 = 1e300;

/// A weight for each of the [`Features`].
///
/// ```
/// use tetris_player::{Field, Player, geometry::Piece};
///
/// let best = Player::DELLACHERIE.choose(&Field::new(10, 20)?, Piece::I);
/// assert_eq!(best, Some("I00".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    weights: [f64; 8],
}

/// Some weight is no number, or is beyond ±10^300.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("each weight must be a finite number, of at most 1e300")]
pub struct WeightsError;

impl Player {
    /// The weights that Pierre Dellacherie chose.
    pub const DELLACHERIE: Self = Self { weights: [-1.0, 1.0, -1.0, -1.0, -4.0, -1.0, 0.0, 0.0] };
    /// Those of Thiery and Scherrer's *Building Controllers for Tetris*.
    pub const BCTS: Self =
        Self { weights: [-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04] };

    /// The player with these weights, in the order of [`Features::NAMES`].
    ///
    /// # Errors
    /// If a weight is no number, or is so large that a sum could overflow.
    pub fn new(weights: [f64; 8]) -> Result<Self, WeightsError> {
        let are_numbers = weights.iter().all(|weight| weight.abs() <= MAX_WEIGHT);
        are_numbers.then_some(Self { weights }).ok_or(WeightsError)
    }

    /// The weights.
    pub const fn weights(&self) -> [f64; 8] {
        self.weights
    }

    /// The weighted sum.
    #[inline(always)]
    pub fn worth(&self, features: Features) -> f64 {
        features.to_array().iter().zip(self.weights).map(|(feature, weight)| feature * weight).sum()
    }

    /// The best drop, unless each would pass the ceiling. Ties fall as in mdptetris.
    pub fn choose(&self, field: &Field, piece: Piece) -> Option<Move> {
        tetris_cpu::with_bit_instructions(
            #[inline(always)]
            || {
                let mut best = Best { player: self, mv: None, worth: f64::NEG_INFINITY };
                Outlook::new(field).each_drop(piece, &mut best);
                best.mv
            },
        )
    }
}

/// The best drop so far.
struct Best<'p> {
    player: &'p Player,
    mv: Option<Move>,
    worth: f64,
}

impl Judge for Best<'_> {
    #[inline(always)]
    fn may_care(&self, least: Features) -> bool {
        let [.., for_wells, _, _] = self.player.weights;
        for_wells > 0.0 || self.player.worth(least) > self.worth
    }

    #[inline(always)]
    fn hear(&mut self, mv: Move, features: Features) {
        let worth = self.player.worth(features);
        if worth > self.worth {
            self.mv = Some(mv);
            self.worth = worth;
        }
    }
}
