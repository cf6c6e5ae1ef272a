//! The game in progress.

use tetris_engine::{Board, Landing, MoveError, Score, Steering, Tally};
use tetris_geometry::Move;

/// The game in progress, on whichever form of the engine the caller needs.
pub(crate) enum Player {
    Counting(Box<Tally>),
    Following { board: Box<Board>, steering: Steering, score: Score },
}

impl Player {
    pub(crate) fn new(start: Board, steering: Steering, follow_moves: bool) -> Self {
        if follow_moves {
            Self::Following { board: Box::new(start), steering, score: Score::default() }
        } else {
            Self::Counting(Box::new(Tally::new(start).steering(steering)))
        }
    }

    /// `start` is the board that this player was made with.
    pub(crate) fn restart(&mut self, start: &Board) {
        match self {
            Self::Counting(tally) => tally.restart(),
            Self::Following { steering, .. } => {
                *self = Self::new(start.clone(), steering.clone(), true)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, mv: Move) -> Result<Option<Landing>, MoveError> {
        match self {
            Self::Counting(tally) => tally.play_all(&mut [mv].into_iter()).map(|()| None),
            Self::Following { board, steering, score } => {
                let landing = board.play_with(mv, steering)?;
                score.moves += 1;
                score.lines += u64::from(landing.lines());
                Ok(Some(landing))
            }
        }
    }

    pub(crate) fn score(&self) -> Score {
        match self {
            Self::Counting(tally) => tally.score(),
            Self::Following { board, score, .. } => {
                let mut score = *score;
                score.height = board.height();
                score
            }
        }
    }
}
