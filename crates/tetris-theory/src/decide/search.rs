//! Breadth first over pairs of an automaton's state and a board.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use tetris_engine::Board;
use tetris_engine::movegen::{AnyWidth, Bits, Frame, FrameJob, with_frame};
use tetris_geometry::Move;
use tetris_search::{Budget, Meter};

use super::Clearable;
use super::automaton::{Automaton, State};
use crate::GaveUp;

/// The height of stack to make room for at first. On the standard field that takes two words.
const FIRST_ROOM: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The rows that pieces may reach, before rows clear.
    pub(super) height: u32,
    /// The longest word to look for.
    pub(super) moves: Option<usize>,
}

pub(super) struct Search<'a, 'm> {
    pub(super) automaton: &'a Automaton,
    pub(super) board: &'a Board,
    /// Each pass frees all that it took, so each gets a new meter.
    pub(super) budget: &'a Budget<'m>,
}

impl Search<'_, '_> {
    /// The bounds may be far above what the search needs, so it starts small and begins again
    /// with twice the room whenever a stack outgrows it.
    pub(super) fn run(&self, bounds: Bounds) -> Result<Clearable, GaveUp> {
        let width = self.board.width();
        let mut room = FIRST_ROOM.min(bounds.height).max(self.board.height());
        loop {
            let rows = room as usize + 4;
            let mut meter = self.budget.meter();
            // The frame's masks, and the temporaries of a move.
            meter.take((width.columns() + 40).saturating_mul(rows * width.columns() / 8))?;
            meter.check()?;
            match with_frame(width, rows, Pass { search: self, bounds, room, meter })? {
                PassEnd::Answered(answer) => return Ok(answer),
                PassEnd::Outgrown => room = room.saturating_mul(2).min(bounds.height),
            }
        }
    }
}

/// One search, among stacks of at most `room` rows.
struct Pass<'a, 'm> {
    search: &'a Search<'a, 'm>,
    bounds: Bounds,
    room: u32,
    meter: Meter<'m>,
}

enum PassEnd {
    Answered(Clearable),
    /// A stack grew taller than the room.
    Outgrown,
}

/// A pair that is still to be played on.
struct Open<B> {
    cells: B,
    state: State,
    depth: usize,
    reached_by: Option<Link>,
}

/// A move, and the place in the trail of the move before it.
#[derive(Clone, Copy)]
struct Link {
    earlier: Option<u32>,
    mv: Move,
}

impl FrameJob for Pass<'_, '_> {
    type Output = Result<PassEnd, GaveUp>;

    fn run<B: Bits>(mut self, frame: AnyWidth<B>) -> Self::Output {
        let Search { automaton, board, .. } = *self.search;
        let cells = frame.cells_of(board);
        let heap_bytes = cells.heap_bytes();
        // The queue holds up to twice its entries, and while it grows the old ones too.
        let open_bytes = heap_bytes + 3 * size_of::<Open<B>>();
        let start = Open { cells, state: automaton.start, depth: 0, reached_by: None };
        let mut open = VecDeque::from([start]);
        let mut seen = FxHashMap::default();
        let mut trail = Vec::new();
        // Whether the bounds ruled out a move, so that an empty queue proves no more than they allow.
        let mut was_cut = false;

        while let Some(from) = open.pop_front() {
            self.meter.give_back(open_bytes);
            let mut earlier = None;
            if let Some(link) = from.reached_by {
                earlier = Some(u32::try_from(trail.len()).or(Err(GaveUp::Memory))?);
                self.meter.push(&mut trail, link)?;
            }
            let shadow = frame.with_shadow(from.cells.clone());
            for (mv, state) in automaton.moves_from(from.state) {
                self.meter.step(heap_bytes)?;
                let Some(cells) = self.play(&frame, &from, &shadow, mv) else {
                    was_cut = true;
                    continue;
                };
                let link = Link { earlier, mv };
                if cells.is_empty() && automaton.accepts(state) {
                    let moves = moves_to(link, &trail);
                    return Ok(PassEnd::Answered(Clearable::Yes { moves, is_shortest: true }));
                }
                if frame.height_of(&cells) > self.room as usize {
                    return Ok(PassEnd::Outgrown);
                }
                self.meter.make_room(&mut seen)?;
                if seen.insert((cells.clone(), state), ()).is_none() {
                    self.meter.take(heap_bytes + open_bytes)?;
                    open.try_reserve(1).or(Err(GaveUp::Memory))?;
                    open.push_back(Open {
                        cells,
                        state,
                        depth: from.depth + 1,
                        reached_by: Some(link),
                    });
                }
            }
        }
        Ok(PassEnd::Answered(if was_cut { Clearable::NoWithinHeight } else { Clearable::No }))
    }
}

impl Pass<'_, '_> {
    /// The cells after a hard drop, unless it passes the bounds.
    fn play<B: Bits>(
        &self,
        frame: &AnyWidth<B>,
        from: &Open<B>,
        shadow: &B,
        mv: Move,
    ) -> Option<B> {
        let corner = frame.drop_corner(shadow, mv)?;
        let top = (corner / frame.width()) as u32 + mv.shape().height();
        if top > self.bounds.height {
            return None;
        }
        let locked = frame.piece_at(mv.piece, mv.turns, corner).or(&from.cells);
        let (cells, _) = frame.clear_rows(locked);
        let is_short_enough = |most| from.depth + 1 + pieces_needed(frame, &cells) <= most;
        self.bounds.moves.is_none_or(is_short_enough).then_some(cells)
    }
}

/// The pieces that it takes at least to fill every row that holds a block.
fn pieces_needed<B: Bits>(frame: &AnyWidth<B>, cells: &B) -> usize {
    let is_used = |row: &usize| cells.any_in(row * frame.width(), frame.width());
    let used_rows = (0..frame.height_of(cells)).filter(is_used).count();
    (used_rows * frame.width() - cells.count()).div_ceil(4)
}

fn moves_to(last: Link, trail: &[Link]) -> Vec<Move> {
    let links = std::iter::successors(Some(last), |link| Some(trail[link.earlier? as usize]));
    let mut moves = Vec::from_iter(links.map(|link| link.mv));
    moves.reverse();
    moves
}
