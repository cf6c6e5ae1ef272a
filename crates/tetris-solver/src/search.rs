//! A depth-first search through one queue, which remembers the positions that failed.

use rustc_hash::FxHashMap;
use tetris_engine::movegen::Bits;
use tetris_geometry::{Move, Piece};
use tetris_search::{GaveUp, Meter};

use crate::Reason;
use crate::field::{Field, FieldJob, Placement, Remainder};
use crate::hand::Hand;
use crate::pruning::Supply;

/// With more pieces to come than this, they can seldom be shown to miss a gap.
const NEAR_THE_END: usize = 12;

/// A list holds up to twice its items, and so each option costs this.
const OPTION_BYTES: usize = 2 * size_of::<Placement>();

/// One queue to play for one goal.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    /// The pieces to play, and with hold perhaps one more.
    pub(crate) queue: &'a [Piece],
    pub(crate) pieces: usize,
    pub(crate) hold: bool,
}

/// How a search that ran to its end came out.
pub(crate) enum Settled {
    Clears(Vec<Move>),
    Fails(Reason),
}

/// A [`Search`], whichever kind of set holds its cells.
pub(crate) trait AnySearch {
    /// A reason to fail that needs no searching.
    fn obstacle(&self) -> Option<Reason>;

    /// Moves that a short search finds. Without them there may still be some.
    fn quick_yes(&mut self) -> Result<Option<Vec<Move>>, GaveUp>;

    fn solve(&mut self) -> Result<Settled, GaveUp>;

    /// One order of play for each tiling.
    fn tilings(&mut self) -> Result<Vec<Vec<Move>>, GaveUp>;
}

impl<'a> FieldJob<'a> for Question<'a> {
    type Output = Box<dyn AnySearch + 'a>;

    fn run<B: Bits + 'static>(
        self,
        field: Field<B>,
        mut meter: Meter<'a>,
    ) -> Result<Self::Output, GaveUp> {
        meter.take(self.pieces * (size_of::<[Supply; 7]>() + 2 * size_of::<Level<B>>()))?;
        Ok(Box::new(Search {
            field,
            meter,
            queue: self.queue,
            hold: self.hold,
            supplies: self.supplies(),
            failed: FxHashMap::default(),
        }))
    }
}

impl Question<'_> {
    /// For each step and front piece, what the unplayed pieces can do.
    fn supplies(self) -> Vec<[Supply; 7]> {
        let mut supplies = vec![[Supply::default(); 7]; self.pieces];
        let mut behind_front = [0; 7];
        // The first step at which an I from behind the front piece can be played.
        let mut first_straight = self.pieces;
        for step in (0..self.pieces).rev() {
            if let Some(&piece) = self.queue.get(step + 1) {
                behind_front[piece.index()] += 1;
                if piece == Piece::I {
                    first_straight = if self.hold { step } else { step + 1 };
                }
            }
            supplies[step] = Piece::ALL.map(|front| {
                let mut counts = behind_front;
                counts[front.index()] += 1;
                let first_straight = if front == Piece::I { step } else { first_straight };
                Supply::new(counts, self.pieces - step, self.pieces - first_straight)
            });
        }
        supplies
    }
}

#[derive(Clone)]
pub(crate) struct Position<B> {
    pub(crate) stack: Remainder<B>,
    hand: Hand,
}

impl<B: Bits> Position<B> {
    /// What tells positions apart. The rest of the stack follows from it.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn key(&self) -> (B, Hand) {
        (self.stack.cells.clone(), self.hand)
    }
}

/// A position on the path of the search, and the placement that is being tried there.
struct Level<B> {
    position: Position<B>,
    /// Its untried placements start here in the shared list.
    first_option: usize,
    tried: Placement,
}

pub(crate) struct Search<'a, B> {
    pub(crate) field: Field<B>,
    pub(crate) meter: Meter<'a>,
    queue: &'a [Piece],
    pub(crate) hold: bool,
    /// By step and front piece.
    supplies: Vec<[Supply; 7]>,
    failed: FxHashMap<(B, Hand), ()>,
}

impl<B: Bits> AnySearch for Search<'_, B> {
    fn obstacle(&self) -> Option<Reason> {
        self.refute(&self.start())
    }

    fn quick_yes(&mut self) -> Result<Option<Vec<Move>>, GaveUp> {
        B::at_full_speed(
            #[cfg_attr(optimised, inline(always))]
            || self.best_first(),
        )
    }

    fn solve(&mut self) -> Result<Settled, GaveUp> {
        if let Some(reason) = self.obstacle() {
            return Ok(Settled::Fails(reason));
        }
        let mut moves = self.quick_yes()?;
        if moves.is_none() {
            moves = self.finish(self.start())?;
        }
        Ok(moves.map_or(Settled::Fails(Reason::Exhausted), Settled::Clears))
    }

    fn tilings(&mut self) -> Result<Vec<Vec<Move>>, GaveUp> {
        self.one_order_for_each_tiling()
    }
}

