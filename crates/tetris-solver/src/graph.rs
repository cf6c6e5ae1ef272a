//! Work shared by all the queues that hold the same pieces, on a board too tall to tile first.
//!
//! One search plays those pieces in every order, and keeps only the positions that can still be
//! cleared. They are few, so each queue is then a short walk.

use rustc_hash::FxHashMap;
use tetris_engine::movegen::Bits;
use tetris_geometry::Piece;
use tetris_search::{GaveUp, Meter};

use crate::field::{Field, FieldJob, Placement, Remainder};
use crate::hand::Hand;
use crate::multiset::Multiset;
use crate::pruning::Supply;

/// Bounds the recursion, and lets a count fit in a byte.
pub(crate) const MAX_PIECES: usize = 64;

type Node = u32;
const CLEARED: Node = 0;

pub(crate) struct Graph {
    edges: Vec<Vec<(Piece, Node)>>,
    start: Option<Node>,
    /// For each node and front piece, the last walk that came by.
    visits: Vec<[u32; 7]>,
    walks: u32,
}

/// The pieces to play in every order.
pub(crate) struct AllOrders {
    pub(crate) pieces: Multiset,
    pub(crate) to_play: usize,
}

struct Builder<'m, B> {
    field: Field<B>,
    meter: Meter<'m>,
    known: FxHashMap<(B, Multiset), Option<Node>>,
    edges: Vec<Vec<(Piece, Node)>>,
    options: Vec<Placement>,
}

impl<'m> FieldJob<'m> for AllOrders {
    type Output = Graph;

    fn run<B: Bits>(self, field: Field<B>, meter: Meter<'m>) -> Result<Graph, GaveUp> {
        let stack = field.start.clone();
        let mut builder = Builder::new(field, meter);
        let start = builder.explore(&stack, self.pieces, self.to_play)?;
        let visits = vec![[0; 7]; builder.edges.len()];
        Ok(Graph { edges: builder.edges, start, visits, walks: 0 })
    }
}

impl Graph {
    pub(crate) fn clears(&mut self, queue: &[Piece], hold: bool) -> bool {
        self.walks += 1;
        self.start.is_some_and(|start| self.walk(start, Hand::first(queue), queue, hold))
    }

    fn walk(&mut self, node: Node, hand: Hand, queue: &[Piece], hold: bool) -> bool {
        if node == CLEARED {
            return true;
        }
        // The node settles which pieces are played, so a second visit would fail as the first did.
        let last_visit = &mut self.visits[node as usize][hand.front.index()];
        if std::mem::replace(last_visit, self.walks) == self.walks {
            return false;
        }
        let other = hand.other(queue, hold);
        (0..self.edges[node as usize].len()).any(|edge| {
            let (piece, next) = self.edges[node as usize][edge];
            (piece == hand.front || Some(piece) == other)
                && self.walk(next, hand.after(queue, piece), queue, hold)
        })
    }
}

impl<'m, B: Bits> Builder<'m, B> {
    fn new(field: Field<B>, meter: Meter<'m>) -> Self {
        // The first node is the cleared board, which has no edges.
        let edges = vec![Vec::new()];
        Self { field, meter, known: FxHashMap::default(), edges, options: Vec::new() }
    }

    /// The node of a position, if some order of `to_play` of the pieces clears it.
    fn explore(
        &mut self,
        stack: &Remainder<B>,
        pieces: Multiset,
        to_play: usize,
    ) -> Result<Option<Node>, GaveUp> {
        if to_play == 0 {
            return Ok(Some(CLEARED));
        }
        let key = (stack.cells.clone(), pieces);
        if let Some(&node) = self.known.get(&key) {
            return Ok(node);
        }
        let mut edges = Vec::new();
        for piece in Piece::ALL {
            let Some(left) = pieces.without(piece) else { continue };
            let from_first_straight = if left.count(Piece::I) > 0 { to_play - 1 } else { 0 };
            let counts = Piece::ALL.map(|kind| left.count(kind));
            let supply = Supply::new(counts, to_play - 1, from_first_straight);
            let first_option = self.options.len();
            self.field.placements(stack, piece, &mut self.options);
            for option in first_option..self.options.len() {
                self.meter.step(key.0.heap_bytes())?;
                let next = self.field.play(stack, self.options[option]);
                if let Some(next) = next.filter(|next| self.field.refute(next, &supply).is_none()) {
                    edges.extend(self.explore(&next, left, to_play - 1)?.map(|node| (piece, node)));
                }
            }
            self.options.truncate(first_option);
        }
        let node = (!edges.is_empty()).then_some(self.edges.len() as Node);
        if node.is_some() {
            self.meter.take(8 * edges.capacity() + 96)?;
            self.edges.push(edges);
        }
        self.meter.take(key.0.heap_bytes())?;
        self.meter.make_room(&mut self.known)?;
        self.known.insert(key, node);
        Ok(node)
    }
}

/// Its caller falls back on separate searches, which would hide a graph that always gives up.
#[test]
fn a_graph_gives_the_answers_of_separate_searches() {
    use crate::{Answer, Rules, Solver};

    let board = tetris_oracle::grid(&["######....", "/"].repeat(6).concat()[..65]);
    let solver = Solver::new(
        tetris_engine::Board::from_grid(&board).unwrap(),
        Rules::default().with_lines(6),
    );
    let goal = solver.start.goals(6).next().unwrap();
    let orders = AllOrders { pieces: Multiset::of(&Piece::ALL), to_play: goal.pieces };
    let mut graph = solver.start.with_field(goal, None, solver.budget.meter(), orders).unwrap();
    let mut rng = tetris_oracle::Rng::new(4);
    let mut queue = Piece::ALL;
    let mut seen = [false; 2];
    for _ in 0..300 {
        queue.swap(rng.below(7), rng.below(7));
        let clears = matches!(solver.solve(&queue), Answer::Yes(_));
        assert_eq!(graph.clears(&queue, false), clears);
        seen[usize::from(clears)] = true;
    }
    assert_eq!(seen, [true; 2]);
}
