//! Pieces without their order.

use tetris_geometry::Piece;

/// How many there are of each piece, in a byte each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Multiset(u64);

impl Multiset {
    /// There must be fewer than 256 of each.
    pub(crate) fn of(pieces: &[Piece]) -> Self {
        pieces.iter().fold(Self::default(), |all, &piece| all.with(piece))
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn count(self, piece: Piece) -> usize {
        self.0.to_le_bytes()[piece.index()].into()
    }

    /// By [`Piece::index`].
    pub(crate) fn counts(self) -> [u8; 7] {
        std::array::from_fn(|index| self.0.to_le_bytes()[index])
    }

    pub(crate) fn len(self) -> usize {
        Piece::ALL.into_iter().map(|piece| self.count(piece)).sum()
    }

    /// The pieces of which there is at least one.
    pub(crate) fn kinds(self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(move |&piece| self.count(piece) > 0)
    }

    /// The multisets of `to_play` of these pieces, which are as many or one more. If `saves` has
    /// any piece, one of them must stay in hold.
    pub(crate) fn playable(self, to_play: usize, saves: &[Piece]) -> Vec<Self> {
        if self.len() == to_play {
            return Vec::from_iter(saves.is_empty().then_some(self));
        }
        let kept = self.kinds().filter(|piece| saves.is_empty() || saves.contains(piece));
        kept.filter_map(|piece| self.without(piece)).collect()
    }

    /// What is left once `others` are taken out. They must all be there.
    pub(crate) fn less(self, others: Self) -> Self {
        Self(self.0 - others.0)
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn with(self, piece: Piece) -> Self {
        Self(self.0 + (1 << (8 * piece.index())))
    }

    /// `None` if there is no such piece.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn without(self, piece: Piece) -> Option<Self> {
        (self.count(piece) > 0).then(|| Self(self.0 - (1 << (8 * piece.index()))))
    }
}
