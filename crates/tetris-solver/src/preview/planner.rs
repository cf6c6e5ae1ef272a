//! The search for the moves that lose the fewest queues.
//!
//! A move loses the sum, over each piece that may come into sight, of the least that the next move
//! must lose. Once that sum reaches the loss of a better move, the rest of it is not needed.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};
use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use super::game::{Game, Turn};
use super::views::ViewId;
use crate::atlas::{Link, Trails};
use crate::hand::Hand;

/// With a known queue and at most so many pieces to come, a search needs no memory of its own turns.
const FEW_PIECES: usize = 7;

/// Verdicts pay where many starts lead to one turn, and those have many views.
const VERDICTS_A_VIEW: usize = 64;

/// A piece to play, and the board that it leads to.
pub(super) type Choice = (Piece, Link);

/// What is known of the least loss in a turn.
#[derive(Clone, Copy)]
enum Known {
    AtLeast(u64),
    /// With the place of the first move that loses no more, unless it is as well to stop.
    Exactly(u64, Option<u16>),
}

type Key = (u32, ViewId, Piece);

/// What one thread has learnt of one game, on its trails. It only makes the search quicker.
#[derive(Default)]
pub(crate) struct Experience {
    known: FxHashMap<Key, Known>,
    /// For each view, which of the next ones last ruled a move out. It is likely to do so again.
    hardest: Vec<u8>,
    /// Some turns with a known queue, each with whether it clears. A turn has one slot, which others share.
    verdicts: Vec<Option<(Key, bool)>>,
}

impl Experience {
    /// Forgets what does not hold for a search of another breadth.
    pub(super) fn keep_only_verdicts(&mut self) {
        self.known.clear();
    }
}

/// The moves of a turn that have not been tried: those of the front piece, and of the other.
pub(super) struct Options {
    pieces: [Piece; 2],
    links: [Range<usize>; 2],
    left: usize,
}

impl Options {
    /// The move to the most used board.
    pub(super) fn next(&mut self, trails: &Trails<'_>) -> Option<Choice> {
        self.left = self.left.checked_sub(1)?;
        let [front, other] =
            self.links.clone().map(|mut links| links.next().map(|it| trails.link(it).uses));
        let nth = usize::from(other > front);
        Some((self.pieces[nth], trails.link(self.links[nth].next()?)))
    }
}

pub(crate) struct Planner<'p, 't, 'm> {
    game: &'p Game<'p>,
    pub(super) trails: &'p mut Trails<'t>,
    experience: &'p mut Experience,
    meter: &'p mut Meter<'m>,
    most_known: usize,
}

impl<'p, 't, 'm> Planner<'p, 't, 'm> {
    /// Its experience may take the memory that the meter has left.
    pub(crate) fn new(
        game: &'p Game<'p>,
        trails: &'p mut Trails<'t>,
        experience: &'p mut Experience,
        meter: &'p mut Meter<'m>,
    ) -> Self {
        experience.hardest.resize(game.views.all.len(), 0);
        if experience.verdicts.is_empty() {
            let room = meter.bytes_left() / 4 / size_of::<Option<(Key, bool)>>();
            let slots = room.min(VERDICTS_A_VIEW * game.views.all.len()).max(1);
            experience.verdicts = vec![None; 1 << slots.ilog2()];
        }
        // A table that doubles may be less than half full, and has the old one beside it.
        let most_known = meter.bytes_left() / (5 * size_of::<(Key, Known)>());
        Self { game, trails, experience, meter, most_known }
    }

    pub(super) fn options(&mut self, turn: Turn) -> Result<Options, GaveUp> {
        let Turn { board, hand, view } = turn;
        let queue = self.game.queue(view);
        let front = Some(hand.front).filter(|_| (hand.step as usize) < queue.len());
        let other = hand.other(queue, self.game.rules.hold);
        let mut links_of =
            |piece: Option<Piece>| piece.map_or(Ok(0..0), |it| self.trails.links(board, it));
        let is_known = self.game.views.next(view).is_empty();
        Ok(Options {
            pieces: [hand.front, other.unwrap_or(hand.front)],
            links: [links_of(front)?, links_of(other)?],
            left: if is_known { usize::MAX } else { self.game.breadth },
        })
    }

    /// The least that a move loses. If that is `cap` or more, it may be any number from `cap` on.
    pub(super) fn loss_by(
        &mut self,
        turn: Turn,
        (piece, board): Choice,
        cap: u64,
    ) -> Result<u64, GaveUp> {
        let game = self.game;
        let next = game.views.next(turn.view);
        if next.is_empty() {
            return self.least_loss(game.after(turn, piece, board, turn.view), cap);
        }
        let hardest = usize::from(self.experience.hardest[turn.view as usize]);
        let mut loss = 0;
        for nth in (hardest..next.len()).chain(0..hardest) {
            loss += self.least_loss(game.after(turn, piece, board, next[nth]), cap - loss)?;
            if loss >= cap {
                self.experience.hardest[turn.view as usize] = nth as u8;
                break;
            }
        }
        Ok(loss)
    }

