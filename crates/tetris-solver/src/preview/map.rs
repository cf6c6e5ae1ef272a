//! Every board on the way to some clear, and the moves between them.
//!
//! It is pieced together from the orders of each tiling, so it has no move that leads nowhere.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tetris_geometry::{Move, Piece, Turns};
use tetris_search::{GaveUp, Meter};

use crate::survey::{Effort, Station};
use crate::{QueueList, Solver};

/// A [`Station`] holds no more cells.
const MAX_CELLS: usize = 128;

pub(super) type Node = u32;
pub(super) const START: Node = 0;

/// A move in four bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct SmallMove {
    piece: Piece,
    turns: Turns,
    column: u8,
    /// One more than the row of a steered move, and 0 for a hard drop.
    row: u8,
}

impl SmallMove {
    fn of(Move { piece, turns, column, row }: Move) -> Self {
        Self { piece, turns, column: column as u8, row: row.map_or(0, |row| row as u8 + 1) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    mv: SmallMove,
    pub(super) next: Node,
    /// The number of tilings that play it.
    uses: u32,
}

impl Edge {
    pub(super) fn piece(self) -> Piece {
        self.mv.piece
    }

    pub(super) fn mv(self) -> Move {
        let SmallMove { piece, turns, column, row } = self.mv;
        Move { piece, turns, column: column.into(), row: row.checked_sub(1).map(u32::from) }
    }
}

pub(super) struct Map {
    /// Each node's edges together, the most used first.
    edges: Vec<Edge>,
    /// Where each node's edges start, and where the last one's end.
    bounds: Vec<u32>,
    /// The nodes at which the board is cleared as the rules ask.
    ends: Vec<Node>,
}

impl Map {
    pub(super) fn new(
        solver: &Solver<'_>,
        queues: &dyn QueueList,
        effort: Effort,
    ) -> Result<Self, GaveUp> {
        let goals = solver.goals_of(queues)?;
        let rows = goals.last().map_or(0, |goal| goal.lines + solver.start.empty_rows);
        let width = solver.start.board.width().columns();
        if rows * width > MAX_CELLS {
            return Err(GaveUp::Size);
        }
        let mut cells = [0; 2];
        for (cell, _) in solver.start.board.rows_to_grid(0..rows as u32).blocks() {
            let bit = cell.row as usize * width + usize::from(cell.column);
            cells[bit / 64] |= 1 << (bit % 64);
        }
        let is_met = solver.rules.scorekeeper().start().is_met;
        let draft = Mutex::new(Draft {
            nodes: FxHashMap::from_iter([(Station { cells, pieces: 0, is_met }, START)]),
            edges: FxHashMap::default(),
            // The other half is for the tasks.
            bytes_left: solver.budget.meter_among(2).bytes_left(),
        });
        solver.each_multiset(queues, &[], None, None, &|mut task| {
            let mut moves = Moves::default();
            task.each_explored(effort, &mut |spots, orders, meter| {
                let mut result = Ok(());
                orders.each_move(spots, &mut |from, mv, to| {
                    result = result.and_then(|()| meter.make_room(&mut moves));
                    moves.entry((from, SmallMove::of(mv))).or_insert((to, 0)).1 += 1;
                });
                result
            })?;
            draft.lock().unwrap_or_else(PoisonError::into_inner).add(moves, solver)
        })?;
        let Draft { nodes, edges, .. } = draft.into_inner().unwrap_or_else(PoisonError::into_inner);
        let cleared = |pieces: usize| Station { cells: [0; 2], pieces: pieces as u8, is_met: true };
        let ends = Vec::from_iter(
            goals.iter().filter_map(|goal| nodes.get(&cleared(goal.pieces)).copied()),
        );
        let count = nodes.len();
        drop(nodes);
        Self::sorted(count, &edges, ends, &mut solver.budget.meter_among(2))
    }

    fn sorted(
        nodes: usize,
        drafted: &DraftedEdges,
        ends: Vec<Node>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, GaveUp> {
        meter.take(nodes * size_of::<u32>() + drafted.len() * size_of::<Edge>())?;
        // Each bound is first that of its node's end, and moves down as the edges are filed.
        let mut bounds = vec![0; nodes + 1];
        for &(from, _) in drafted.keys() {
            meter.spend(1)?;
            bounds[from as usize] += 1;
        }
        for node in 1..=nodes {
            bounds[node] += bounds[node - 1];
        }
        let blank = SmallMove::of(Move::new(Piece::I, Turns::Zero, 0));
        let mut edges = vec![Edge { mv: blank, next: START, uses: 0 }; drafted.len()];
        for (&(from, mv), &(next, uses)) in drafted {
            meter.spend(1)?;
            bounds[from as usize] -= 1;
            edges[bounds[from as usize] as usize] = Edge { mv, next, uses };
        }
        for own in bounds.windows(2) {
            meter.spend(1)?;
            edges[own[0] as usize..own[1] as usize]
                .sort_unstable_by_key(|it| (Reverse(it.uses), it.mv));
        }
        Ok(Self { edges, bounds, ends })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.edges[..]) + size_of_val(&self.bounds[..])
    }

    pub(super) fn edges(&self, node: Node) -> &[Edge] {
        &self.edges[self.bounds[node as usize] as usize..self.bounds[node as usize + 1] as usize]
    }

    pub(super) fn is_end(&self, node: Node) -> bool {
        self.ends.contains(&node)
    }
}

/// For a station and a move, the next station and the number of tilings that play it.
type Moves = FxHashMap<(Station, SmallMove), (Station, u32)>;
type DraftedEdges = FxHashMap<(Node, SmallMove), (Node, u32)>;

/// The map so far, which all threads add to.
struct Draft {
    nodes: FxHashMap<Station, Node>,
    edges: DraftedEdges,
    bytes_left: usize,
}

impl Draft {
    fn add(&mut self, moves: Moves, solver: &Solver<'_>) -> Result<(), GaveUp> {
        // If this fails halfway then no memory is left, so a task that is run again fails too.
        let mut meter = solver.budget.clone().memory(std::mem::take(&mut self.bytes_left)).meter();
        meter.take(1)?;
        for ((from, mv), (to, uses)) in moves {
            meter.spend(4)?;
            let from = self.node_of(from, &mut meter)?;
            let next = self.node_of(to, &mut meter)?;
            meter.make_room(&mut self.edges)?;
            let (_, all_uses) = self.edges.entry((from, mv)).or_insert((next, 0));
            *all_uses = all_uses.saturating_add(uses);
        }
        self.bytes_left = meter.bytes_left();
        Ok(())
    }

    fn node_of(&mut self, station: Station, meter: &mut Meter<'_>) -> Result<Node, GaveUp> {
        meter.make_room(&mut self.nodes)?;
        let new = self.nodes.len() as Node;
        Ok(*self.nodes.entry(station).or_insert(new))
    }
}
