//! A game, or a part of one, kept for drawing.

use std::ops::{Range, RangeInclusive};

use tetris_engine::{Board, Landing, Steering};
use tetris_geometry::{Grid, Move};

use crate::RenderError;
use crate::sheet::as_plain_text;

/// A game, or a part of one, to draw.
///
/// ```
/// use tetris_engine::Board;
/// use tetris_render::Clip;
///
/// let mut clip = Clip::new(Board::default()).only_moves(2..=2);
/// for mv in ["O00", "T24", "I00"] {
///     clip.play(mv.parse()?)?;
/// }
/// assert_eq!(clip.moves(), ["T24".parse()?]);
/// assert_eq!(clip.start().height(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clip {
    /// The board before the first kept move, if there is one.
    start: Option<Board>,
    end: Board,
    steering: Steering,
    landings: Vec<Landing>,
    /// Each comment, with the number of kept moves before it.
    comments: Vec<(usize, String)>,
    wanted: RangeInclusive<u64>,
    keeps_moves: bool,
    moves: u64,
    lines: u64,
}

impl Clip {
    /// The most moves that a clip keeps.
    pub const MAX_MOVES: usize = 100_000;
    /// The most cells in text, and in the starting board of an HTML file.
    pub const MAX_CELLS: u64 = 16_000_000;

    /// A game that starts on `board`.
    pub fn new(board: Board) -> Self {
        Self {
            start: None,
            end: board,
            steering: Steering::SRS,
            landings: Vec::new(),
            comments: Vec::new(),
            wanted: 1..=u64::MAX,
            keeps_moves: true,
            moves: 0,
            lines: 0,
        }
    }

    /// Lets moves with a row get there in this way, instead of by SRS.
    pub fn steered_by(self, steering: Steering) -> Self {
        Self { steering, ..self }
    }

    /// How moves with a row get there.
    pub fn steering(&self) -> &Steering {
        &self.steering
    }

    /// Keeps only these moves, counted from 1. Earlier ones are played and later ones ignored.
    pub fn only_moves(self, wanted: RangeInclusive<u64>) -> Self {
        Self { wanted, ..self }
    }

    /// Keeps only the final board, so that the game may be of any length.
    pub fn only_final_board(self) -> Self {
        Self { keeps_moves: false, ..self }
    }

    /// Adds a move.
    ///
    /// # Errors
    /// If the engine refuses it, or it would pass [`Clip::MAX_MOVES`].
    pub fn play(&mut self, mv: Move) -> Result<(), RenderError> {
        if self.moves >= *self.wanted.end() {
            return Ok(());
        }
        let keep = self.keeps_moves && self.moves + 1 >= *self.wanted.start();
        if keep && self.landings.len() == Self::MAX_MOVES {
            return Err(RenderError::TooManyMoves(Self::MAX_MOVES));
        }
        if keep && self.start.is_none() {
            self.start = Some(self.end.clone());
        }
        let landing = self.end.play_with(mv, &self.steering)?;
        self.landings.extend(keep.then_some(landing));
        self.moves += 1;
        self.lines += u64::from(landing.lines());
        Ok(())
    }

    /// Sets the caption from the next move on. It is drawn as text, whatever it holds.
    pub fn comment(&mut self, text: &str) {
        if self.moves < *self.wanted.end() {
            self.comments.pop_if(|(before, _)| *before == self.landings.len());
            self.comments.push((self.landings.len(), as_plain_text(text)));
        }
    }

    /// The board before the first kept move.
    pub fn start(&self) -> &Board {
        self.start.as_ref().unwrap_or(&self.end)
    }

    /// The board after the last move.
    pub fn end(&self) -> &Board {
        &self.end
    }

    /// What the kept moves did.
    pub fn landings(&self) -> &[Landing] {
        &self.landings
    }

    /// The kept moves.
    pub fn moves(&self) -> Vec<Move> {
        self.landings.iter().map(Landing::mv).collect()
    }

    /// The rows completed up to the last move, by earlier moves too.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// The number of moves before the first kept one.
    pub fn moves_before(&self) -> u64 {
        self.moves - self.landings.len() as u64
    }

    /// A picture of `rows` of the final board, or of all of them.
    ///
    /// # Errors
    /// If it would pass [`Clip::MAX_CELLS`], or the moves to show are not in the game.
    pub fn final_grid(&self, rows: Option<Range<u32>>) -> Result<Grid, RenderError> {
        self.check_range()?;
        limited_grid(&self.end, rows)
    }

    /// Checks, once the game is over, that it reached the moves to show.
    ///
    /// # Errors
    /// If it ended before the first of them.
    pub fn check_range(&self) -> Result<(), RenderError> {
        if *self.wanted.start() > self.moves.max(1) {
            return Err(RenderError::NoSuchMove(self.moves));
        }
        Ok(())
    }

    pub(crate) fn comments(&self) -> &[(usize, String)] {
        &self.comments
    }

    /// The caption of the board after so many of the kept moves.
    pub fn comment_after(&self, moves: usize) -> &str {
        self.comment_at(if moves < self.landings.len() { moves.saturating_sub(1) } else { moves })
    }

    /// The caption of the kept move with this index, or of the final board.
    pub(crate) fn comment_at(&self, index: usize) -> &str {
        let set = self.comments.partition_point(|(before, _)| *before <= index);
        self.comments[..set].last().map_or("", |(_, text)| text)
    }

    /// The greatest height that the kept moves reach, before rows clear.
    pub(crate) fn peak(&self) -> u32 {
        self.landings.iter().map(top_of).fold(self.start().height(), u32::max)
    }

    /// Calls `visit` with each kept move, its index and the board before it.
    pub(crate) fn each_move(
        &self,
        mut visit: impl FnMut(usize, &Board, &Landing) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let mut board = self.start().clone();
        for (index, landing) in self.landings.iter().enumerate() {
            visit(index, &board, landing)?;
            board.play_with(landing.mv(), &self.steering)?;
        }
        Ok(())
    }
}

pub(crate) fn top_of(landing: &Landing) -> u32 {
    landing.row() + landing.mv().shape().height()
}

pub(crate) fn limited_grid(board: &Board, rows: Option<Range<u32>>) -> Result<Grid, RenderError> {
    let rows = rows.unwrap_or(0..u32::MAX);
    let count = rows.end.min(board.height()).saturating_sub(rows.start);
    if u64::from(count) * u64::from(board.width().get()) > Clip::MAX_CELLS {
        return Err(RenderError::TooManyCells(Clip::MAX_CELLS));
    }
    Ok(board.rows_to_grid(rows))
}