    /// It is exact, unless it is `cap` or more.
    pub(crate) fn least_loss(&mut self, turn: Turn, cap: u64) -> Result<u64, GaveUp> {
        let (Known::AtLeast(loss) | Known::Exactly(loss, _)) = self.best(turn, cap)?;
        Ok(loss)
    }

    fn best(&mut self, turn: Turn, cap: u64) -> Result<Known, GaveUp> {
        self.meter.spend(1)?;
        let game = self.game;
        let view = game.view(turn.view);
        let queue = game.queue(turn.view);
        let is_one_outcome = game.views.next(turn.view).is_empty()
            && (game.keeps.is_none() || view.places.len() == 1);
        let key = (turn.board.node, turn.view, turn.hand.front);
        if is_one_outcome && queue.len() <= turn.hand.step as usize + FEW_PIECES {
            let slot = FxBuildHasher.hash_one(key) as usize & (self.experience.verdicts.len() - 1);
            let clears = match self.experience.verdicts[slot] {
                Some((known, clears)) if known == key => clears,
                _ => self.clears(turn.board, turn.hand, queue, view.places.start)?,
            };
            self.experience.verdicts[slot] = Some((key, clears));
            return Ok(Known::Exactly(if clears { 0 } else { view.weight }, None));
        }
        let floor = match self.experience.known.get(&key) {
            None => 0,
            Some(&Known::AtLeast(floor)) if floor < cap => floor,
            Some(&enough) => return Ok(enough),
        };
        let by_stopping = game.loss_by_stopping(turn);
        let mut best =
            if by_stopping < cap { Known::Exactly(by_stopping, None) } else { Known::AtLeast(cap) };
        let mut to_beat = by_stopping.min(cap);
        let mut options = self.options(turn)?;
        for nth in 0.. {
            let Some(choice) = options.next(self.trails).filter(|_| to_beat > floor) else { break };
            let loss = self.loss_by(turn, choice, to_beat)?;
            if loss < to_beat {
                to_beat = loss;
                best = Known::Exactly(loss, Some(nth));
            }
        }
        if self.experience.known.len() >= self.most_known {
            self.experience.known.clear();
        }
        self.experience.known.insert(key, best);
        Ok(best)
    }

    /// Whether the queue at this place succeeds, for a player who knows it all.
    fn clears(
        &mut self,
        board: Link,
        hand: Hand,
        queue: &[Piece],
        place: usize,
    ) -> Result<bool, GaveUp> {
        self.meter.spend(1)?;
        if board.is_end && self.game.is_content(place, hand) {
            return Ok(true);
        }
        let hold = self.game.rules.hold;
        let front = Some(hand.front).filter(|_| (hand.step as usize) < queue.len());
        for piece in [front, hand.other(queue, hold)].into_iter().flatten() {
            let next_hand = hand.after(queue, piece);
            let bit = |piece: Piece| 1 << piece.index();
            let offered = bit(next_hand.front) | next_hand.other(queue, hold).map_or(0, bit);
            for link in self.trails.links(board, piece)? {
                let next = self.trails.link(link);
                if (next.is_end || next.onward & offered != 0)
                    && self.clears(next, next_hand, queue, place)?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Adds those of `places` whose queues succeed, after a move and the best moves from there on.
    pub(super) fn follow(
        &mut self,
        turn: Turn,
        (piece, board): Choice,
        places: Range<usize>,
        won: &mut Vec<Range<usize>>,
    ) -> Result<(), GaveUp> {
        let game = self.game;
        let views = match game.views.next(turn.view) {
            [] => &[turn.view][..],
            next => next,
        };
        let seen = game.see.saturating_add(turn.hand.step as usize + 1);
        for (&view, places) in views.iter().zip(game.queues.alike_in(seen, places)) {
            let next = game.after(turn, piece, board, view);
            match self.best(next, u64::MAX)? {
                Known::Exactly(0, _) => won.push(places),
                Known::Exactly(_, Some(nth)) => {
                    let mut options = self.options(next)?;
                    if let Some(choice) =
                        std::iter::from_fn(|| options.next(self.trails)).nth(nth.into())
                    {
                        self.follow(next, choice, places, won)?;
                    }
                }
                _ => won.extend(game.won(next, places).map(|place| place..place + 1)),
            }
        }
        Ok(())
    }
}
