//! The numbers by which a learner names its moves.

use tetris_engine::Steering;
use tetris_geometry::{Move, Piece, Turns};

use crate::Field;

/// The moves that a game offers, each with a number.
///
/// A hard drop is its turns times the width, plus its column. If pieces are steered, those numbers
/// repeat for each row from the floor up, to put the piece on that row. With hold, they all repeat
/// for the piece in hold.
///
/// ```
/// use tetris_player::engine::Steering;
/// use tetris_player::{Actions, Field};
///
/// let actions = Actions::new(&Field::new(10, 20)?, Steering::SRS, true);
/// assert_eq!(actions.number_of("T24".parse()?, false), 24);
/// assert_eq!(actions.number_of("T24@1".parse()?, false), 2 * 40 + 24);
/// assert_eq!(actions.count(), 2 * 21 * 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Actions {
    pub(crate) steering: Steering,
    pub(crate) has_hold: bool,
    width: usize,
    /// The numbers for one piece.
    for_a_piece: usize,
    /// For each piece, a bit for each drop within the walls.
    all_drops: [u64; 7],
}

impl Actions {
    /// Those of a game on a field of this size.
    pub fn new(field: &Field, steering: Steering, has_hold: bool) -> Self {
        let width = field.width().columns();
        let rows = if steering.kicks().is_some() { field.height() as usize } else { 0 };
        let for_a_piece = (1 + rows) * Turns::ALL.len() * width;
        let mut actions = Self { steering, has_hold, width, for_a_piece, all_drops: [0; 7] };
        actions.all_drops = Piece::ALL.map(|it| actions.bits_of(Move::drops(it, field.width())));
        actions
    }

    /// A bit for each drop that stays under the ceiling. A field is at most 16 wide, so they fit.
    #[inline]
    pub(crate) fn drops_on(&self, field: &Field, piece: Piece) -> u64 {
        if field.has_room() {
            self.all_drops[piece.index()]
        } else {
            self.bits_of(field.drops(piece))
        }
    }

    fn bits_of(&self, drops: impl Iterator<Item = Move>) -> u64 {
        drops.fold(0, |bits, mv| bits | 1 << self.number_of(mv, false))
    }

    /// The number of actions, legal or not.
    pub fn count(&self) -> usize {
        self.for_a_piece * (1 + usize::from(self.has_hold))
    }

    /// The number of a move of the current piece, or of the held one.
    #[inline]
    pub fn number_of(&self, mv: Move, is_held: bool) -> usize {
        let layer = mv.row.map_or(0, |row| 1 + row as usize);
        let own =
            (layer * Turns::ALL.len() + mv.turns.index()) * self.width + usize::from(mv.column);
        usize::from(is_held) * self.for_a_piece + own
    }

    /// The move that a number spells, given the current piece and the held one.
    #[inline]
    pub(crate) fn move_of(
        &self,
        number: usize,
        current: Piece,
        held: Option<Piece>,
    ) -> Option<Move> {
        let (piece, own) = match number.checked_sub(self.for_a_piece) {
            None => (current, number),
            Some(own) => (held.filter(|_| own < self.for_a_piece)?, own),
        };
        let column = own % self.width;
        let turns = own / self.width % Turns::ALL.len();
        let layer = own / self.width / Turns::ALL.len();
        let mv = Move::new(piece, Turns::ALL[turns], column as u16);
        // Layer 0 has the hard drops.
        Some(layer.checked_sub(1).map_or(mv, |row| mv.at_row(row as u32)))
    }
}
