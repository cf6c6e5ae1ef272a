//! A short search for a yes among the most open positions. It proves nothing if it fails.
//!
//! Depth-first search can spend a long time under one poor early move. This one sweeps the steps
//! again and again, and at each step plays on from the best position that is still untried.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use tetris_engine::movegen::{Bits, Frame};
use tetris_geometry::Move;
use tetris_search::GaveUp;

use crate::field::{Field, Placement, Remainder};
use crate::search::{Position, Search};

/// The most positions to keep, beyond enough for one sweep of a long queue.
const POSITIONS: usize = 6_000;
/// Hold makes both a yes more likely and a full search far longer.
const POSITIONS_WITH_HOLD: usize = 300_000;
/// About the number of placements that one step adds.
const POSITIONS_A_STEP: usize = 40;

struct Node<B> {
    position: Position<B>,
    reached_by: Option<Link>,
}

/// A placement, and the node on which it was played.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    placement: Placement,
}

/// An untried node. The greatest is the most open, and of those the first found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    openness: i32,
    node: Reverse<u32>,
}

impl<B: Bits> Search<'_, B> {
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn best_first(&mut self) -> Result<Option<Vec<Move>>, GaveUp> {
        let heap_bytes = self.field.start.cells.heap_bytes();
        let affordable = self.meter.bytes_left() / (4 * (size_of::<Node<B>>() + heap_bytes));
        let wanted = if self.hold { POSITIONS_WITH_HOLD } else { POSITIONS };
        let most_nodes = affordable.min(wanted + POSITIONS_A_STEP * self.pieces());

        let mut nodes = vec![Node { position: self.start(), reached_by: None }];
        let mut untried = vec![BinaryHeap::new(); self.pieces()];
        let Some(first_step) = untried.first_mut() else { return Ok(Some(Vec::new())) };
        first_step.push(Candidate { openness: 0, node: Reverse(0) });
        let mut seen = FxHashSet::default();
        let mut options = Vec::new();
        while untried.iter().any(|candidates| !candidates.is_empty()) {
            for step in 0..untried.len() {
                let mut best_first = std::iter::from_fn(|| untried[step].pop()).map(|it| it.node.0);
                let is_new = |&node: &u32| seen.insert(nodes[node as usize].position.key());
                let Some(parent) = best_first.find(is_new) else { continue };
                let from = nodes[parent as usize].position.clone();
                self.options(&from, &mut options);
                for placement in options.drain(..) {
                    self.meter.step(heap_bytes)?;
                    let Some(position) = self.advance(&from, placement) else { continue };
                    let link = Link { parent, placement };
                    if self.is_finished(&position) {
                        return Ok(Some(self.moves_to(link, &nodes)));
                    }
                    if nodes.len() >= most_nodes {
                        return Ok(None);
                    }
                    let openness = self.field.openness(&position.stack);
                    untried[step + 1]
                        .push(Candidate { openness, node: Reverse(nodes.len() as u32) });
                    nodes.push(Node { position, reached_by: Some(link) });
                }
            }
        }
        Ok(None)
    }

    fn moves_to(&self, last: Link, nodes: &[Node<B>]) -> Vec<Move> {
        let links =
            std::iter::successors(Some(last), |link| nodes[link.parent as usize].reached_by);
        let mut moves = Vec::from_iter(links.map(|link| self.field.to_move(link.placement)));
        moves.reverse();
        moves
    }
}

impl<B: Bits> Field<B> {
    /// High for gaps that lie together and open. The weights were fitted on random four-line queues.
    #[cfg_attr(optimised, inline(always))]
    fn openness(&self, stack: &Remainder<B>) -> i32 {
        let gaps = self.gaps(stack);
        let beside = self.left_of_pairs(&gaps);
        let stacked = gaps.clone().down(self.width()).and(&gaps);
        let lone = gaps.clone().without(&beside).without(&beside.clone().up(1));
        let mut above_gaps = self.below(0);
        for rows in 1..4 {
            above_gaps = above_gaps.or(&gaps.clone().up(rows * self.width()));
        }
        let roofs = above_gaps.and(&stack.cells);
        let count = |cells: B| cells.count() as i32;
        3 * count(beside) + count(stacked) - 3 * count(lone) - 2 * count(roofs)
    }
}
