//! A game that a learner plays, one numbered action at a time.

use std::collections::VecDeque;

use tetris_geometry::{Move, Piece, Turns};

use crate::{Dealer, Features, Field, Landed};

/// A game in which an action is a hard drop of the current piece: its turns times the width, plus its column.
///
/// ```
/// use tetris_player::{Dealer, Episode, Field, Randomizer};
///
/// let mut episode = Episode::new(Field::new(10, 10)?, Dealer::new(Randomizer::Bag, 7, 0), 1);
/// while let Some(action) = episode.legal_actions().next() {
///     episode.step(action);
/// }
/// assert!(episode.is_over() && episode.moves().len() >= 3);
/// # Ok::<(), tetris_player::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Episode {
    field: Field,
    dealer: Dealer,
    /// The current piece, and the previews.
    queue: VecDeque<Piece>,
    moves: Vec<Move>,
    last_move: Landed,
    lines: u64,
    /// A bit for each legal action. A field is at most 16 wide, so they fit.
    legal: u64,
}

impl Episode {
    /// A game from `field`, in which so many pieces after the current one can be seen.
    pub fn new(field: Field, mut dealer: Dealer, previews: usize) -> Self {
        let queue = (0..=previews).map(|_| dealer.deal()).collect();
        let mut episode = Self {
            field,
            dealer,
            queue,
            moves: Vec::new(),
            last_move: Landed::default(),
            lines: 0,
            legal: 0,
        };
        episode.find_legal_actions();
        episode
    }

    /// The number of actions on a field, legal or not.
    pub fn actions_on(field: &Field) -> usize {
        Turns::ALL.len() * field.width().columns()
    }

    /// The number of a drop.
    #[inline]
    pub fn action_of(&self, mv: Move) -> usize {
        mv.turns.index() * self.field.width().columns() + usize::from(mv.column)
    }

    /// The actions that stay within the field, ascending. Of two turns that give the same shape,
    /// only the lesser is legal.
    #[inline]
    pub fn legal_actions(&self) -> impl Iterator<Item = usize> + use<> {
        let mut left = self.legal;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| left.trailing_zeros() as usize);
            left &= left.wrapping_sub(1);
            lowest
        })
    }

    /// Plays an action, and returns the lines that it clears. Any that is not legal ends the game.
    pub fn step(&mut self, action: usize) -> u32 {
        let is_legal = action < u64::BITS as usize && self.legal >> action & 1 == 1;
        self.legal = 0;
        if !is_legal {
            return 0;
        }
        let width = self.field.width().columns();
        let mv = Move::new(self.queue[0], Turns::ALL[action / width], (action % width) as u16);
        self.last_move = self.field.play(mv).expect("a legal action fits");
        self.moves.push(mv);
        self.lines += u64::from(self.last_move.lines);
        self.queue.pop_front();
        self.queue.push_back(self.dealer.deal());
        self.find_legal_actions();
        self.last_move.lines
    }

    fn find_legal_actions(&mut self) {
        self.legal =
            self.field.drops(self.queue[0]).fold(0, |legal, mv| legal | 1 << self.action_of(mv));
    }

    /// Whether no action is legal any more.
    pub fn is_over(&self) -> bool {
        self.legal == 0
    }

    /// The board.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The current piece, and then the previews.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece> {
        self.queue.iter().copied()
    }

    /// The features of the board, and of the last move.
    pub fn features(&self) -> Features {
        Features::of(&self.field, self.last_move)
    }

    /// Visits each legal action, with the features after it.
    pub fn each_outcome(&self, visit: &mut dyn FnMut(usize, Features)) {
        if !self.is_over() {
            self.field
                .each_outcome(self.queue[0], &mut |mv, after| visit(self.action_of(mv), after));
        }
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The lines so far.
    pub fn lines(&self) -> u64 {
        self.lines
    }
}
