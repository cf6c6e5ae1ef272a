//! Work shared by all the queues that hold the same pieces, where the gaps are too narrow to tile first.
//!
//! One search plays those pieces in every order that some queue offers, and keeps only the positions
//! that can still be cleared. They are few, so each queue is then a short walk.

use rustc_hash::FxHashMap;
use tetris_engine::movegen::Bits;
use tetris_geometry::{Move, Piece, Turns};
use tetris_search::{GaveUp, Meter};

use crate::field::{Field, FieldJob, Placement, Remainder, rows_filled};
use crate::hand::Hand;
use crate::matcher::{Matcher, Offer};
use crate::multiset::Multiset;
use crate::pruning::Supply;
use crate::spot::Spot;

/// Bounds the recursion, and lets a count fit in a byte.
pub(crate) const MAX_PIECES: usize = 64;

type Node = u32;
const CLEARED: Node = 0;

#[derive(Clone, Copy)]
struct Edge {
    piece: Piece,
    turns: Turns,
    column: u16,
    row: u16,
    /// A bit for each of the piece's rows that it fills, from its lowest.
    fills: u8,
    next: Node,
}

pub(crate) struct Graph {
    edges: Vec<Vec<Edge>>,
    start: Option<Node>,
    /// For each node and front piece, the last walk that came by.
    visits: Vec<[u32; 7]>,
    walks: u32,
}

/// The pieces to play in every order.
pub(crate) struct AllOrders<'q> {
    pub(crate) queues: &'q mut Matcher,
    pub(crate) pieces: Multiset,
    pub(crate) to_play: usize,
}

struct Builder<'q, 'm, B> {
    queues: &'q mut Matcher,
    field: Field<B>,
    meter: Meter<'m>,
    known: FxHashMap<(B, Multiset), Option<Node>>,
    edges: Vec<Vec<Edge>>,
    options: Vec<Placement>,
}

impl<'m> FieldJob<'m> for AllOrders<'_> {
    type Output = Graph;

    fn run<B: Bits>(self, field: Field<B>, meter: Meter<'m>) -> Result<Graph, GaveUp> {
        let stack = field.start.clone();
        let Self { queues, pieces, to_play } = self;
        let mut builder = Builder::new(queues, field, meter);
        let start = builder.explore(&stack, Offer::START, pieces, to_play)?;
        let visits = vec![[0; 7]; builder.edges.len()];
        Ok(Graph { edges: builder.edges, start, visits, walks: 0 })
    }
}

impl Graph {
    pub(crate) fn clears(&mut self, queue: &[Piece], hold: bool) -> bool {
        self.walks += 1;
        self.start.is_some_and(|start| self.walk(start, Hand::first(queue), queue, hold))
    }

    /// Each set of placed pieces that some order plays, from the lowest piece up. They lie within 128 rows.
    pub(crate) fn tilings(&self, meter: &mut Meter<'_>) -> Result<Vec<Vec<Spot>>, GaveUp> {
        // Sorted spots settle the position, and the rows that have cleared.
        let mut level = FxHashMap::from_iter(self.start.map(|node| (Vec::new(), (node, 0))));
        while level.values().any(|&(node, _)| node != CLEARED) {
            let mut next_level = FxHashMap::default();
            for (spots, (node, cleared)) in level {
                for edge in &self.edges[node as usize] {
                    let mv = Move::new(edge.piece, edge.turns, edge.column);
                    let (spot, filled) = Spot::of_move(mv, edge.row.into(), edge.fills, cleared);
                    let (before, after) = spots.split_at(spots.partition_point(|it| *it < spot));
                    let more = [before, &[spot], after].concat();
                    let bytes = size_of_val(&more[..]);
                    meter.step(bytes)?;
                    meter.make_room(&mut next_level)?;
                    if next_level.insert(more, (edge.next, cleared | filled)).is_none() {
                        meter.take(bytes)?;
                    }
                }
                meter.give_back(size_of_val(&spots[..]));
            }
            level = next_level;
        }
        let mut tilings = Vec::from_iter(level.into_keys());
        for spots in &mut tilings {
            meter.spend(spots.len())?;
            spots.sort_by_cached_key(|spot| {
                (spot.rows.trailing_zeros(), spot.tile().cells[0].column)
            });
        }
        Ok(tilings)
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
            let Edge { piece, next, .. } = self.edges[node as usize][edge];
            (piece == hand.front || Some(piece) == other)
                && self.walk(next, hand.after(queue, piece), queue, hold)
        })
    }
}

