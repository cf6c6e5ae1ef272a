//! The search for the moves that lose the fewest queues.
//!
//! A move loses the sum, over each piece that may come into sight, of the least that the next move
//! must lose. Once that sum reaches the loss of a better move, the rest of it is not needed.

use rustc_hash::FxHashMap;
use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use super::map::{Edge, Map, Node};
use super::views::Views;
use crate::hand::Hand;
use crate::multiset::Multiset;
use crate::sorted::Sorted;
use crate::{Keeps, Rules};

/// With a known queue and at most so many pieces to come, searching again is as quick as looking up.
const FEW_PIECES: usize = 7;

/// What the searches of all threads share.
pub(super) struct Game<'a> {
    pub(super) map: &'a Map,
    pub(super) queues: &'a Sorted,
    pub(super) views: &'a Views,
    pub(super) rules: &'a Rules,
    pub(super) saves: &'a [Piece],
    pub(super) keeps: Option<Keeps<'a>>,
    /// The most moves to try in a turn while some piece is unseen.
    pub(super) breadth: usize,
}

/// A turn: the board, the pieces to choose from, and what is known of the rest.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) node: Node,
    pub(super) hand: Hand,
    pub(super) view: usize,
}

impl Game<'_> {
    /// One of the queues of a view. Only the pieces that are in sight may be used.
    pub(super) fn queue(&self, view: usize) -> &[Piece] {
        self.queues.queue(self.views.all[view].places.start)
    }

    pub(super) fn options(&self, turn: Turn) -> impl Iterator<Item = Edge> {
        let queue = self.queue(turn.view);
        let front = Some(turn.hand.front).filter(|_| (turn.hand.step as usize) < queue.len());
        let offered = [front, turn.hand.other(queue, self.rules.hold)];
        let is_offered = move |edge: &Edge| offered.contains(&Some(edge.piece()));
        let breadth = if self.is_known(turn.view) { usize::MAX } else { self.breadth };
        self.map.edges(turn.node).iter().copied().filter(is_offered).take(breadth)
    }

    fn is_known(&self, view: usize) -> bool {
        self.views.all[view].next.start == view
    }

    fn after(&self, turn: Turn, edge: Edge, view: usize) -> Turn {
        Turn { node: edge.next, hand: turn.hand.after(self.queue(view), edge.piece()), view }
    }

    /// The places of the queues that succeed if play ends here.
    pub(super) fn won(&self, turn: Turn) -> impl Iterator<Item = usize> {
        let places = self.views.all[turn.view].places.clone();
        let if_cleared = if self.map.is_end(turn.node) { places } else { 0..0 };
        if_cleared.filter(move |&place| self.is_content(place, turn.hand))
    }

    /// Whether a queue that has cleared the board has the right pieces left.
    fn is_content(&self, place: usize, Hand { step, front }: Hand) -> bool {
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
        let won = self.won(turn).map(|place| self.queues.weight(place..place + 1));
        self.views.all[turn.view].weight - won.sum::<u64>()
    }
}

/// What is known of the least loss in a turn.
#[derive(Clone, Copy)]
enum Known {
    AtLeast(u64),
    /// With the first move that loses no more, unless it is as well to stop.
    Exactly(u64, Option<u16>),
}

/// What one thread has learnt. It only makes the search quicker.
#[derive(Default)]
pub(super) struct Experience {
    known: FxHashMap<(Node, u32, Piece), Known>,
    /// For each view, which of the next ones last ruled a move out. It is likely to do so again.
    hardest: Vec<u8>,
}

pub(super) struct Planner<'p, 'm> {
    game: &'p Game<'p>,
    experience: &'p mut Experience,
    meter: Meter<'m>,
    most_known: usize,
}

impl<'p, 'm> Planner<'p, 'm> {
    pub(super) fn new(
        game: &'p Game<'p>,
        experience: &'p mut Experience,
        meter: Meter<'m>,
    ) -> Self {
        experience.hardest.resize(game.views.all.len(), 0);
        // A table that doubles may be less than half full, and has the old one beside it.
        let most_known = meter.bytes_left() / (4 * size_of::<((Node, u32, Piece), Known)>());
        Self { game, experience, meter, most_known }
    }

    /// The least that a move loses. If that is `cap` or more, it may be any number from `cap` on.
    pub(super) fn loss_by(&mut self, turn: Turn, edge: Edge, cap: u64) -> Result<u64, GaveUp> {
        let next = self.game.views.all[turn.view].next.clone();
        let hardest = next.start + usize::from(self.experience.hardest[turn.view]);
        let mut loss = 0;
        for view in (hardest..next.end).chain(next.start..hardest) {
            let (Known::AtLeast(more) | Known::Exactly(more, _)) =
                self.least_loss(self.game.after(turn, edge, view), cap - loss)?;
            loss += more;
            if loss >= cap {
                self.experience.hardest[turn.view] = (view - next.start) as u8;
                break;
            }
        }
        Ok(loss)
    }

    /// It is exact, unless it is `cap` or more.
    fn least_loss(&mut self, turn: Turn, cap: u64) -> Result<Known, GaveUp> {
        self.meter.spend(1)?;
        let game = self.game;
        let is_near_the_end = game.queue(turn.view).len() <= turn.hand.step as usize + FEW_PIECES;
        let is_worth_remembering = !(game.is_known(turn.view) && is_near_the_end);
        let key = (turn.node, turn.view as u32, turn.hand.front);
        let known = is_worth_remembering.then(|| self.experience.known.get(&key)).flatten();
        let floor = match known {
            None => 0,
            Some(&Known::AtLeast(floor)) if floor < cap => floor,
            Some(&enough) => return Ok(enough),
        };
        let by_stopping = game.loss_by_stopping(turn);
        let mut best =
            if by_stopping < cap { Known::Exactly(by_stopping, None) } else { Known::AtLeast(cap) };
        let mut to_beat = by_stopping.min(cap);
        for (edge, index) in game.options(turn).zip(0..) {
            if to_beat <= floor {
                break;
            }
            let loss = self.loss_by(turn, edge, to_beat)?;
            if loss < to_beat {
                to_beat = loss;
                best = Known::Exactly(loss, Some(index));
            }
        }
        if is_worth_remembering {
            if self.experience.known.len() >= self.most_known {
                self.experience.known.clear();
            }
            self.experience.known.insert(key, best);
        }
        Ok(best)
    }

    /// Adds the places of the queues that succeed, after a move and the best moves from there on.
    pub(super) fn follow(
        &mut self,
        turn: Turn,
        edge: Edge,
        won: &mut Vec<usize>,
    ) -> Result<(), GaveUp> {
        for view in self.game.views.all[turn.view].next.clone() {
            let next = self.game.after(turn, edge, view);
            let best = match self.least_loss(next, u64::MAX)? {
                Known::Exactly(_, Some(index)) => self.game.options(next).nth(index.into()),
                _ => None,
            };
            match best {
                Some(edge) => self.follow(next, edge, won)?,
                None => won.extend(self.game.won(next)),
            }
        }
        Ok(())
    }
}
