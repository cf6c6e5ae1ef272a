//! A depth-first search through one queue, which remembers the positions that failed.

use rustc_hash::FxHashMap;
use tetris_geometry::{Move, Piece};

use crate::bits::Bits;
use crate::budget::Budget;
use crate::field::{Field, Placement, Stack};
use crate::pruning::Supply;
use crate::{GaveUp, Reason};

/// A queue in play: after `step` moves the unplayed pieces are `front` and those past `step`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    pub(crate) step: u32,
    pub(crate) front: Piece,
}

impl Turn {
    pub(crate) fn first(queue: &[Piece]) -> Self {
        Self { step: 0, front: queue[0] }
    }

    /// The piece that hold offers besides the front one.
    pub(crate) fn other(self, queue: &[Piece], hold: bool) -> Option<Piece> {
        queue.get(self.step as usize + 1).copied().filter(|&piece| hold && piece != self.front)
    }

    pub(crate) fn after(self, queue: &[Piece], played: Piece) -> Self {
        let next = queue.get(self.step as usize + 1).copied().filter(|_| played == self.front);
        Self { step: self.step + 1, front: next.unwrap_or(self.front) }
    }
}

#[derive(Clone)]
pub(crate) struct Position<B> {
    pub(crate) stack: Stack<B>,
    pub(crate) turn: Turn,
}

struct Frame<B> {
    position: Position<B>,
    /// Its untried placements start here in the shared list.
    first_option: usize,
    tried: Option<Placement>,
}

pub(crate) struct Search<'a, 'w, B> {
    pub(crate) field: &'a Field<B>,
    pub(crate) budget: &'a mut Budget<'w>,
    queue: &'a [Piece],
    hold: bool,
    /// By step and front piece.
    supplies: Vec<[Supply; 7]>,
    failed: FxHashMap<(B, Turn), ()>,
}

impl<'a, 'w, B: Bits> Search<'a, 'w, B> {
    /// `queue` has the `pieces` to play, and with hold perhaps one more.
    pub(crate) fn new(
        field: &'a Field<B>,
        queue: &'a [Piece],
        pieces: usize,
        hold: bool,
        budget: &'a mut Budget<'w>,
    ) -> Result<Self, GaveUp> {
        budget.take(pieces * (size_of::<[Supply; 7]>() + 2 * size_of::<Frame<B>>()))?;
        let mut supplies = vec![[Supply::default(); 7]; pieces];
        let (mut behind, mut first_straight) = ([0; 7], pieces);
        for step in (0..pieces).rev() {
            if let Some(&piece) = queue.get(step + 1) {
                behind[piece.index()] += 1;
                if piece == Piece::I {
                    first_straight = step + usize::from(!hold);
                }
            }
            supplies[step] = Piece::ALL.map(|front| {
                let mut counts = behind;
                counts[front.index()] += 1;
                let first_straight = if front == Piece::I { step } else { first_straight };
                Supply::new(counts, pieces - step, pieces - first_straight)
            });
        }
        Ok(Self { field, budget, queue, hold, supplies, failed: FxHashMap::default() })
    }

    pub(crate) fn start(&self) -> Position<B> {
        Position { stack: self.field.start.clone(), turn: Turn::first(self.queue) }
    }

    pub(crate) fn is_finished(&self, position: &Position<B>) -> bool {
        position.turn.step as usize == self.supplies.len()
    }

    pub(crate) fn solve(&mut self) -> Result<Result<Vec<Move>, Reason>, GaveUp> {
        let start = self.start();
        if let Some(reason) = self.refute(&start) {
            return Ok(Err(reason));
        }
        // Most clears never leave a gap under a piece, and there are far fewer such positions.
        for only_snug in [true, false] {
            if let Some(moves) = self.finish(start.clone(), only_snug)? {
                return Ok(Ok(moves));
            }
            self.budget.give_back(self.failed.len() * start.stack.cells.heap_bytes());
            self.failed.clear();
        }
        Ok(Err(Reason::Exhausted))
    }

    #[inline]
    fn refute(&self, Position { stack, turn }: &Position<B>) -> Option<Reason> {
        self.field.refute(stack, &self.supplies.get(turn.step as usize)?[turn.front.index()])
    }

    pub(crate) fn options(
        &self,
        Position { stack, turn }: &Position<B>,
        found: &mut Vec<Placement>,
    ) {
        for piece in turn.other(self.queue, self.hold).into_iter().chain([turn.front]) {
            self.field.placements(stack, piece, found);
        }
    }

    /// The position after a placement, unless it is known to fail.
    #[inline]
    pub(crate) fn advance(&self, from: &Position<B>, at: Placement) -> Option<Position<B>> {
        let stack = self.field.play(&from.stack, at)?;
        let next = Position { stack, turn: from.turn.after(self.queue, at.piece) };
        let is_open = self.refute(&next).is_none()
            && !self.failed.contains_key(&(next.stack.cells.clone(), next.turn));
        is_open.then_some(next)
    }

    /// Moves that clear the board from `position`.
    pub(crate) fn finish(
        &mut self,
        position: Position<B>,
        only_snug: bool,
    ) -> Result<Option<Vec<Move>>, GaveUp> {
        let heap_bytes = position.stack.cells.heap_bytes();
        let (mut path, mut options) = (Vec::<Frame<B>>::new(), Vec::new());
        let mut entering = Some(position);
        loop {
            if let Some(position) = entering.take() {
                if self.is_finished(&position) {
                    self.budget.give_back(path.len() * heap_bytes + 2 * size_of_val(&options[..]));
                    let tried = path.iter().filter_map(|frame| frame.tried);
                    return Ok(Some(tried.map(|at| self.field.to_move(at)).collect()));
                }
                let first_option = options.len();
                self.options(&position, &mut options);
                self.budget.take(heap_bytes + 2 * size_of_val(&options[first_option..]))?;
                path.push(Frame { position, first_option, tried: None });
            }
            let Some(frame) = path.last_mut() else { return Ok(None) };
            if options.len() > frame.first_option {
                self.budget.step(heap_bytes)?;
                self.budget.give_back(2 * size_of::<Placement>());
                frame.tried = options
                    .pop()
                    .filter(|&at| !only_snug || self.field.is_snug(&frame.position.stack, at));
                entering = frame.tried.and_then(|at| self.advance(&frame.position, at));
            } else if let Some(Frame { position, .. }) = path.pop() {
                self.budget.make_room(&mut self.failed)?;
                self.failed.insert((position.stack.cells, position.turn), ());
            }
        }
    }
}
