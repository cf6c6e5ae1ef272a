//! Finding orders by the subsets of the pieces that have been played.
//!
//! A state is such a subset, with the scorekeeper's record. It settles the board, so each is looked at
//! once however it was reached. Sets of queues then flow from the empty subset to the whole one.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tetris_engine::movegen::{AnyWidth, Bits, Frame, FrameJob};
use tetris_geometry::{Move, TSpin};
use tetris_search::{GaveUp, Meter};

use super::placer::{Placer, Position};
use super::{AnyOrders, Scored, Stage, Station, Stations, Step};
use crate::Earned;
use crate::matcher::{Block, Matcher, Offer};
use crate::scorekeeper::{Record, Scorekeeper};
use crate::spot::Spot;

/// With more blocks of queues than this, it pays to find the dead ends first.
const FEW_BLOCKS: usize = 1;
/// The subsets of so many spots are few enough for a plain table.
const LOW_SPOTS: usize = 12;

impl FrameJob for &Stage<'_> {
    type Output = Box<dyn AnyOrders>;

    fn run<B: Bits + 'static>(self, frame: AnyWidth<B>) -> Self::Output {
        Box::new(Orders {
            start: Position::of(self.board, &frame),
            placer: Placer::new(frame, self.steering.clone()),
            scorekeeper: self.scorekeeper,
            scored: Vec::new(),
            states: Vec::new(),
            low_ids: Vec::new(),
            ids: FxHashMap::default(),
            spots_by_piece: [0; 7],
            split_spots: 0,
            levels: Vec::new(),
            edges: Vec::new(),
            flow: Vec::new(),
        })
    }
}

/// What tells states apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Progress {
    /// A bit for each spot.
    played: u32,
    record: Record,
}

struct State<B> {
    progress: Progress,
    position: Position<B>,
    /// The pieces that have been played.
    offer: Offer,
    /// Its part of the list of edges, once that is known.
    edges: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
struct Edge {
    next: usize,
    spot: u8,
    /// The row of a move that is steered.
    row: Option<u8>,
    /// Only while the scorekeeper watches.
    spin: TSpin,
}

impl Edge {
    fn mv(self, spots: &[Spot]) -> Move {
        Move { row: self.row.map(u32::from), ..spots[usize::from(self.spot)].mv() }
    }
}

struct Orders<B> {
    placer: Placer<B>,
    start: Position<B>,
    scorekeeper: Scorekeeper,
    scored: Vec<Scored>,
    states: Vec<State<B>>,
    /// Where the states of the first few spots are. It is never cleared, so an entry may be stale.
    low_ids: Vec<u32>,
    /// Where the others are.
    ids: FxHashMap<Progress, usize>,
    /// For each piece, a bit for each of its spots.
    spots_by_piece: [u32; 7],
    split_spots: u32,
    /// The states by their number of pieces.
    levels: Vec<Vec<usize>>,
    edges: Vec<Edge>,
    /// For each state, the queues of one block that have come to it.
    flow: Vec<Block>,
}

impl<B: Bits> AnyOrders for Orders<B> {
    fn play(
        &mut self,
        spots: &[Spot],
        matcher: &mut Matcher,
        meter: &mut Meter<'_>,
    ) -> Result<bool, GaveUp> {
        B::at_full_speed(
            #[cfg_attr(optimised, inline(always))]
            || {
                self.begin(spots, meter)?;
                if matcher.open.len() > FEW_BLOCKS && !self.drop_dead_ends(spots, matcher, meter)? {
                    matcher.covered.fill(Block::default());
                    return Ok(false);
                }
                let mut covers_any = false;
                for block in 0..matcher.open.len() {
                    matcher.covered[block] = self.flow_through(block, spots, matcher, meter)?;
                    covers_any |= !matcher.covered[block].is_empty();
                }
                Ok(covers_any)
            },
        )
    }

    fn explore(
        &mut self,
        spots: &[Spot],
        matcher: &mut Matcher,
        meter: &mut Meter<'_>,
    ) -> Result<bool, GaveUp> {
        B::at_full_speed(
            #[cfg_attr(optimised, inline(always))]
            || {
                self.begin(spots, meter)?;
                self.drop_dead_ends(spots, matcher, meter)
            },
        )
    }

