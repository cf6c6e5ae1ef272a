//! The atlas's table and the moves between its boards, for each kind of set of cells.

use rustc_hash::FxHashMap;
use tetris_engine::Steering;
use tetris_engine::movegen::{AnyWidth, Bits, Frame, FrameJob, Resting};
use tetris_geometry::{Move, Piece};
use tetris_search::{GaveUp, Meter};

use crate::Solver;
use crate::field::rows_filled;
use crate::scorekeeper::{Effect, Scorekeeper};
use crate::spot::Spot;
use crate::survey::{Station, Stations};

/// A board that a scout has come to.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// Its number, which only that scout knows.
    pub(crate) node: u32,
    /// How many tilings pass through it. The more, the better it is likely to be.
    pub(crate) uses: u32,
    /// A bit for each piece that may lead on to a clear.
    pub(crate) onward: u8,
    /// Whether the board is cleared as the rules ask.
    pub(crate) is_end: bool,
}

impl Link {
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn leads_on(self, piece: Piece) -> bool {
        self.onward >> piece.index() & 1 == 1
    }
}

/// A move to another board of the atlas.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) mv: Move,
    pub(crate) row: usize,
    /// A bit for each of the piece's rows that it fills, from its lowest.
    pub(crate) fills: u8,
    pub(crate) to: Link,
}

pub(super) trait AnyBoards: Send + Sync {
    fn add(&mut self, stations: &Stations, meter: &mut Meter<'_>) -> Result<(), GaveUp>;
    fn bytes(&self) -> usize;
    fn scout(&self) -> Box<dyn AnyScout + '_>;
}

/// Finds moves, and numbers the boards that they lead to.
pub(super) trait AnyScout: Send {
    /// The board once these pieces lie on the first one. No requirement may watch them.
    fn enter(&mut self, spots: &[Spot]) -> Link;
    /// Replaces `steps` with the moves of a piece, those to the most used boards first.
    fn find_steps(&mut self, node: u32, piece: Piece, steps: &mut Vec<Step>);
    fn bytes(&self) -> usize;
    fn forget(&mut self);
}

/// What an atlas is made for.
pub(super) struct Ground<'a> {
    pub(super) solver: &'a Solver<'a>,
    pub(super) rows: usize,
    /// The numbers of pieces with which an empty board is a clear.
    pub(super) clears: Vec<usize>,
}

impl FrameJob for Ground<'_> {
    type Output = Box<dyn AnyBoards>;

    fn run<B: Bits + 'static>(self, frame: AnyWidth<B>) -> Self::Output {
        let Self { solver, rows, clears } = self;
        // A board that nothing clears may be taller than the frame.
        let start =
            if clears.is_empty() { frame.below(0) } else { frame.cells_of(&solver.start.board) };
        Box::new(Boards {
            levels: Vec::new(),
            start,
            frame,
            rows,
            clears,
            steering: solver.rules.steering.clone(),
            scorekeeper: solver.rules.scorekeeper(),
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    uses: u32,
    onward: u8,
}

/// All that bears on later moves.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Position<B> {
    cells: B,
    pieces: u8,
    is_met: bool,
}

struct Boards<B> {
    /// The boards of each [`level`].
    levels: Vec<FxHashMap<B, Entry>>,
    start: B,
    frame: AnyWidth<B>,
    rows: usize,
    clears: Vec<usize>,
    steering: Steering,
    scorekeeper: Scorekeeper,
}

fn level(pieces: u8, is_met: bool) -> usize {
    2 * usize::from(pieces) + usize::from(is_met)
}

impl<B: Bits> AnyBoards for Boards<B> {
    fn add(&mut self, stations: &Stations, meter: &mut Meter<'_>) -> Result<(), GaveUp> {
        let size = self.frame.rows() * self.frame.width();
        let cells = stations.words.chunks(stations.words_each);
        for (&Station { pieces, is_met, onward }, words) in stations.all.iter().zip(cells) {
            if self.levels.len() <= level(pieces, is_met) {
                self.levels.resize_with(level(pieces, is_met) + 1, FxHashMap::default);
            }
            let boards = &mut self.levels[level(pieces, is_met)];
            meter.make_room(boards)?;
            let entry = boards.entry(B::from_words(words, size)).or_default();
            entry.uses = entry.uses.saturating_add(1);
            entry.onward |= onward;
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let each = size_of::<(B, Entry)>() + 1 + self.start.heap_bytes();
        self.levels.iter().map(|boards| boards.capacity() * 8 / 7 * each).sum()
    }

    fn scout(&self) -> Box<dyn AnyScout + '_> {
        Box::new(Scout { boards: self, positions: Vec::new(), nodes: FxHashMap::default() })
    }
}

