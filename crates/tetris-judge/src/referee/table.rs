//! The game as the referee keeps it: the board, the queue, hold and the points.

use std::collections::VecDeque;
use std::ops::Range;

use tetris_engine::{BitBoard, Board, Landing, ScoreTable, Scoring, Steering};
use tetris_geometry::{Block, Cell, Move, Piece, TSpin};
use tetris_player::{Dealer, Randomizer};

use super::attack::{Rise, attack};
use super::protocol::{self, BotMove, ToBot};

/// Where the protocol lets a bot think that pieces appear: these columns, from this row up.
const SPAWN_COLUMNS: Range<usize> = 3..7;
const SPAWN_ROW: u32 = 19;

/// The referee's settings that bear on play.
pub(super) struct Rules {
    pub(super) height: u32,
    pub(super) steering: Steering,
    pub(super) previews: usize,
    pub(super) hold: bool,
    pub(super) randomizer: Randomizer,
    pub(super) scoring: ScoreTable,
    pub(super) corrects_spins: bool,
}

pub(super) struct Table {
    rules: Rules,
    pub(super) board: Board,
    dealer: Dealer,
    /// The current piece, and then the previews.
    queue: VecDeque<Piece>,
    hold: Option<Piece>,
    scoring: Scoring,
}

/// A move that was played.
pub(super) struct Turn {
    pub(super) landing: Landing,
    pub(super) spin: TSpin,
    pub(super) points: u32,
    pub(super) attack: u32,
}

/// Why a move was not played.
pub(super) enum Objection {
    /// It leaves a cell above the top row, and nothing else is wrong with it.
    TooHigh,
    /// Only the spin that the bot claims is wrong.
    FalseSpin(String),
    Illegal(String),
}

impl Table {
    pub(super) fn new(rules: Rules, board: Board, seed: u64) -> Self {
        let mut scoring = Scoring::default();
        scoring.table = rules.scoring;
        let dealer = Dealer::new(rules.randomizer, seed, 0);
        let mut table = Self { rules, board, dealer, queue: VecDeque::new(), hold: None, scoring };
        table.deal();
        table
    }

    pub(super) fn randomizer(&self) -> protocol::Randomizer {
        match self.rules.randomizer {
            Randomizer::Bag => {
                protocol::Randomizer::SevenBag { bag_state: self.dealer.bag().to_vec() }
            }
            _ => protocol::Randomizer::Uniform,
        }
    }

    /// The protocol cannot forbid hold. So without it, the bot is told that it holds a twin of the
    /// current piece, which leaves it no choice.
    pub(super) fn start_message(&self) -> ToBot {
        let grid = self.board.to_grid();
        let letter = |block| if let Block::Piece(piece) = block { piece.letter() } else { 'G' };
        let cells =
            |row| std::array::from_fn(|column| grid.get(Cell::new(column as u16, row)).map(letter));
        ToBot::Start {
            hold: if self.rules.hold { self.hold } else { self.queue.front().copied() },
            queue: self.queue.iter().copied().collect(),
            combo: self.scoring.combo.into(),
            back_to_back: self.scoring.back_to_back,
            board: (0..BitBoard::ROWS).map(cells).collect(),
            randomizer: self.randomizer(),
        }
    }

    /// Fills the queue, and returns the new pieces.
    pub(super) fn deal(&mut self) -> Vec<Piece> {
        let dealt =
            Vec::from_iter((self.queue.len()..=self.rules.previews).map(|_| self.dealer.deal()));
        self.queue.extend(&dealt);
        dealt
    }

    /// The current piece, and the one that hold gives. Filling an empty hold brings up the next.
    fn at_hand(&self) -> impl Iterator<Item = Piece> {
        let by_hold = self.hold.or(self.queue.get(1).copied()).filter(|_| self.rules.hold);
        self.queue.front().copied().into_iter().chain(by_hold)
    }

    fn fits(&self, mv: Move, row: u32) -> bool {
        row + mv.shape().height() <= self.rules.height
    }

    /// Whether some piece at hand can come to rest under the top row.
    pub(super) fn has_room(&self) -> bool {
        let mut placements =
            self.at_hand().flat_map(|it| self.board.placements_with(it, &self.rules.steering));
        let row_of = |mv: Move| mv.row.or(self.board.drop_row(mv).ok());
        self.board.height() + 4 <= self.rules.height
            || placements.any(|mv| row_of(mv).is_some_and(|row| self.fits(mv, row)))
    }

    /// Whether the stack has reached the place where a bot may expect its pieces to appear.
    pub(super) fn reaches_spawn(&self) -> bool {
        self.board.heights()[SPAWN_COLUMNS].iter().any(|&height| height > SPAWN_ROW)
    }

    /// Plays a bot's move, or says what is wrong with it and changes nothing.
    pub(super) fn play(&mut self, BotMove { location, spin }: BotMove) -> Result<Turn, Objection> {
        let illegal = Objection::Illegal;
        let piece = location.piece;
        if !self.at_hand().any(|it| it == piece) {
            return Err(illegal(match self.rules.hold {
                true => format!("{piece} is neither the current piece nor the one that hold gives"),
                false => format!("{piece} is not the current piece, and there is no hold"),
            }));
        }
        let mv = location
            .to_move()
            .ok_or_else(|| illegal(format!("the {piece} lies outside the field")))?;
        let mut board = self.board.clone();
        let landing =
            board.play_with(mv, &self.rules.steering).map_err(|it| illegal(it.to_string()))?;
        if !self.fits(mv, landing.row()) {
            return Err(Objection::TooHigh);
        }
        let spin = self.spin_to_count(&landing, spin).ok_or_else(|| {
            Objection::FalseSpin(format!("{mv} cannot arrive with the spin \"{spin}\""))
        })?;
        let scored = self.board.scored_spin(&landing, &self.rules.steering, self.rules.scoring);
        self.board = board;
        let current = self.queue.pop_front();
        if current != Some(piece) && std::mem::replace(&mut self.hold, current).is_none() {
            self.queue.pop_front();
        }
        let attack = attack(landing.lines(), spin, self.board.is_empty(), self.scoring);
        let points = self.scoring.play(landing.lines(), spin.min(scored), self.board.is_empty());
        Ok(Turn { landing, spin, points, attack })
    }

    /// Lifts the stack, and says whether it stays under the top row.
    pub(super) fn raise(&mut self, rise: Rise) -> bool {
        self.board = rise.under(&self.board);
        self.board.height() <= self.rules.height
    }

    /// The claimed spin if the piece can arrive with it, and else by the rules its best or none.
    fn spin_to_count(&self, landing: &Landing, claimed: TSpin) -> Option<TSpin> {
        let mv = landing.mv();
        let mut spins = vec![TSpin::None];
        if mv.piece == Piece::T && (claimed != TSpin::None || mv.row.is_some()) {
            let routes = self.board.routes(Piece::T, &self.rules.steering).unwrap_or_default();
            let to_here = routes.iter().filter(|route| route.placement.cells() == landing.cells());
            spins = to_here.map(|route| route.spin).collect();
        }
        match spins.contains(&claimed) {
            true => Some(claimed),
            false => spins.into_iter().max().filter(|_| self.rules.corrects_spins),
        }
    }
}
