//! Kick tables: where a turning piece tries to go, in order.

use core::{error::Error, fmt};

use crate::{Piece, Rotation, Turns};

/// One place that a turn tries: how far the bottom left of the piece's bounding box moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Kick {
    /// Columns to the right.
    pub right: i8,
    /// Rows up.
    pub up: i8,
    /// Whether a T-spin that comes by this kick is always full.
    pub makes_full_spin: bool,
}

impl Kick {
    /// The most columns or rows that a kick may move a bounding box.
    pub const MAX_OFFSET: u8 = 6;

    /// The kick that moves the bounding box so far.
    pub const fn new(right: i8, up: i8) -> Self {
        Self { right, up, makes_full_spin: false }
    }

    /// Converts a kick whose offsets say how far the piece's [centre](Piece::centre) moves, as in
    /// solution-finder's files.
    pub const fn about_centre(self, piece: Piece, from: Turns, rotation: Rotation) -> Self {
        let before = piece.centre(from);
        let after = piece.centre(rotation.apply(from));
        Self {
            right: self.right.saturating_add(before.column as i8 - after.column as i8),
            up: self.up.saturating_add(before.row as i8 - after.row as i8),
            ..self
        }
    }
}

/// The kicks of one turn. The slots past `len` hold zeros, so equal lists compare equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Entry {
    len: u8,
    kicks: [Kick; KickTable::MAX_KICKS],
}

/// For each piece, orientation and rotation, the kicks to try. The first that fits is taken.
///
/// [`Movement::kicks`](crate::Movement::kicks) gives the built-in tables.
///
/// ```
/// use tetris_geometry::{Kick, KickTable, Piece, Rotation, Turns};
///
/// // SRS, with one half turn for a flat I.
/// let mut table = KickTable::SRS;
/// assert!(table.kicks(Piece::I, Turns::Two, Rotation::Half).is_empty());
/// table.set(Piece::I, Turns::Two, Rotation::Half, &[Kick::new(0, -1)])?;
/// assert_eq!(table.kicks(Piece::I, Turns::Two, Rotation::Half).len(), 1);
/// # Ok::<(), tetris_geometry::KickError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KickTable {
    entries: [[[Entry; Rotation::ALL.len()]; Turns::ALL.len()]; Piece::ALL.len()],
    deepest_drop: u8,
}

impl KickTable {
    /// The most kicks of one turn.
    pub const MAX_KICKS: usize = 16;

    /// The table in which no piece can turn.
    pub const EMPTY: Self = {
        let entry = Entry { len: 0, kicks: [Kick::new(0, 0); Self::MAX_KICKS] };
        Self { entries: [[[entry; 3]; 4]; 7], deepest_drop: 0 }
    };

    /// The kicks to try when `piece` turns out of `from`. With none, it cannot turn that way.
    #[inline]
    pub const fn kicks(&self, piece: Piece, from: Turns, rotation: Rotation) -> &[Kick] {
        let entry = &self.entries[piece.index()][from.index()][rotation as usize];
        entry.kicks.split_at(entry.len as usize).0
    }

    /// How many rows above the place where a turn ends its start and its failed tries can lie.
    #[inline]
    pub const fn deepest_drop(&self) -> u32 {
        self.deepest_drop as u32
    }

    /// Replaces the kicks of one turn.
    ///
    /// # Errors
    /// If there are too many, or one goes too far. The table is then unchanged.
    pub const fn set(
        &mut self,
        piece: Piece,
        from: Turns,
        rotation: Rotation,
        kicks: &[Kick],
    ) -> Result<(), KickError> {
        if kicks.len() > Self::MAX_KICKS {
            return Err(KickError::TooMany);
        }
        let mut entry = Entry { len: kicks.len() as u8, ..Self::EMPTY.entries[0][0][0] };
        let mut index = 0;
        while index < kicks.len() {
            let Kick { right, up, .. } = kicks[index];
            if right.unsigned_abs() > Kick::MAX_OFFSET || up.unsigned_abs() > Kick::MAX_OFFSET {
                return Err(KickError::TooFar);
            }
            entry.kicks[index] = kicks[index];
            index += 1;
        }
        self.entries[piece.index()][from.index()][rotation as usize] = entry;
        self.deepest_drop = self.find_deepest_drop();
        Ok(())
    }

    const fn find_deepest_drop(&self) -> u8 {
        let mut entries = self.entries.as_flattened().as_flattened();
        let mut deepest = 0;
        while let [entry, later @ ..] = entries {
            let mut highest_so_far = 0;
            let mut index = 0;
            while index < entry.len as usize {
                let up = entry.kicks[index].up;
                if up > highest_so_far {
                    highest_so_far = up;
                } else if highest_so_far - up > deepest {
                    deepest = highest_so_far - up;
                }
                index += 1;
            }
            entries = later;
        }
        deepest as u8
    }
}

impl fmt::Debug for KickTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for piece in Piece::ALL {
            for from in Turns::ALL {
                for rotation in Rotation::ALL {
                    let key = format_args!("{piece}{from} {rotation:?}");
                    map.entry(&key, &self.kicks(piece, from, rotation));
                }
            }
        }
        map.finish()
    }
}

/// Why a list of kicks does not fit in a [`KickTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KickError {
    /// There are more than [`KickTable::MAX_KICKS`].
    TooMany,
    /// One passes [`Kick::MAX_OFFSET`].
    TooFar,
}

impl fmt::Display for KickError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooMany => write!(f, "the limit for a turn is {} kicks", KickTable::MAX_KICKS),
            Self::TooFar => {
                write!(f, "a kick may move a piece's box by at most {} cells", Kick::MAX_OFFSET)
            }
        }
    }
}

impl Error for KickError {}
