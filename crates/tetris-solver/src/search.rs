//! A depth-first search through one queue, which remembers the positions that failed.

use rustc_hash::FxHashMap;
use tetris_engine::with_bit_instructions;
use tetris_geometry::{Move, Piece};

use crate::bits::Bits;
use crate::budget::Budget;
use crate::field::{Field, Placement, Stack};
use crate::pruning::Supply;
use crate::{GaveUp, Reason};

/// With more pieces to come than this, they can seldom be shown to miss a gap.
const NEAR_THE_END: usize = 12;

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
    tried: Placement,
}

pub(crate) struct Search<'a, 'w, B> {
    pub(crate) field: &'a Field<B>,
    pub(crate) budget: &'a mut Budget<'w>,
    queue: &'a [Piece],
    pub(crate) hold: bool,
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

    /// The number of pieces to play.
    pub(crate) fn pieces(&self) -> usize {
        self.supplies.len()
    }

    pub(crate) fn is_finished(&self, position: &Position<B>) -> bool {
        position.turn.step as usize == self.pieces()
    }

    pub(crate) fn obstacle(&self) -> Option<Reason> {
        self.refute(&self.start())
    }

    pub(crate) fn solve(&mut self) -> Result<Result<Vec<Move>, Reason>, GaveUp> {
        if let Some(reason) = self.obstacle() {
            return Ok(Err(reason));
        }
        match with_bit_instructions(
            #[inline(always)]
            || self.scout(),
        )? {
            Some(moves) => Ok(Ok(moves)),
            None => Ok(self.finish(self.start())?.ok_or(Reason::Exhausted)),
        }
    }

    #[inline(always)]
    fn refute(&self, Position { stack, turn }: &Position<B>) -> Option<Reason> {
        self.field.refute(stack, &self.supplies.get(turn.step as usize)?[turn.front.index()])
    }

    #[inline(always)]
    pub(crate) fn options(
        &self,
        Position { stack, turn }: &Position<B>,
        found: &mut Vec<Placement>,
    ) {
        for piece in turn.other(self.queue, self.hold).into_iter().chain([turn.front]) {
            let first = found.len();
            self.field.placements(stack, piece, found);
            let next = turn.after(self.queue, piece);
            let later = &self.supplies[next.step as usize..];
            if found.len() > first
                && stack.empty_rows == 0
                && (1..=NEAR_THE_END).contains(&later.len())
            {
                // What no later piece can cover, this one must.
                let owed = self.field.uncoverable(stack, later[0][next.front.index()].kinds);
                let mut kept = first;
                for index in first..found.len() {
                    let at = found[index];
                    found[kept] = at;
                    kept += usize::from(owed.clone().without(&self.field.cells_of(at)).is_empty());
                }
                found.truncate(kept);
            }
        }
    }

    /// The position after a placement, unless it is known to fail.
    #[inline(always)]
    pub(crate) fn advance(&self, from: &Position<B>, at: Placement) -> Option<Position<B>> {
        let stack = self.field.play(&from.stack, at)?;
        let next = Position { stack, turn: from.turn.after(self.queue, at.piece) };
        let is_open = self.refute(&next).is_none()
            && !self.failed.contains_key(&(next.stack.cells.clone(), next.turn));
        is_open.then_some(next)
    }

    /// Moves that clear the board from `position`.
    pub(crate) fn finish(&mut self, position: Position<B>) -> Result<Option<Vec<Move>>, GaveUp> {
        with_bit_instructions(
            #[inline(always)]
            || self.depth_first(position),
        )
    }

    #[inline(always)]
    fn depth_first(&mut self, mut position: Position<B>) -> Result<Option<Vec<Move>>, GaveUp> {
        let heap_bytes = position.stack.cells.heap_bytes();
        let (mut path, mut options) = (Vec::<Frame<B>>::new(), Vec::new());
        while !self.is_finished(&position) {
            let mut first_option = options.len();
            self.options(&position, &mut options);
            // A position with no options is as quick to search again as to look up.
            let mut is_worth_remembering = options.len() > first_option;
            self.budget.take(heap_bytes + 2 * size_of_val(&options[first_option..]))?;
            loop {
                if options.len() > first_option
                    && let Some(tried) = options.pop()
                {
                    self.budget.step(heap_bytes)?;
                    self.budget.give_back(2 * size_of::<Placement>());
                    if let Some(next) = self.advance(&position, tried) {
                        path.push(Frame { position, first_option, tried });
                        position = next;
                        break;
                    }
                } else {
                    if std::mem::replace(&mut is_worth_remembering, true) {
                        self.budget.make_room(&mut self.failed)?;
                        self.failed.insert((position.stack.cells, position.turn), ());
                    } else {
                        self.budget.give_back(heap_bytes);
                    }
                    let Some(frame) = path.pop() else { return Ok(None) };
                    (position, first_option) = (frame.position, frame.first_option);
                }
            }
        }
        self.budget.give_back(path.len() * heap_bytes + 2 * size_of_val(&options[..]));
        Ok(Some(path.iter().map(|frame| self.field.to_move(frame.tried)).collect()))
    }
}
