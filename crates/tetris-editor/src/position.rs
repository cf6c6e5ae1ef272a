//! One queue that a person plays, move by move.

use tetris_engine::Board;
use tetris_geometry::{Cell, Grid, Move, Piece};
use tetris_search::{Budget, Dice, GaveUp};
use tetris_solver::{Answer, Lines, Rules, Setup, Solver};
use tetris_study::Study;

/// What is left to clear, and the pieces that are left to do it with.
#[derive(Clone)]
pub(crate) struct Position {
    board: Board,
    rules: Rules,
    unplayed: Vec<Piece>,
    has_moved: bool,
}

impl Position {
    /// The start of one of the queues, each as likely as the next.
    pub(crate) fn dealt(Study { dealer, board, rules, .. }: Study, dice: &mut Dice) -> Self {
        // One throw has too few faces for the largest patterns.
        let throws = (0..4).fold(0, |number, _| number << 16 | dice.below(1 << 16) as u64);
        let unplayed = dealer.nth(throws % dealer.pattern.total().max(1));
        Self { board, rules, unplayed, has_moved: false }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The most lines that are still to be cleared, unless there is no limit.
    pub(crate) fn lines(&self) -> Option<u32> {
        self.rules.lines.most()
    }

    pub(crate) fn unplayed(&self) -> &[Piece] {
        &self.unplayed
    }

    /// The pieces that may be played now.
    pub(crate) fn at_hand(&self) -> &[Piece] {
        &self.unplayed[..self.unplayed.len().min(1 + usize::from(self.rules.hold))]
    }

    pub(crate) fn is_cleared(&self) -> bool {
        let has_its_lines = match self.rules.lines {
            Lines::Exactly(lines) => lines == 0,
            _ => self.has_moved,
        };
        self.board().is_empty() && has_its_lines
    }

    /// Each move of a piece that stays within the rows to clear, with its cells.
    pub(crate) fn placements(&self, piece: Piece) -> Vec<(Move, [Cell; 4])> {
        // An empty row under floating blocks need never be filled.
        let is_empty = |row: &&[_]| row.iter().all(Option::is_none);
        let empty_rows = self.board().to_grid().rows().filter(is_empty).count() as u32;
        let with_cells = |mv: Move| {
            let row = mv.row.or(self.board().drop_row(mv).ok())?;
            let fits =
                self.lines().is_none_or(|lines| row + mv.shape().height() <= lines + empty_rows);
            fits.then(|| (mv, mv.cells(row)))
        };
        let moves = self.board().placements_with(piece, &self.rules.steering);
        moves.into_iter().filter_map(with_cells).collect()
    }

    /// `None` if the piece is not at hand, or cannot go there. A link of format version 1 may have
    /// moves above the usual four rows, so those are played, though not offered.
    pub(crate) fn after(&self, mv: Move) -> Option<Self> {
        let place = self.at_hand().iter().position(|&piece| piece == mv.piece)?;
        if matches!(self.rules.lines, Lines::Exactly(_)) {
            self.placements(mv.piece).iter().find(|(offered, _)| *offered == mv)?;
        }
        let mut next = Self { has_moved: true, ..self.clone() };
        let landing = next.board.play_with(mv, &self.rules.steering).ok()?;
        next.rules.lines = self.rules.lines.after(landing.lines());
        next.unplayed.remove(place);
        Some(next)
    }

    /// Moves that clear from here, and their diagram, if there are any.
    pub(crate) fn way_to_clear(
        &self,
        budget: &Budget<'_>,
    ) -> Result<Option<(Vec<Move>, Grid)>, GaveUp> {
        let solver = Solver::new(self.board.clone(), self.rules.clone()).budget(budget.clone());
        match solver.solve(&self.unplayed) {
            Answer::Yes(moves) => {
                let setup = Setup::from_play(&self.board, &self.rules.steering, &moves);
                Ok(Some((moves, setup.map_or_else(|| self.board.to_grid(), |it| it.diagram()))))
            }
            Answer::No(_) => Ok(None),
            Answer::Unknown(why) => Err(why),
        }
    }
}