    fn list_stations(&self, spots: &[Spot], stations: &mut Stations) {
        for &id in self.levels.iter().flatten() {
            let State { progress, position, edges, .. } = &self.states[id];
            let piece_bit = |edge: &Edge| 1 << spots[usize::from(edge.spot)].piece.index();
            let edges = &self.edges[edges.clone().unwrap_or_default()];
            stations.all.push(Station {
                pieces: progress.played.count_ones() as u8,
                is_met: progress.record.is_met,
                onward: edges.iter().fold(0, |pieces, edge| pieces | piece_bit(edge)),
            });
            stations.words.extend((0..stations.words_each).map(|index| position.cells.word(index)));
        }
    }

    fn scored(&self) -> &[Scored] {
        &self.scored
    }

    fn steps(&self, spots: &[Spot], matcher: &Matcher, queues: &[Block], points: u32) -> Vec<Step> {
        // From the last level back: for each state, a move that leads on to the end.
        let mut way_on: Vec<Option<Edge>> = vec![None; self.states.len()];
        let mut can_end = vec![false; self.states.len()];
        let is_allowed = matcher.first_makes(queues);
        for (level, &id) in self
            .levels
            .iter()
            .enumerate()
            .rev()
            .flat_map(|(n, ids)| ids.iter().map(move |id| (n, id)))
        {
            let state = &self.states[id];
            let edges = &self.edges[state.edges.clone().unwrap_or_default()];
            way_on[id] = edges.iter().copied().find(|edge| can_end[edge.next]);
            let record = state.progress.record;
            let is_end = level + 1 == self.levels.len() && record.is_met && record.points == points;
            can_end[id] = (is_end || way_on[id].is_some()) && is_allowed(state.offer);
        }
        let mut steps = Vec::with_capacity(spots.len());
        let mut id = 0;
        while let Some(edge @ Edge { next, spot, spin, .. }) = way_on[id] {
            let before = &self.states[id];
            let after = &self.states[next];
            let earned = self.scorekeeper.scoring.map(|_| Earned {
                points: after.progress.record.points - before.progress.record.points,
                lines: (after.position.cleared ^ before.position.cleared).count_ones(),
                spin,
            });
            steps.push(Step { spot: spots[usize::from(spot)], mv: edge.mv(spots), earned });
            id = next;
        }
        steps
    }
}

impl<B: Bits> Orders<B> {
    #[cfg_attr(optimised, inline(always))]
    fn begin(&mut self, spots: &[Spot], meter: &mut Meter<'_>) -> Result<(), GaveUp> {
        self.states.clear();
        self.ids.clear();
        self.edges.clear();
        self.flow.clear();
        self.scored.clear();
        self.low_ids.resize(2 << spots.len().min(LOW_SPOTS), 0);
        self.spots_by_piece = [0; 7];
        self.split_spots = 0;
        for (index, spot) in spots.iter().enumerate() {
            self.spots_by_piece[spot.piece.index()] |= 1 << index;
            self.split_spots |= u32::from(spot.is_split()) << index;
        }
        self.levels.resize_with(spots.len() + 1, Vec::new);
        for level in &mut self.levels {
            level.clear();
        }
        let progress = Progress { played: 0, record: self.scorekeeper.start() };
        self.add_state(progress, self.start.clone(), Offer::START, meter)
    }

    /// The open queues of one block that get to the end.
    #[cfg_attr(optimised, inline(always))]
    fn flow_through(
        &mut self,
        block: usize,
        spots: &[Spot],
        matcher: &mut Matcher,
        meter: &mut Meter<'_>,
    ) -> Result<Block, GaveUp> {
        let mut covered = Block::default();
        self.flow[0] = matcher.open[block];
        for level in 0..self.levels.len() {
            let mut is_flowing = false;
            for index in 0..self.levels[level].len() {
                let id = self.levels[level][index];
                let come = std::mem::take(&mut self.flow[id])
                    .and(matcher.mask(self.states[id].offer, block));
                if come.is_empty() {
                    continue;
                }
                let record = self.states[id].progress.record;
                if level == spots.len() && record.is_met {
                    covered = covered.or(&come);
                    if self.scorekeeper.scoring.is_some() {
                        self.scored.push(Scored { points: record.points, block, queues: come });
                    }
                }
                for edge in self.edges_of(id, spots, matcher, meter)? {
                    let next = self.edges[edge].next;
                    self.flow[next] = self.flow[next].or(&come);
                    is_flowing = true;
                }
            }
            if !is_flowing {
                break;
            }
        }
        meter.spend(1 + self.states.len() / 16)?;
        Ok(covered)
    }

