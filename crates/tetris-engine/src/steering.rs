//! The choice of how pieces may move.

use std::fmt;
use std::sync::{Arc, OnceLock};

use tetris_geometry::{KickTable, Movement, Piece};

use crate::frames::side_by_side::Generator;

/// How pieces may move: a built-in [`Movement`], or shifts, soft drops and any [`KickTable`].
///
/// It is cheap to clone.
///
/// ```
/// use tetris_engine::Steering;
/// use tetris_engine::geometry::{KickTable, Movement};
///
/// assert_eq!(Steering::from(Movement::Tetrio), Steering::TETRIO);
/// assert_eq!(Steering::from(KickTable::TETRIO), Steering::TETRIO);
/// assert_eq!(Steering::HARD.kicks(), None);
/// ```
#[derive(Clone)]
pub struct Steering(Table);

#[derive(Clone)]
enum Table {
    BuiltIn(Movement),
    Own(Arc<(KickTable, Generators)>),
}

/// One for each piece, made on first need.
type Generators = [OnceLock<Box<Generator>>; 7];

impl Steering {
    /// Hard drops only.
    pub const HARD: Self = Self::built_in(Movement::Hard);
    /// [`Movement::Srs`], which [`Board::play`](crate::Board::play) uses.
    pub const SRS: Self = Self::built_in(Movement::Srs);
    /// [`Movement::Jstris`].
    pub const JSTRIS: Self = Self::built_in(Movement::Jstris);
    /// [`Movement::Tetrio`].
    pub const TETRIO: Self = Self::built_in(Movement::Tetrio);

    const fn built_in(movement: Movement) -> Self {
        Self(Table::BuiltIn(movement))
    }

    /// The kick table, or `None` if pieces are only dropped.
    #[inline]
    pub fn kicks(&self) -> Option<&KickTable> {
        match &self.0 {
            Table::BuiltIn(movement) => movement.kicks(),
            Table::Own(own) => Some(&own.0),
        }
    }

    /// The piece's move generator that runs on vectors.
    #[inline]
    pub(crate) fn generator(&self, piece: Piece) -> &Generator {
        static BUILT_IN: [Generators; Movement::ALL.len()] =
            [const { [const { OnceLock::new() }; 7] }; _];
        let by_piece = match &self.0 {
            Table::BuiltIn(movement) => &BUILT_IN[*movement as usize],
            Table::Own(own) => &own.1,
        };
        by_piece[piece.index()].get_or_init(|| Box::new(Generator::new(piece, self.kicks())))
    }
}

impl From<Movement> for Steering {
    fn from(movement: Movement) -> Self {
        Self::built_in(movement)
    }
}

impl From<KickTable> for Steering {
    fn from(kicks: KickTable) -> Self {
        Self(Table::Own(Arc::new((kicks, Generators::default()))))
    }
}

impl fmt::Debug for Steering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Steering").field(&self.kicks()).finish()
    }
}

impl PartialEq for Steering {
    fn eq(&self, other: &Self) -> bool {
        self.kicks() == other.kicks()
    }
}

impl Eq for Steering {}
