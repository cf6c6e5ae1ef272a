//! One queue that a person plays, move by move.

use tetris_engine::Board;
use tetris_geometry::{Cell, Grid, Move, Piece};
use tetris_notation::Keep;
use tetris_search::{Budget, Dice, GaveUp};
use tetris_solver::{Answer, Lines, PieceCounts, Ranking, Rules, Setup, Solver, left_after};
use tetris_study::{Study, in_players_order};

/// What is left to clear, and the pieces that are left to do it with.
#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) board: Board,
    pub(crate) rules: Rules,
    pub(crate) unplayed: Vec<Piece>,
    /// Whether the first unplayed piece is in hold.
    pub(crate) is_holding: bool,
    /// What the player must keep.
    pub(crate) aim: Option<Keep>,
    /// The last move's piece on the board, before any row cleared.
    pub(crate) locked: Option<(Grid, [Cell; 4])>,
    /// The unplayed pieces, and the rest of their last bag.
    supply: PieceCounts,
}

impl Position {
    /// The start of one of the queues, each as likely as the next.
    pub(crate) fn dealt(Study { dealer, board, rules, .. }: Study, dice: &mut Dice) -> Self {
        // One throw has too few faces for the largest patterns.
        let throws = (0..4).fold(0, |number, _| number << 16 | dice.below(1 << 16) as u64);
        let number = throws % dealer.pattern.total().max(1);
        Self {
            board,
            rules,
            unplayed: dealer.nth(number),
            is_holding: dealer.held.is_some() || dealer.pattern.has_held_piece(),
            aim: None,
            locked: None,
            supply: dealer.nth_supply(number),
        }
    }

    /// Aims at the first of `keeps` that the queue can keep, if there is one.
    pub(crate) fn aiming(self, keeps: Vec<Keep>, budget: &Budget<'_>) -> Result<Self, GaveUp> {
        for keep in keeps {
            let aiming = Self { aim: Some(keep), ..self.clone() };
            if aiming.way_to_win(budget)?.is_some() {
                return Ok(aiming);
            }
        }
        Ok(self)
    }

    /// The row that no piece of a clear can reach.
    pub(crate) fn ceiling(&self) -> u32 {
        let grid = self.board.to_grid();
        let cells = grid.blocks().count() + 4 * self.unplayed.len();
        let lines_at_most = (cells / usize::from(grid.width().get())) as u32;
        // An empty row under floating blocks need never be filled.
        let empty_rows = grid.rows().filter(|row| row.iter().all(Option::is_none)).count();
        self.rules.lines.most().unwrap_or(lines_at_most) + empty_rows as u32
    }

    /// The pieces that may be played now.
    pub(crate) fn at_hand(&self) -> &[Piece] {
        &self.unplayed[..self.unplayed.len().min(1 + usize::from(self.rules.hold))]
    }

    pub(crate) fn is_cleared(&self) -> bool {
        let has_its_lines = match self.rules.lines {
            Lines::Exactly(lines) => lines == 0,
            _ => self.locked.is_some(),
        };
        self.board.is_empty() && has_its_lines
    }

    pub(crate) fn is_won(&self) -> bool {
        self.is_cleared() && self.meets_aim([0; 7])
    }

    /// Whether the leftover meets the aim, once these further pieces are played.
    fn meets_aim(&self, played: PieceCounts) -> bool {
        let left = left_after(self.supply, played);
        let leftover = in_players_order(|piece| left[piece.index()].into());
        self.aim.as_ref().is_none_or(|aim| aim.is_met_by(&[leftover]))
    }

    /// `None` if the piece is not at hand, or cannot go there.
    pub(crate) fn after(&self, mv: Move) -> Option<Self> {
        let place = self.at_hand().iter().position(|&piece| piece == mv.piece)?;
        let mut next = self.clone();
        let landing = next.board.play_with(mv, &self.rules.steering).ok()?;
        let mut grid = self.board.to_grid();
        landing.draw_on(&mut grid);
        next.locked = Some((grid, landing.cells()));
        next.rules.lines = self.rules.lines.after(landing.lines());
        next.unplayed.remove(place);
        next.is_holding |= place == 1;
        let supply = &mut next.supply[mv.piece.index()];
        *supply = supply.saturating_sub(1);
        Some(next)
    }

    /// Moves that clear from here and meet the aim, and their diagram, if there are any.
    pub(crate) fn way_to_win(
        &self,
        budget: &Budget<'_>,
    ) -> Result<Option<(Vec<Move>, Grid)>, GaveUp> {
        let solver = Solver::new(self.board.clone(), self.rules.clone()).budget(budget.clone());
        let moves = match self.aim {
            _ if self.is_cleared() => None,
            Some(_) => self.way_to_keep(&solver)?,
            None => match solver.solve(&self.unplayed) {
                Answer::Yes(moves) => Some(moves),
                Answer::No(_) => None,
                Answer::Unknown(why) => return Err(why),
            },
        };
        Ok(moves.map(|moves| {
            let setup = Setup::from_play(&self.board, &self.rules.steering, &moves);
            (moves, setup.map_or_else(|| self.board.to_grid(), |it| it.diagram()))
        }))
    }

    fn way_to_keep(&self, solver: &Solver<'_>) -> Result<Option<Vec<Move>>, GaveUp> {
        let meets_aim = |_, played| self.meets_aim(played);
        let mut ranking = Ranking::default();
        ranking.limit = Some(1);
        ranking.keeps = Some(&meets_aim);
        let queues = std::slice::from_ref(&self.unplayed);
        Ok(solver.best_solutions(queues, &[], ranking)?.best.first().map(|it| it.moves()))
    }
}
