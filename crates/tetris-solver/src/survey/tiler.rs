//! Every way to fill some gaps with some pieces, whatever the order of play.
//!
//! It fills the first gap, again and again, going along the longer side. The gaps that are then left
//! take few forms, so each form's ways on are found once and kept as a graph.
//!
//! A shape may have a margin: cells that a piece may take, if it fills some gap too.
//!
//! Near the end, most ways on need other pieces than are left. So each has a filter with a bit for
//! each multiset that it can end with. A multiset's bit is a sum over its pieces, which makes a
//! way's filter that of the next node, rotated by its own piece.

use std::ops::{ControlFlow, Range, RangeInclusive};

use rustc_hash::FxHashMap;
use tetris_geometry::{Cell, Piece};
use tetris_search::{GaveUp, Meter};

use crate::multiset::Multiset;
use crate::spot::{Spot, each_spot};

/// A set of gaps, by their numbers.
type Gaps = u128;
type NodeId = u32;
/// A bit for each multiset that may fill some gaps. Several share a bit, so it can only rule out.
type Filter = u128;

/// By piece. With these, no two multisets of the same size up to 2 have the same sum, and few of 3.
const FILTER_STEPS: [u32; 7] = [0, 1, 5, 24, 37, 67, 114];
/// More gaps have so many tilings that their filter would be slow to make, and let all through.
const MOST_GAPS_TO_FILTER: u32 = 24;

/// The node with no gaps left.
const FILLED: NodeId = 0;
/// Stands for gaps that no pieces can fill.
const UNFILLABLE: NodeId = NodeId::MAX;

struct Node {
    gaps: Gaps,
    /// Its part of the list of edges, once that is known.
    edges: Option<Range<u32>>,
    /// The filters of those together.
    filter: Filter,
}

#[derive(Clone, Copy)]
struct Edge {
    piece: Piece,
    is_split: bool,
    spot: u32,
    next: NodeId,
    filter: Filter,
}

#[derive(Clone)]
pub(crate) struct Spots {
    spots: Vec<Spot>,
    /// For each gap, the spots whose first gap it is, with all their gaps. Whole pieces come first.
    by_first_gap: Vec<Vec<(Gaps, u32)>>,
    /// The cells of the margin are numbered after the gaps.
    margin: usize,
    /// For each gap, the cells that still matter once all before it are filled.
    in_play: Vec<Gaps>,
}

impl Spots {
    /// The spots within `gaps` and `margin`, which are at most 128, where the `clearing` rows may fill.
    pub(crate) fn new(
        mut gaps: Vec<Cell>,
        margin: &[Cell],
        clearing: u128,
        meter: &mut Meter<'_>,
    ) -> Result<Self, GaveUp> {
        let columns = gaps.iter().map(|gap| gap.column);
        let span = columns.clone().max().unwrap_or(0) - columns.min().unwrap_or(0);
        let rows = gaps.iter().fold(0_u128, |rows, gap| rows | 1 << gap.row);
        let is_by_column = rows.count_ones() <= u32::from(span) + 1;
        gaps.sort_by_cached_key(|gap| (is_by_column.then_some(gap.column), gap.row, gap.column));
        let mut spots = Vec::new();
        let mut by_first_gap = vec![Vec::new(); gaps.len()];
        let cells = [&gaps, margin].concat();
        for piece in Piece::ALL {
            each_spot(piece, &cells, clearing, &mut |spot, taken| {
                meter.spend(16)?;
                let first_cell = taken.trailing_zeros() as usize;
                let Some(starting_here) = by_first_gap.get_mut(first_cell) else { return Ok(()) };
                meter.push(starting_here, (taken, spots.len() as u32))?;
                meter.push(&mut spots, spot)
            })?;
        }
        for starting_here in &mut by_first_gap {
            let is_split = |&mut (_, spot): &mut (Gaps, u32)| spots[spot as usize].is_split();
            let split = Vec::from_iter(starting_here.extract_if(.., is_split));
            starting_here.extend(split);
        }
        let mut in_play = vec![0; Gaps::BITS as usize + 1];
        for (gap, starting_here) in by_first_gap.iter().enumerate().rev() {
            let later = in_play[gap + 1] | 1 << gap;
            in_play[gap] = starting_here.iter().fold(later, |cells, (taken, _)| cells | taken);
        }
        Ok(Self { spots, by_first_gap, margin: margin.len(), in_play })
    }

