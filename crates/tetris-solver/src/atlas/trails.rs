//! The moves between the boards of an atlas that one thread has needed so far.

use std::ops::Range;

use tetris_geometry::Piece;
use tetris_search::GaveUp;

use super::boards::{AnyScout, Link, Step};
use crate::spot::Spot;

/// Stands for links that have not been looked for.
const UNKNOWN: [u32; 2] = [u32::MAX; 2];

pub(crate) struct Trails<'a> {
    scout: Box<dyn AnyScout + 'a>,
    /// By node and piece, where its links start and end.
    spans: Vec<[[u32; 2]; 7]>,
    links: Vec<Link>,
    steps: Vec<Step>,
    most_bytes: usize,
}

impl<'a> Trails<'a> {
    pub(super) fn new(scout: Box<dyn AnyScout + 'a>, most_bytes: usize) -> Self {
        // A link's place is kept in 32 bits.
        let most_bytes = most_bytes.min(u32::MAX as usize);
        Self { scout, spans: Vec::new(), links: Vec::new(), steps: Vec::new(), most_bytes }
    }

    /// The board once these pieces lie on the first one. No requirement may watch them.
    pub(crate) fn enter(&mut self, spots: &[Spot]) -> Link {
        self.scout.enter(spots)
    }

    /// The moves of a piece, in the order of its [links](Self::links). They are found afresh.
    pub(crate) fn steps(&mut self, from: Link, piece: Piece) -> &[Step] {
        self.steps.clear();
        if from.leads_on(piece) {
            self.scout.find_steps(from.node, piece, &mut self.steps);
        }
        &self.steps
    }

    /// The places of the boards that a piece leads to, the most used first.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn links(&mut self, from: Link, piece: Piece) -> Result<Range<usize>, GaveUp> {
        if !from.leads_on(piece) {
            return Ok(0..0);
        }
        match self.spans.get(from.node as usize).map_or(UNKNOWN, |spans| spans[piece.index()]) {
            UNKNOWN => self.find_links(from, piece),
            [start, end] => Ok(start as usize..end as usize),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn link(&self, place: usize) -> Link {
        self.links[place]
    }

    #[inline(never)]
    fn find_links(&mut self, from: Link, piece: Piece) -> Result<Range<usize>, GaveUp> {
        if self.bytes() > self.most_bytes {
            return Err(GaveUp::Memory);
        }
        self.scout.find_steps(from.node, piece, &mut self.steps);
        let start = self.links.len();
        self.links.extend(self.steps.iter().map(|step| step.to));
        if self.spans.len() <= from.node as usize {
            self.spans.resize(from.node as usize + 1, [UNKNOWN; 7]);
        }
        self.spans[from.node as usize][piece.index()] = [start as u32, self.links.len() as u32];
        Ok(start..self.links.len())
    }

    fn bytes(&self) -> usize {
        self.scout.bytes() + size_of_val(&self.spans[..]) + size_of_val(&self.links[..])
    }

    /// Starts afresh if little room is left, and says whether it did. Every link is then void.
    pub(crate) fn make_room(&mut self) -> bool {
        let is_crowded = self.bytes() > self.most_bytes / 2;
        if is_crowded {
            self.scout.forget();
            self.spans = Vec::new();
            self.links = Vec::new();
        }
        is_crowded
    }
}
