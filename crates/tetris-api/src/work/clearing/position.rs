//! One queue that a person plays, move by move.

use tetris_engine::Board;
use tetris_geometry::{Cell, Grid, Move, Piece};
use tetris_search::{Dice, GaveUp};
use tetris_solver::Answer;

use super::{Clearing, Queues};
use crate::Context;

/// What is left to clear, and the pieces that are left to do it with.
#[derive(Clone)]
pub(crate) struct Position {
    clearing: Clearing,
    unplayed: Vec<Piece>,
    has_moved: bool,
}

impl Position {
    /// The start of one of the queues, each as likely as the next.
    pub(crate) fn dealt(mut clearing: Clearing, queues: &Queues, dice: &mut Dice) -> Self {
        // One throw has too few faces for the largest patterns.
        let throws = (0..4).fold(0, |number, _| number << 16 | dice.below(1 << 16) as u64);
        let unplayed = queues.nth(throws % queues.patterns.total().max(1));
        clearing.rules.hold |= queues.turns_hold_on();
        Self { clearing, unplayed, has_moved: false }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.clearing.board
    }

    /// The lines that are still to be cleared, if their number is settled.
    pub(crate) fn lines(&self) -> Option<u32> {
        self.clearing.rules.lines
    }

    pub(crate) fn unplayed(&self) -> &[Piece] {
        &self.unplayed
    }

    /// The pieces that may be played now.
    pub(crate) fn at_hand(&self) -> &[Piece] {
        &self.unplayed[..self.unplayed.len().min(1 + usize::from(self.clearing.rules.hold))]
    }

    pub(crate) fn is_cleared(&self) -> bool {
        self.board().is_empty() && self.lines().map_or(self.has_moved, |lines| lines == 0)
    }

    /// Each move of a piece that stays within the rows to clear, with its cells.
    pub(crate) fn placements(&self, piece: Piece) -> Vec<(Move, [Cell; 4])> {
        let with_cells = |mv: Move| {
            let row = mv.row.or(self.board().drop_row(mv).ok())?;
            let fits = self.lines().is_none_or(|lines| row + mv.shape().height() <= lines);
            fits.then(|| (mv, mv.cells(row)))
        };
        let moves = self.board().placements_with(piece, &self.clearing.steering);
        moves.into_iter().filter_map(with_cells).collect()
    }

    /// `None` if the move is not among the placements of a piece at hand.
    pub(crate) fn after(&self, mv: Move) -> Option<Self> {
        let place = self.at_hand().iter().position(|&piece| piece == mv.piece)?;
        self.placements(mv.piece).iter().find(|(offered, _)| *offered == mv)?;
        let mut next = Self { has_moved: true, ..self.clone() };
        let landing = next.clearing.board.play_with(mv, &self.clearing.steering).ok()?;
        next.clearing.rules.lines = self.lines().map(|lines| lines - landing.lines());
        next.unplayed.remove(place);
        Some(next)
    }

    /// Moves that clear from here, and their diagram, if there are any.
    pub(crate) fn way_to_clear(
        &self,
        context: &Context<'_>,
    ) -> Result<Option<(Vec<Move>, Grid)>, GaveUp> {
        let solver = self.clearing.solver(self.clearing.rules.hold, context.budget.clone());
        match solver.solve(&self.unplayed) {
            Answer::Yes(moves) => {
                let diagram = self.clearing.setup_of(&moves).map(|setup| setup.diagram());
                Ok(Some((moves, diagram.unwrap_or_else(|_| self.board().to_grid()))))
            }
            Answer::No(_) => Ok(None),
            Answer::Unknown(why) => Err(why),
        }
    }
}
