//! The game as the referee keeps it: the board, the bag, the queue and hold.

use std::collections::VecDeque;

use tetris_engine::{BitBoard, Board, Landing, Steering};
use tetris_geometry::{Piece, TSpin};
use tetris_search::Dice;

use super::protocol::{BotMove, Randomizer, ToBot};

pub(super) struct Table {
    pub(super) board: Board,
    steering: Steering,
    dice: Dice,
    /// In a fixed order, so that showing it gives nothing away.
    bag: Vec<Piece>,
    /// The current piece, and then the previews.
    queue: VecDeque<Piece>,
    previews: usize,
    hold: Option<Piece>,
}

impl Table {
    pub(super) fn new(seed: u64, previews: usize, steering: Steering) -> Self {
        let mut table = Self {
            board: Board::default(),
            steering,
            dice: Dice::new(seed),
            bag: Piece::ALL.to_vec(),
            queue: VecDeque::new(),
            previews,
            hold: None,
        };
        table.deal();
        table
    }

    pub(super) fn start_message(&self) -> ToBot {
        ToBot::Start {
            hold: self.hold,
            queue: self.queue.iter().copied().collect(),
            combo: 0,
            back_to_back: false,
            board: vec![[None; 10]; BitBoard::ROWS as usize],
            randomizer: Randomizer::SevenBag { bag_state: self.bag.clone() },
        }
    }

    /// Fills the queue, and returns the new pieces.
    pub(super) fn deal(&mut self) -> Vec<Piece> {
        let mut dealt = Vec::new();
        while self.queue.len() + dealt.len() <= self.previews {
            dealt.push(self.dice.draw(&mut self.bag));
            if self.bag.is_empty() {
                self.bag = Piece::ALL.to_vec();
            }
        }
        self.queue.extend(&dealt);
        dealt
    }

    /// Plays a bot's move, or says what is wrong with it and changes nothing.
    pub(super) fn play(&mut self, BotMove { location, spin }: BotMove) -> Result<Landing, String> {
        let piece = location.piece;
        // Filling an empty hold brings up the next piece.
        let by_hold = self.hold.or(self.queue.get(1).copied());
        if Some(&piece) != self.queue.front() && Some(piece) != by_hold {
            return Err(format!(
                "{piece} is neither the current piece nor the one that hold gives"
            ));
        }
        let mv = location.to_move().ok_or(format!("the {piece} lies outside the field"))?;
        if mv.row.is_some_and(|row| row > BitBoard::ROWS - mv.shape().height()) {
            return Err(format!("{mv} passes the {} rows of the field", BitBoard::ROWS));
        }
        let mut board = self.board.clone();
        let landing = board.play_with(mv, &self.steering).map_err(|error| error.to_string())?;
        if !self.can_arrive(&landing, spin) {
            return Err(format!("{mv} cannot arrive with the spin \"{spin}\""));
        }
        self.board = board;
        let current = self.queue.pop_front();
        if current != Some(piece) && std::mem::replace(&mut self.hold, current).is_none() {
            self.queue.pop_front();
        }
        Ok(landing)
    }

    fn can_arrive(&self, landing: &Landing, spin: TSpin) -> bool {
        let mv = landing.mv();
        if mv.piece != Piece::T || spin == TSpin::None && mv.row.is_none() {
            return spin == TSpin::None;
        }
        let routes = self.board.routes(Piece::T, &self.steering).unwrap_or_default();
        routes.iter().any(|route| route.spin == spin && route.placement.cells() == landing.cells())
    }
}