    /// Finds every state, and removes those that lead nowhere. Returns whether any is left.
    #[cfg_attr(optimised, inline(always))]
    fn drop_dead_ends(
        &mut self,
        spots: &[Spot],
        matcher: &mut Matcher,
        meter: &mut Meter<'_>,
    ) -> Result<bool, GaveUp> {
        let mut id = 0;
        while id < self.states.len() {
            self.edges_of(id, spots, matcher, meter)?;
            id += 1;
        }
        if self.levels[spots.len()].is_empty() {
            return Ok(false);
        }
        // States were found level by level, so each edge leads to a later one.
        let mut can_end = vec![false; self.states.len()];
        for (id, state) in self.states.iter_mut().enumerate().rev() {
            let all = state.edges.take().unwrap_or_default();
            let mut kept = all.start..all.start;
            for edge in all {
                self.edges[kept.end] = self.edges[edge];
                kept.end += usize::from(can_end[self.edges[edge].next]);
            }
            let is_whole = state.progress.played.count_ones() as usize == spots.len();
            can_end[id] = !kept.is_empty() || is_whole && state.progress.record.is_met;
            state.edges = Some(kept);
        }
        for level in &mut self.levels {
            level.retain(|&id| can_end[id]);
        }
        Ok(can_end[0])
    }

    #[cfg_attr(optimised, inline(always))]
    fn edges_of(
        &mut self,
        id: usize,
        spots: &[Spot],
        matcher: &mut Matcher,
        meter: &mut Meter<'_>,
    ) -> Result<Range<usize>, GaveUp> {
        if let Some(known) = &self.states[id].edges {
            return Ok(known.clone());
        }
        let State { progress, offer, .. } = self.states[id];
        let offers = matcher.next_offers(offer, meter)?;
        let from = self.states[id].position.clone();
        meter.step(from.cells.heap_bytes())?;
        let shadow = self.placer.frame.with_shadow(from.cells.clone());
        let first = self.edges.len();
        // Gathered without a branch for each spot, since few are offered and no one can guess which.
        let mut offered = 0;
        for (offer, of_piece) in offers.iter().zip(self.spots_by_piece) {
            offered |= if offer.is_some() { of_piece } else { 0 };
        }
        // A split piece waits for some row to clear.
        let waiting = if from.cleared == 0 { self.split_spots } else { 0 };
        let mut untried = offered & !progress.played & !waiting;
        while untried != 0 {
            let index = untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let spot = spots[index];
            let Some(offer) = offers[spot.piece.index()] else { continue };
            let Some((row, corner)) = self.placer.way_to(spot, &from, &shadow) else { continue };
            let played = progress.played | 1 << index;
            let mut record = progress.record;
            let mut spin = TSpin::None;
            if self.scorekeeper.is_watching(record) {
                let effect = self.placer.effect_of(spot, corner, &from, self.scorekeeper.table());
                let Some(after) = self.scorekeeper.after(record, &effect) else { continue };
                record = after;
                spin = effect.spin;
            }
            let progress = Progress { played, record };
            let next = self.id_of(progress);
            if next == self.states.len() {
                self.add_state(progress, self.placer.after(spot, corner, &from).0, offer, meter)?;
            }
            self.edges.push(Edge { next, spot: index as u8, row, spin });
        }
        self.states[id].edges = Some(first..self.edges.len());
        Ok(first..self.edges.len())
    }

    /// The state's place in the list. If it is new that is the end, where it must then be added.
    #[cfg_attr(optimised, inline(always))]
    fn id_of(&mut self, progress: Progress) -> usize {
        let end = self.states.len();
        let key = (progress.played as usize) << 1 | usize::from(progress.record.is_met);
        let Some(id) = self.low_ids.get_mut(key).filter(|_| progress.record.is_plain()) else {
            return *self.ids.entry(progress).or_insert(end);
        };
        if self.states.get(*id as usize).is_none_or(|state| state.progress != progress) {
            *id = end as u32;
        }
        *id as usize
    }

    #[cfg_attr(optimised, inline(always))]
    fn add_state(
        &mut self,
        progress: Progress,
        position: Position<B>,
        offer: Offer,
        meter: &mut Meter<'_>,
    ) -> Result<(), GaveUp> {
        if self.states.len() == self.states.capacity() {
            // Its entry, flow and about four edges come to as much again.
            meter.take(
                self.states.len() * (4 * size_of::<State<B>>() + position.cells.heap_bytes()),
            )?;
        }
        self.levels[progress.played.count_ones() as usize].push(self.states.len());
        self.states.push(State { progress, position, offer, edges: None });
        self.flow.push(Block::default());
        Ok(())
    }
}
