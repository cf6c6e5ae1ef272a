//! A game that a learner plays, one numbered action at a time.

use std::collections::VecDeque;

use tetris_engine::{Board, Steering};
use tetris_geometry::{Move, Piece};

use crate::history::History;
use crate::{Actions, Dealer, Features, Field, Landed};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// No piece at hand has room.
    ToppedOut,
    /// An action spelt no legal move.
    Illegal,
}

/// A game in which each step is one of some [`Actions`].
///
/// ```
/// use tetris_player::{Dealer, End, Episode, Field, Randomizer};
///
/// let mut episode = Episode::new(Field::new(10, 10)?, Dealer::new(Randomizer::Bag, 7, 0), 1);
/// while let Some(action) = { episode.legal_actions().next() } {
///     episode.step(action);
/// }
/// assert!(episode.end() == Some(End::ToppedOut) && episode.pieces_played() >= 3);
/// # Ok::<(), tetris_player::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Episode {
    field: Field,
    actions: Actions,
    dealer: Dealer,
    held: Option<Piece>,
    /// The current piece, and the previews.
    queue: VecDeque<Piece>,
    history: History,
    last_move: Landed,
    lines: u64,
    /// For the current piece and the held one, a bit for each legal drop.
    drops: [u64; 2],
    /// The legal moves that are no drops.
    steered: Vec<Move>,
    end: Option<End>,
}

impl Episode {
    /// A game of hard drops from `field`, in which so many pieces after the current one can be seen.
    pub fn new(field: Field, dealer: Dealer, previews: usize) -> Self {
        Self::with_actions(field, Actions::new(&field, Steering::HARD, false), dealer, previews)
    }

    /// A game with any actions, which must be those of this field. With hold, the first piece starts there.
    pub fn with_actions(
        field: Field,
        actions: Actions,
        mut dealer: Dealer,
        previews: usize,
    ) -> Self {
        let held = actions.has_hold.then(|| dealer.deal());
        let queue = (0..=previews).map(|_| dealer.deal()).collect();
        let mut episode = Self {
            field,
            actions,
            dealer,
            held,
            queue,
            history: History::default(),
            last_move: Landed::default(),
            lines: 0,
            drops: [0; 2],
            steered: Vec::new(),
            end: None,
        };
        episode.find_legal_moves();
        episode
    }

    /// The number of a move of a piece at hand.
    #[inline]
    pub fn action_of(&self, mv: Move) -> usize {
        self.actions.number_of(mv, mv.piece != self.queue[0])
    }

    /// The actions that stay within the field. Of those that spell one move, only the least is listed.
    #[inline]
    pub fn legal_actions(&self) -> impl Iterator<Item = usize> {
        let first_held = self.actions.count() / 2;
        let of_held = ones(self.drops[1]).map(move |own| first_held + own);
        ones(self.drops[0]).chain(of_held).chain(self.steered.iter().map(|&mv| self.action_of(mv)))
    }

    /// Plays an action, and returns the lines that it clears. One that spells no legal move ends the game.
    pub fn step(&mut self, action: usize) -> u32 {
        let Some(mv) = self.legal_move(action) else {
            self.end.get_or_insert(End::Illegal);
            self.drops = [0; 2];
            self.steered.clear();
            return 0;
        };
        self.last_move = self.field.play(mv).expect("a legal move fits");
        self.history.push(mv);
        self.lines += u64::from(self.last_move.lines);
        let current = self.queue.pop_front();
        if current != Some(mv.piece) {
            self.held = current;
        }
        self.queue.push_back(self.dealer.deal());
        self.find_legal_moves();
        self.last_move.lines
    }

    /// The move that an action spells, in its own plainest spelling, if it is legal.
    #[inline]
    fn legal_move(&self, action: usize) -> Option<Move> {
        let spelt = self.actions.move_of(action, self.queue[0], self.held)?;
        let mv = Move { turns: spelt.piece.least_turns(spelt.turns), ..spelt };
        if mv.row.is_some() && mv.row != self.field.row_for(mv.dropped()) {
            return self.steered.contains(&mv).then_some(mv);
        }
        let drops = self.drops[usize::from(mv.piece != self.queue[0])];
        (drops >> self.actions.number_of(mv.dropped(), false) & 1 == 1).then_some(mv.dropped())
    }

    fn find_legal_moves(&mut self) {
        let current = self.queue[0];
        let other = self.held.filter(|&held| held != current);
        let drops_of = |piece| self.actions.drops_on(&self.field, piece);
        self.drops = [drops_of(current), other.map_or(0, drops_of)];
        if self.actions.steering.kicks().is_some() {
            let board = Board::from_grid(&self.field.to_grid()).unwrap_or_default();
            let at_hand = [current].into_iter().chain(other);
            let moves =
                at_hand.flat_map(|piece| board.placements_with(piece, &self.actions.steering));
            let fits = |mv: &Move| mv.row.is_some() && self.field.row_for(*mv).is_some();
            self.steered = moves.filter(fits).collect();
        }
        if self.drops == [0; 2] && self.steered.is_empty() {
            self.end = Some(End::ToppedOut);
        }
    }

    /// Deals the pieces that are not yet in sight by another seed, starting with what is left of the bag.
    /// A search can then play on a clone without learning the future.
    pub fn redeal(&mut self, seed: u64) {
        self.dealer.reseed(seed);
    }

    /// Why the game is over, if it is.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// The board.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The current piece, and then the previews.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece> {
        self.queue.iter().copied()
    }

    /// The piece in hold.
    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    /// What the last move did.
    pub fn last_move(&self) -> Landed {
        self.last_move
    }

    /// Visits each legal action, with the features after it.
    pub fn each_outcome(&self, visit: &mut dyn FnMut(usize, Features)) {
        let at_hand = [Some(self.queue[0]), self.held].into_iter().zip(self.drops);
        for piece in at_hand.filter_map(|(piece, drops)| piece.filter(|_| drops != 0)) {
            self.field.each_outcome(piece, &mut |mv, after| visit(self.action_of(mv), after));
        }
        for &mv in &self.steered {
            let mut after = self.field;
            if let Some(landed) = after.play(mv) {
                visit(self.action_of(mv), Features::of(&after, landed));
            }
        }
    }

    /// Visits each legal action, with the board after it and what the move did.
    pub fn each_afterstate(&self, visit: &mut dyn FnMut(usize, &Field, Landed)) {
        for action in self.legal_actions() {
            let mut after = self.field;
            if let Some(landed) = self.legal_move(action).and_then(|mv| after.play(mv)) {
                visit(action, &after, landed);
            }
        }
    }

    /// The moves so far.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.history.iter()
    }

    /// The number of those.
    pub fn pieces_played(&self) -> usize {
        self.history.len()
    }

    /// The lines so far.
    pub fn lines(&self) -> u64 {
        self.lines
    }
}

/// The places of the bits that are set.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
