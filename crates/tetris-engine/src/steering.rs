//! The choice of how pieces may move.

use std::sync::Arc;

use tetris_geometry::{KickTable, Movement};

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
#[derive(Clone, Debug)]
pub struct Steering(Table);

#[derive(Clone, Debug)]
enum Table {
    BuiltIn(Option<&'static KickTable>),
    Own(Arc<KickTable>),
}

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
        Self(Table::BuiltIn(movement.kicks()))
    }

    /// The kick table, or `None` if pieces are only dropped.
    #[inline]
    pub fn kicks(&self) -> Option<&KickTable> {
        match &self.0 {
            Table::BuiltIn(kicks) => *kicks,
            Table::Own(kicks) => Some(kicks),
        }
    }
}

impl From<Movement> for Steering {
    fn from(movement: Movement) -> Self {
        Self::built_in(movement)
    }
}

impl From<KickTable> for Steering {
    fn from(kicks: KickTable) -> Self {
        Self(Table::Own(Arc::new(kicks)))
    }
}

impl PartialEq for Steering {
    fn eq(&self, other: &Self) -> bool {
        self.kicks() == other.kicks()
    }
}

impl Eq for Steering {}