struct Scout<'a, B> {
    boards: &'a Boards<B>,
    positions: Vec<Position<B>>,
    nodes: FxHashMap<Position<B>, u32>,
}

impl<B: Bits> Scout<'_, B> {
    fn entry(&self, Position { cells, pieces, is_met }: &Position<B>) -> Option<Entry> {
        self.boards.levels.get(level(*pieces, *is_met))?.get(cells).copied()
    }

    fn link(&mut self, position: Position<B>, Entry { uses, onward }: Entry) -> Link {
        let is_end = position.cells.is_empty()
            && position.is_met
            && self.boards.clears.contains(&position.pieces.into());
        let node = *self.nodes.entry(position).or_insert_with_key(|position| {
            self.positions.push(position.clone());
            self.positions.len() as u32 - 1
        });
        Link { node, uses, onward, is_end }
    }

    /// Adds a move with its corner on this cell, if it leads to a board of the atlas.
    fn try_move(
        &mut self,
        from: &Position<B>,
        mv: Move,
        corner: usize,
        steps: &mut Vec<Step>,
    ) -> Option<()> {
        let Boards { frame, steering, scorekeeper, .. } = self.boards;
        let filled = frame.piece_at(mv.piece, mv.turns, corner).or(&from.cells);
        let (cells, lines) = frame.clear_rows(filled.clone());
        let mut record = scorekeeper.start();
        record.is_met = from.is_met;
        if scorekeeper.is_watching(record) {
            let spin = frame.best_spin(&from.cells, mv.piece, mv.turns, corner, steering, None);
            let effect = Effect { lines: lines as u32, spin, empties_board: cells.is_empty() };
            record = scorekeeper.after(record, &effect)?;
        }
        let position = Position { cells, pieces: from.pieces + 1, is_met: record.is_met };
        let entry = self.entry(&position)?;
        let row = corner / frame.width();
        let step = Step {
            mv: Move {
                column: (corner % frame.width()) as u16,
                row: mv.row.map(|_| row as u32),
                ..mv
            },
            row,
            fills: if lines == 0 { 0 } else { rows_filled(frame, &filled, row) },
            to: self.link(position, entry),
        };
        // The boards that the most tilings pass through come first.
        steps.insert(steps.partition_point(|it| it.to.uses >= step.to.uses), step);
        Some(())
    }
}

impl<B: Bits> AnyScout for Scout<'_, B> {
    fn enter(&mut self, spots: &[Spot]) -> Link {
        let Boards { frame, start, scorekeeper, .. } = self.boards;
        let mut cells = start.clone();
        for cell in spots.iter().flat_map(|spot| spot.tile().cells) {
            cells.insert(cell.row as usize * frame.width() + usize::from(cell.column));
        }
        let (cells, _) = frame.clear_rows(cells);
        let position =
            Position { cells, pieces: spots.len() as u8, is_met: scorekeeper.start().is_met };
        let entry = self.entry(&position).unwrap_or_default();
        self.link(position, entry)
    }

    fn find_steps(&mut self, node: u32, piece: Piece, steps: &mut Vec<Step>) {
        let Boards { frame, steering, start, rows, .. } = self.boards;
        let from = self.positions[node as usize].clone();
        let cleared = start.count() + 4 * usize::from(from.pieces) - from.cells.count();
        let ceiling = rows - cleared / frame.width();
        steps.clear();
        frame.resting_places(
            &from.cells,
            piece,
            steering,
            ceiling,
            |turns, Resting { dropped, steered }| {
                let mv = Move::new(piece, turns, 0);
                for (mut corners, mv) in [(dropped, mv), (steered, mv.at_row(0))] {
                    while let Some(corner) = corners.pop_highest() {
                        self.try_move(&from, mv, corner, steps);
                    }
                }
            },
        );
    }

    fn bytes(&self) -> usize {
        let each = size_of::<Position<B>>() + self.boards.start.heap_bytes();
        self.positions.capacity() * each + self.nodes.capacity() * 8 / 7 * (each + size_of::<u64>())
    }

    fn forget(&mut self) {
        self.positions = Vec::new();
        self.nodes = FxHashMap::default();
    }
}
