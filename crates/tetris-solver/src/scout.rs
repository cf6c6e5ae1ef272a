//! A short search for a yes among the most promising positions. It proves nothing if it fails.
//!
//! Depth-first search can spend a long time under one poor early move. This one sweeps the steps
//! again and again, and at each step plays on from the best position that is still untried.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use tetris_geometry::Move;

use crate::GaveUp;
use crate::bits::Bits;
use crate::field::{Field, Placement, Stack};
use crate::search::{Position, Search};

/// The most positions to keep, beyond enough for one sweep of a long queue.
const POSITIONS: usize = 6_000;
/// Hold makes both a yes more likely and a full search far longer.
const POSITIONS_WITH_HOLD: usize = 300_000;

struct Node<B> {
    position: Position<B>,
    reached_by: Option<(u32, Placement)>,
}

impl<B: Bits> Search<'_, '_, B> {
    #[inline(always)]
    pub(crate) fn scout(&mut self) -> Result<Option<Vec<Move>>, GaveUp> {
        let mut nodes = vec![Node { position: self.start(), reached_by: None }];
        let heap_bytes = nodes[0].position.stack.cells.heap_bytes();
        let affordable = self.budget.bytes_left() / (4 * (size_of::<Node<B>>() + heap_bytes));
        let wanted = if self.hold { POSITIONS_WITH_HOLD } else { POSITIONS };
        let most = affordable.min(wanted + 40 * self.pieces());
        let mut untried = vec![BinaryHeap::new(); self.pieces()];
        untried[0].push((0, Reverse(0)));
        let (mut seen, mut options) = (FxHashSet::default(), Vec::new());
        while untried.iter().any(|heap| !heap.is_empty()) {
            for step in 0..untried.len() {
                let is_new = |&(_, Reverse(index)): &(i32, Reverse<u32>)| {
                    let position: &Position<B> = &nodes[index as usize].position;
                    seen.insert((position.stack.cells.clone(), position.turn))
                };
                let Some((_, Reverse(parent))) =
                    std::iter::from_fn(|| untried[step].pop()).find(is_new)
                else {
                    continue;
                };
                let from = nodes[parent as usize].position.clone();
                self.options(&from, &mut options);
                for at in options.drain(..) {
                    self.budget.step(heap_bytes)?;
                    let Some(position) = self.advance(&from, at) else { continue };
                    if self.is_finished(&position) {
                        let path = std::iter::successors(Some((parent, at)), |&(node, _)| {
                            nodes[node as usize].reached_by
                        });
                        let moves = Vec::from_iter(path.map(|(_, at)| self.field.to_move(at)));
                        return Ok(Some(moves.into_iter().rev().collect()));
                    }
                    if nodes.len() >= most {
                        return Ok(None);
                    }
                    untried[step + 1]
                        .push((self.field.promise(&position.stack), Reverse(nodes.len() as u32)));
                    nodes.push(Node { position, reached_by: Some((parent, at)) });
                }
            }
        }
        Ok(None)
    }
}

impl<B: Bits> Field<B> {
    /// High for gaps that lie together and open. The weights were fitted on random four-line queues.
    #[inline(always)]
    fn promise(&self, stack: &Stack<B>) -> i32 {
        let gaps = self.below(stack.lines_left).without(&stack.cells);
        let beside = self.left_of_pairs(&gaps);
        let stacked = gaps.clone().down(self.width).and(&gaps);
        let lone = gaps.clone().without(&beside).without(&beside.clone().up(1));
        let above_gaps =
            (1..4).fold(self.below(0), |above, rows| above.or(&gaps.clone().up(rows * self.width)));
        let [beside, stacked, lone, roofs] =
            [beside, stacked, lone, above_gaps.and(&stack.cells)].map(|it| it.count() as i32);
        3 * beside + stacked - 3 * lone - 2 * roofs
    }
}