impl<'q, 'm, B: Bits> Builder<'q, 'm, B> {
    fn new(queues: &'q mut Matcher, field: Field<B>, meter: Meter<'m>) -> Self {
        // The first node is the cleared board, which has no edges.
        let edges = vec![Vec::new()];
        Self { queues, field, meter, known: FxHashMap::default(), edges, options: Vec::new() }
    }

    /// The node of a position, if some order of `to_play` of the pieces clears it.
    fn explore(
        &mut self,
        stack: &Remainder<B>,
        offer: Offer,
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
        let offers = self.queues.next_offers(offer, &mut self.meter)?;
        for piece in Piece::ALL {
            let Some(left) = pieces.without(piece) else { continue };
            let Some(offer) = offers[piece.index()] else { continue };
            let from_first_straight = if left.count(Piece::I) > 0 { to_play - 1 } else { 0 };
            let counts = Piece::ALL.map(|kind| left.count(kind));
            let supply = Supply::new(counts, to_play - 1, from_first_straight);
            let first_option = self.options.len();
            self.field.placements(stack, piece, &mut self.options);
            for option in first_option..self.options.len() {
                self.meter.step(key.0.heap_bytes())?;
                let at = self.options[option];
                if let Some(next) = self.field.play(stack, at)
                    && self.field.refute(&next, &supply).is_none()
                    && let Some(node) = self.explore(&next, offer, left, to_play - 1)?
                {
                    edges.push(self.edge(stack, at, node));
                }
            }
            self.options.truncate(first_option);
        }
        let node = (!edges.is_empty()).then_some(self.edges.len() as Node);
        if node.is_some() {
            self.meter.take(size_of::<Edge>() * edges.capacity() + 96)?;
            self.edges.push(edges);
        }
        self.meter.take(key.0.heap_bytes())?;
        self.meter.make_room(&mut self.known)?;
        self.known.insert(key, node);
        Ok(node)
    }

    fn edge(&self, from: &Remainder<B>, at: Placement, next: Node) -> Edge {
        let row = self.field.row_of(at) as usize;
        let fills = rows_filled(&self.field, &self.field.cells_of(at).or(&from.cells), row);
        let column = self.field.to_move(at).column;
        Edge { piece: at.piece, turns: at.turns, column, row: row as u16, fills, next }
    }
}

/// Its caller falls back on separate searches, which would hide a graph that always gives up.
#[test]
fn a_graph_gives_the_answers_of_a_plain_search() {
    use tetris_oracle::{Plain, clearing_tilings};

    use crate::matcher::Batch;
    use crate::queues::Borrowed;
    use crate::{Rules, Solver};

    let board = tetris_oracle::grid(&["######...."; 5].join("/"));
    let solver = Solver::new(
        tetris_engine::Board::from_grid(&board).unwrap(),
        Rules::default().with_lines(5),
    );
    let goal = solver.goals_up_to(5).next().unwrap();
    let mut rng = tetris_oracle::Rng::new(4);
    let mut queue = Piece::ALL;
    let queues = [(); 200].map(|()| {
        queue.swap(rng.below(7), rng.below(7));
        queue
    });
    let batch = Batch::new(&Borrowed(&queues[..]), 0..queues.len(), goal.pieces, false);
    let pieces = Multiset::of(&Piece::ALL);
    let orders = AllOrders { queues: &mut Matcher::new(batch), pieces, to_play: goal.pieces };
    let mut graph = solver.start.with_field(goal, None, solver.budget.meter(), orders).unwrap();
    let mut seen = [false; 2];
    for queue in queues {
        let plays = clearing_tilings(&Plain::new(&board), &queue[..goal.pieces], false, None);
        let clears = !plays.is_empty();
        assert_eq!(graph.clears(&queue, false), clears);
        seen[usize::from(clears)] = true;
    }
    assert_eq!(seen, [true; 2]);
}