impl<B: Bits> Search<'_, B> {
    pub(crate) fn start(&self) -> Position<B> {
        Position { stack: self.field.start.clone(), hand: Hand::first(self.queue) }
    }

    /// The number of pieces to play.
    pub(crate) fn pieces(&self) -> usize {
        self.supplies.len()
    }

    pub(crate) fn is_finished(&self, position: &Position<B>) -> bool {
        position.hand.step as usize == self.pieces()
    }

    #[cfg_attr(optimised, inline(always))]
    fn supply(&self, hand: Hand) -> Option<&Supply> {
        Some(&self.supplies.get(hand.step as usize)?[hand.front.index()])
    }

    #[cfg_attr(optimised, inline(always))]
    fn refute(&self, position: &Position<B>) -> Option<Reason> {
        self.field.refute(&position.stack, self.supply(position.hand)?)
    }

    /// Appends the placements that are worth trying.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn options(&self, position: &Position<B>, found: &mut Vec<Placement>) {
        let Position { stack, hand } = position;
        let later_pieces = self.pieces() - hand.step as usize - 1;
        for piece in hand.other(self.queue, self.hold).into_iter().chain([hand.front]) {
            let first = found.len();
            self.field.placements(stack, piece, found);
            if found.len() > first
                && self.field.knows_gaps(stack)
                && later_pieces <= NEAR_THE_END
                && let Some(later) = self.supply(hand.after(self.queue, piece))
            {
                // What no later piece can cover, this one must.
                let owed = self.field.uncoverable(stack, later.kinds);
                let mut kept = first;
                for index in first..found.len() {
                    // Written without a branch, which would often be mispredicted.
                    let at = found[index];
                    found[kept] = at;
                    kept += usize::from(owed.is_within(&self.field.cells_of(at)));
                }
                found.truncate(kept);
            }
        }
    }

    /// The position after a placement, unless it is known to fail.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn advance(&self, from: &Position<B>, at: Placement) -> Option<Position<B>> {
        let stack = self.field.play(&from.stack, at)?;
        let next = Position { stack, hand: from.hand.after(self.queue, at.piece) };
        let is_open = self.refute(&next).is_none() && !self.failed.contains_key(&next.key());
        is_open.then_some(next)
    }

    /// Moves that clear the board from `position`.
    pub(crate) fn finish(&mut self, position: Position<B>) -> Result<Option<Vec<Move>>, GaveUp> {
        B::at_full_speed(
            #[cfg_attr(optimised, inline(always))]
            || self.depth_first(position),
        )
    }

    /// Keeps its path in a list, since a queue may be longer than the call stack allows.
    #[cfg_attr(optimised, inline(always))]
    fn depth_first(&mut self, mut position: Position<B>) -> Result<Option<Vec<Move>>, GaveUp> {
        let heap_bytes = position.stack.cells.heap_bytes();
        let mut path = Vec::<Level<B>>::new();
        let mut options = Vec::new();
        while !self.is_finished(&position) {
            let mut first_option = options.len();
            self.options(&position, &mut options);
            // A position with no options is as quick to search again as to look up.
            let mut is_worth_remembering = options.len() > first_option;
            self.meter.take(heap_bytes + OPTION_BYTES * (options.len() - first_option))?;
            loop {
                if options.len() > first_option
                    && let Some(tried) = options.pop()
                {
                    self.meter.step(heap_bytes)?;
                    self.meter.give_back(OPTION_BYTES);
                    if let Some(next) = self.advance(&position, tried) {
                        path.push(Level { position, first_option, tried });
                        position = next;
                        break;
                    }
                    continue;
                }
                if is_worth_remembering {
                    self.meter.make_room(&mut self.failed)?;
                    self.failed.insert((position.stack.cells, position.hand), ());
                } else {
                    self.meter.give_back(heap_bytes);
                }
                let Some(level) = path.pop() else { return Ok(None) };
                position = level.position;
                first_option = level.first_option;
                is_worth_remembering = true;
            }
        }
        self.meter.give_back(path.len() * heap_bytes + OPTION_BYTES * options.len());
        Ok(Some(path.iter().map(|level| self.field.to_move(level.tried)).collect()))
    }
}
