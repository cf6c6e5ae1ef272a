//! The game of a player who sees only the next few pieces: its turns, and when it is won.

use std::ops::Range;

use tetris_geometry::Piece;

use super::views::{View, ViewId, Views};
use crate::atlas::Link;
use crate::hand::Hand;
use crate::multiset::Multiset;
use crate::sorted::Sorted;
use crate::{Keeps, Rules};

/// What the searches of all threads share.
pub(crate) struct Game<'a> {
    pub(crate) queues: &'a Sorted,
    pub(crate) views: &'a Views,
    pub(crate) see: usize,
    pub(crate) rules: &'a Rules,
    pub(crate) saves: &'a [Piece],
    pub(crate) keeps: Option<Keeps<'a>>,
    /// The most moves to try in a turn while some piece is unseen.
    pub(crate) breadth: usize,
}

/// A turn: the board, the pieces to choose from, and what is known of the rest.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) board: Link,
    pub(crate) hand: Hand,
    pub(crate) view: ViewId,
}

impl<'a> Game<'a> {
    pub(super) fn view(&self, view: ViewId) -> &'a View {
        &self.views.all[view as usize]
    }

    /// One of the queues of a view. Only the unplayed pieces that are in sight may be used.
    pub(crate) fn queue(&self, view: ViewId) -> &'a [Piece] {
        self.queues.queue(self.view(view).places.start)
    }

    /// The turn after a piece is played, in which the player has the `next` view.
    pub(super) fn after(&self, turn: Turn, piece: Piece, board: Link, next: ViewId) -> Turn {
        // With hold the piece that moves up was in sight before. Without, it may be only now.
        let queue = self.queue(if self.rules.hold { turn.view } else { next });
        Turn { board, hand: turn.hand.after(queue, piece), view: next }
    }

    /// Those of `places` whose queues succeed if play ends here.
    pub(super) fn won(&self, turn: Turn, places: Range<usize>) -> impl Iterator<Item = usize> {
        let if_cleared = if turn.board.is_end { places } else { 0..0 };
        if_cleared.filter(move |&place| self.is_content(place, turn.hand))
    }

    /// Whether a queue that has cleared the board has the right pieces left.
    pub(super) fn is_content(&self, place: usize, Hand { step, front }: Hand) -> bool {
        let dealt = self.queues.start(place, step as usize + 1);
        let held = (dealt.len() > step as usize).then_some(front);
        let is_kept = |keeps: Keeps<'_>| {
            let dealt = Multiset::of(dealt);
            let played = held.and_then(|held| dealt.without(held)).unwrap_or(dealt);
            keeps(self.queues.number(place), played.counts())
        };
        let is_saved = held.is_some_and(|held| self.rules.hold && self.saves.contains(&held));
        !(self.rules.use_all && held.is_some())
            && (self.saves.is_empty() || is_saved)
            && self.keeps.is_none_or(is_kept)
    }

    pub(super) fn loss_by_stopping(&self, turn: Turn) -> u64 {
        let View { places, weight, .. } = self.view(turn.view);
        let won = self.won(turn, places.clone()).map(|place| self.queues.weight(place..place + 1));
        weight - won.sum::<u64>()
    }
}
