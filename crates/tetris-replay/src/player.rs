use tetris_engine::{Board, Landing, MoveError, Score, Tally};
use tetris_geometry::Move;

/// The game in progress, on whichever form of the engine the caller needs.
pub(crate) enum Player {
    Counting(Box<Tally>),
    Following(Box<Board>, Score),
}

impl Player {
    pub(crate) fn new(start: Board, follow_moves: bool) -> Self {
        if follow_moves {
            Self::Following(Box::new(start), Score::default())
        } else {
            Self::Counting(Box::new(Tally::new(start)))
        }
    }

    /// `start` is the board that this player was made with.
    pub(crate) fn restart(&mut self, start: &Board) {
        match self {
            Self::Counting(tally) => tally.restart(),
            Self::Following(..) => *self = Self::new(start.clone(), true),
        }
    }

    pub(crate) fn play(&mut self, mv: Move) -> Result<Option<Landing>, MoveError> {
        match self {
            Self::Counting(tally) => tally.play_all(&mut [mv].into_iter()).map(|()| None),
            Self::Following(board, score) => {
                let landing = board.play(mv)?;
                score.moves += 1;
                score.lines += u64::from(landing.lines());
                Ok(Some(landing))
            }
        }
    }

    pub(crate) fn score(&self) -> Score {
        match self {
            Self::Counting(tally) => tally.score(),
            Self::Following(board, score) => {
                let mut score = *score;
                score.height = board.height();
                score
            }
        }
    }
}
