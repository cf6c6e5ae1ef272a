//! Breadth first over pairs of an automaton's state and a board.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use tetris_engine::Board;
use tetris_geometry::Move;

use super::Answer;
use super::automaton::Automaton;
use super::rows::{Layout, drop_row};
use crate::GaveUp;

/// A pair's share of the table, queue and trail at the moment they grow, and its allocation.
const PAIR_BYTES: usize = 200;

pub(super) struct Bounds {
    pub(super) height: u32,
    pub(super) moves: usize,
}

pub(super) struct Search<'a> {
    pub(super) automaton: &'a Automaton,
    pub(super) board: &'a Board,
    pub(super) memory: usize,
    pub(super) watcher: &'a dyn Fn(u64) -> bool,
}

impl Search<'_> {
    pub(super) fn run(&self, bounds: Bounds) -> Result<Answer, GaveUp> {
        let (layout, start) = Layout::of(self.board);
        // The board's bytes, and then the state's.
        let mut seen = FxHashSet::<Rc<[u8]>>::default();
        let mut open = VecDeque::from([(
            Rc::from([&start[..], &[0; 4]].concat()),
            self.automaton.start,
            0_u32,
        )]);
        // For each pair after the first, in the order found, its parent's number and the move from it.
        let mut trail: Vec<(usize, Move)> = Vec::new();
        let (mut memory, mut was_cut, mut next) = (self.memory, false, Vec::new());
        for number in 0.. {
            let Some((key, state, depth)): Option<(Rc<[u8]>, _, _)> = open.pop_front() else {
                break;
            };
            if number % 256 == 0 || key.len() > 256 {
                crate::ask(self.watcher, if key.len() > 256 { 1 } else { 256 })?;
            }
            let bytes = &key[..key.len() - 4];
            let heights = layout.heights(bytes);
            let letters = self.automaton.letters.iter().enumerate();
            let choices = letters.filter_map(|(index, (_, moves))| {
                Some((self.automaton.next(state, index)?, moves))
            });
            for (state, &mv) in
                choices.flat_map(|(state, moves)| moves.iter().map(move |mv| (state, mv)))
            {
                let row = drop_row(&heights, mv);
                bytes.clone_into(&mut next);
                layout.place(&mut next, mv, row);
                let is_too_long = bounds.moves < usize::MAX
                    && depth as usize + 1 + layout.pieces_needed(&next) > bounds.moves;
                if row + mv.shape().height() > bounds.height || is_too_long {
                    was_cut = true;
                    continue;
                }
                if next.is_empty() && self.automaton.accepts(state) {
                    let path =
                        std::iter::successors(Some((number, mv)), |&(at, _): &(usize, _)| {
                            trail.get(at.checked_sub(1)?).copied()
                        });
                    let moves = Vec::from_iter(path.map(|(_, mv)| mv)).into_iter().rev().collect();
                    return Ok(Answer::Yes { moves, is_shortest: true });
                }
                next.extend(state.as_u32().to_le_bytes());
                if !seen.contains(&next[..]) {
                    memory = memory.checked_sub(PAIR_BYTES + next.len()).ok_or(GaveUp::Memory)?;
                    seen.try_reserve(1)
                        .and(open.try_reserve(1))
                        .and(trail.try_reserve(1))
                        .map_err(|_| GaveUp::Memory)?;
                    let key = Rc::from(&next[..]);
                    seen.insert(Rc::clone(&key));
                    open.push_back((key, state, depth + 1));
                    trail.push((number, mv));
                }
            }
        }
        Ok(if was_cut { Answer::NoWithinHeight } else { Answer::No })
    }
}