    /// The spots that fill the first of `gaps` and lie within them, each with the gaps that it leaves.
    fn fitting(&self, gaps: Gaps) -> impl Iterator<Item = (u32, Gaps)> {
        let starting_here = self.by_first_gap[gaps.trailing_zeros() as usize].iter();
        starting_here.filter(move |(taken, _)| taken & !gaps == 0).map(move |&(taken, spot)| {
            let left = gaps & !taken;
            (spot, left & self.in_play[left.trailing_zeros() as usize])
        })
    }
}

pub(crate) struct Tiler<'a> {
    spots: &'a Spots,
    /// Filters repay their making only if every tiling is wanted, and hold only if every piece is used.
    has_filters: bool,
    ids: FxHashMap<Gaps, NodeId>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

/// Hears of each tiling, and may end the search.
pub(crate) type Visitor<'v, 'm> =
    dyn FnMut(&[Spot], &mut Meter<'m>) -> Result<ControlFlow<()>, GaveUp> + 'v;

impl<'a> Tiler<'a> {
    pub(crate) fn new(spots: &'a Spots) -> Self {
        let filled = Node { gaps: 0, edges: Some(0..0), filter: 1 };
        Self {
            spots,
            has_filters: false,
            ids: FxHashMap::from_iter([(0, FILLED)]),
            nodes: vec![filled],
            edges: Vec::new(),
        }
    }

    /// The memory that the graph has taken so far.
    pub(crate) fn bytes(&self) -> usize {
        self.ids.capacity() * size_of::<(Gaps, NodeId)>()
            + self.nodes.capacity() * size_of::<Node>()
            + self.edges.capacity() * size_of::<Edge>()
    }

    /// Visits each tiling that uses only `pieces`, and has a number of split pieces in this range.
    /// With a margin, it must use them all.
    pub(crate) fn each_tiling<'m>(
        &mut self,
        pieces: Multiset,
        splits: RangeInclusive<u8>,
        meter: &mut Meter<'m>,
        visit: &mut Visitor<'_, 'm>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        let pieces_to_place =
            if self.spots.margin > 0 { pieces.len() } else { self.spots.by_first_gap.len() / 4 };
        self.has_filters = pieces.len() == pieces_to_place && splits == (0..=u8::MAX);
        let start = self.node_of(self.spots.in_play[0], meter)?;
        if start == UNFILLABLE {
            return Ok(ControlFlow::Continue(()));
        }
        let mut walk = Walk {
            pieces_to_place,
            tiler: self,
            meter,
            visit,
            splits,
            chosen: Vec::new(),
            split_pieces: Vec::new(),
            dead_ends: FxHashMap::default(),
            is_stopped: false,
        };
        let steps =
            Piece::ALL.map(|piece| pieces.count(piece) as u32 * FILTER_STEPS[piece.index()]);
        walk.fill(start, pieces, steps.iter().sum())?;
        walk.meter.give_back(walk.dead_ends.capacity() * size_of::<((NodeId, Multiset), u8)>());
        Ok(if walk.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// A node is made only once some pieces, of any kinds, are known to fill its gaps.
    fn node_of(&mut self, gaps: Gaps, meter: &mut Meter<'_>) -> Result<NodeId, GaveUp> {
        if let Some(&id) = self.ids.get(&gaps) {
            return Ok(id);
        }
        meter.spend(4)?;
        let mut id = UNFILLABLE;
        for (_, left) in self.spots.fitting(gaps) {
            if self.node_of(left, meter)? != UNFILLABLE {
                id = self.nodes.len() as NodeId;
                meter.push(&mut self.nodes, Node { gaps, edges: None, filter: Filter::MAX })?;
                break;
            }
        }
        meter.make_room(&mut self.ids)?;
        self.ids.insert(gaps, id);
        Ok(id)
    }

    fn edges_of(&mut self, node: NodeId, meter: &mut Meter<'_>) -> Result<Range<u32>, GaveUp> {
        let Node { gaps, ref edges, .. } = self.nodes[node as usize];
        if let Some(known) = edges {
            return Ok(known.clone());
        }
        if self.has_filters && gaps.count_ones() <= MOST_GAPS_TO_FILTER {
            for (_, left) in self.spots.fitting(gaps) {
                let next = self.node_of(left, meter)?;
                if next != UNFILLABLE {
                    self.edges_of(next, meter)?;
                }
            }
        }
        let first = self.edges.len() as u32;
        let mut any_filter = 0;
        for (spot, left) in self.spots.fitting(gaps) {
            let next = self.node_of(left, meter)?;
            if next != UNFILLABLE {
                let own = self.spots.spots[spot as usize];
                let filter =
                    self.nodes[next as usize].filter.rotate_left(FILTER_STEPS[own.piece.index()]);
                any_filter |= filter;
                let edge = Edge { piece: own.piece, is_split: own.is_split(), spot, next, filter };
                meter.push(&mut self.edges, edge)?;
            }
        }
        let edges = first..self.edges.len() as u32;
        self.nodes[node as usize] = Node { gaps, edges: Some(edges.clone()), filter: any_filter };
        Ok(edges)
    }
}

struct Walk<'w, 'a, 'v, 'm> {
    tiler: &'w mut Tiler<'a>,
    meter: &'w mut Meter<'m>,
    visit: &'w mut Visitor<'v, 'm>,
    splits: RangeInclusive<u8>,
    pieces_to_place: usize,
    chosen: Vec<Spot>,
    split_pieces: Vec<Spot>,
    /// For a node and the pieces left, the most split pieces with which it is known to have no tiling.
    dead_ends: FxHashMap<(NodeId, Multiset), u8>,
    is_stopped: bool,
}

impl Walk<'_, '_, '_, '_> {
    /// Returns `false` only if no tiling goes on from here, whatever was chosen before. `sum` is that of
    /// the filter steps of the pieces that are `left`.
    fn fill(&mut self, node: NodeId, left: Multiset, sum: u32) -> Result<bool, GaveUp> {
        let splits = self.split_pieces.len() as u8;
        if node == FILLED {
            if self.chosen.len() < self.pieces_to_place {
                return Ok(false);
            }
            if self.splits.contains(&splits) {
                self.is_stopped = (self.visit)(&self.chosen, self.meter)?.is_break();
            }
            return Ok(true);
        }
        let splits_left = self.splits.end() - splits;
        // With two pieces to go, or four and filters, searching again is as quick as looking up.
        let few = if self.tiler.has_filters { 4 } else { 2 };
        let is_worth_remembering = self.pieces_to_place - self.chosen.len() > few;
        if is_worth_remembering
            && self.dead_ends.get(&(node, left)).is_some_and(|&most| most >= splits_left)
        {
            return Ok(false);
        }
        self.meter.spend(1)?;
        let mut may_go_on = false;
        let bit = if self.tiler.has_filters { 1 << (sum % Filter::BITS) } else { Filter::MAX };
        let mut edges = self.tiler.edges_of(node, self.meter)?;
        if splits_left == 0 {
            let all = &self.tiler.edges[edges.start as usize..edges.end as usize];
            edges.end = edges.start + all.partition_point(|edge| !edge.is_split) as u32;
        }
        for first in edges.clone().step_by(64) {
            let some = &self.tiler.edges[first as usize..edges.end.min(first + 64) as usize];
            // Gathered without a branch for each, since no one can guess which will pass.
            let mut passing = some.iter().rev().fold(0, |passing, edge| {
                let has_piece = left.count(edge.piece) > 0;
                let is_let_through = edge.filter & bit != 0;
                passing << 1 | u64::from(has_piece & is_let_through)
            });
            while passing != 0 {
                let edge = self.tiler.edges[(first + passing.trailing_zeros()) as usize];
                passing &= passing - 1;
                let Some(left) = left.without(edge.piece) else { continue };
                may_go_on |= self.follow(edge, left, sum)?;
                if self.is_stopped {
                    return Ok(true);
                }
            }
        }
        if is_worth_remembering && !may_go_on {
            self.meter.make_room(&mut self.dead_ends)?;
            self.dead_ends.insert((node, left), splits_left);
        }
        Ok(may_go_on)
    }

    fn follow(&mut self, edge: Edge, left: Multiset, sum: u32) -> Result<bool, GaveUp> {
        let spot = self.tiler.spots.spots[edge.spot as usize];
        if edge.is_split {
            if self.waits_for_itself(spot) {
                return Ok(true);
            }
            self.split_pieces.push(spot);
        }
        self.chosen.push(spot);
        let may_go_on = self.fill(edge.next, left, sum - FILTER_STEPS[edge.piece.index()])?;
        self.chosen.pop();
        if edge.is_split {
            self.split_pieces.pop();
        }
        Ok(may_go_on)
    }

    /// A split piece waits for the rows that it skips, and those for every piece in them.
    fn waits_for_itself(&self, spot: Spot) -> bool {
        let mut awaited = spot.skipped_rows();
        loop {
            let in_awaited_rows =
                self.split_pieces.iter().filter(|other| other.rows & awaited != 0);
            let further = in_awaited_rows.fold(awaited, |rows, other| rows | other.skipped_rows());
            if further == awaited {
                return awaited & spot.rows != 0;
            }
            awaited = further;
        }
    }
}
