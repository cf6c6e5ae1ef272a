//! The ways in which a falling piece can turn, and what a turn can earn.

use core::fmt;

use crate::Turns;

/// The direction of a quarter turn. [`Rotation`] has the half turn too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Spin {
    /// To the right.
    Clockwise,
    /// To the left.
    Anticlockwise,
}

impl Spin {
    /// Both directions.
    pub const ALL: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];

    /// The orientation after this turn.
    pub const fn apply(self, turns: Turns) -> Turns {
        self.rotation().apply(turns)
    }

    /// The other direction.
    pub const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
        }
    }

    pub(crate) const fn rotation(self) -> Rotation {
        match self {
            Self::Clockwise => Rotation::Clockwise,
            Self::Anticlockwise => Rotation::Anticlockwise,
        }
    }
}

/// What one press of a turn key does.
///
/// ```
/// use tetris_geometry::{Rotation, Turns};
///
/// assert_eq!(Rotation::Half.apply(Turns::Three), Turns::One);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Rotation {
    /// A quarter turn to the right.
    Clockwise,
    /// A quarter turn to the left.
    Anticlockwise,
    /// A half turn.
    Half,
}

impl Rotation {
    /// Every rotation.
    pub const ALL: [Self; 3] = [Self::Clockwise, Self::Anticlockwise, Self::Half];

    /// The orientation after this rotation.
    #[inline]
    pub const fn apply(self, turns: Turns) -> Turns {
        let quarters = match self {
            Self::Clockwise => 1,
            Self::Half => 2,
            Self::Anticlockwise => 3,
        };
        Turns::ALL[(turns.index() + quarters) % 4]
    }

    /// The rotation that undoes this one.
    pub const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            Self::Half => Self::Half,
        }
    }
}

impl From<Spin> for Rotation {
    fn from(spin: Spin) -> Self {
        spin.rotation()
    }
}

/// Whether a piece arrived as a T-spin, from the least to the best.
///
/// In a T-spin the last action is a turn, and three of the four cells diagonal to the T's centre
/// are filled. Walls and floor count as filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum TSpin {
    /// It did not.
    #[default]
    None,
    /// A T-spin that is not full.
    Mini,
    /// Both cells beside the stem are filled, or the kick was one that makes a full spin.
    Full,
}

impl TSpin {
    /// The word that stands for it in text and JSON.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Mini => "mini",
            Self::Full => "full",
        }
    }
}

impl fmt::Display for TSpin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
