//! The numbering of a field's cells, and the rules that follow from it: fitting, dropping, clearing.

use tetris_geometry::{Move, Piece, Turns};

use super::Bits;

/// Some rows of a field, in which the cell at a column and row is bit `row * width + column`.
pub trait Frame {
    /// A set with room for every cell.
    type Cells: Bits;

    /// The number of columns.
    fn width(&self) -> usize;

    /// The number of rows.
    fn rows(&self) -> usize;

    /// The cells of the first `columns` columns, which are at most all of them.
    fn left_of(&self, columns: usize) -> &Self::Cells;

    /// The cells of the rows below `row`, which is at most the number of rows.
    #[cfg_attr(optimised, inline(always))]
    fn below(&self, row: usize) -> Self::Cells {
        Bits::range(0, row * self.width(), self.rows() * self.width())
    }

    /// How far each cell of a piece lies from its corner.
    #[cfg_attr(optimised, inline(always))]
    fn offsets(&self, piece: Piece, turns: Turns) -> [usize; 4] {
        let cells = piece.shape(turns).cells();
        let offset =
            |nth: usize| cells[nth].row as usize * self.width() + cells[nth].column as usize;
        [offset(0), offset(1), offset(2), offset(3)]
    }

    /// The corners at which a piece lies between the walls.
    #[cfg_attr(optimised, inline(always))]
    fn between_walls(&self, piece: Piece, turns: Turns) -> &Self::Cells {
        self.left_of((self.width() + 1).saturating_sub(piece.shape(turns).width().into()))
    }

    /// The corners at which a piece lies between the walls and on none of `obstacles`.
    #[cfg_attr(optimised, inline(always))]
    fn fits(&self, obstacles: &Self::Cells, piece: Piece, turns: Turns) -> Self::Cells {
        let mut corners = self.between_walls(piece, turns).clone();
        for offset in self.offsets(piece, turns) {
            corners = corners.without(&obstacles.clone().down(offset));
        }
        corners
    }

    /// Those of `corners` that have none of them right below.
    #[cfg_attr(optimised, inline(always))]
    fn lowest(&self, corners: &Self::Cells) -> Self::Cells {
        corners.clone().without(&corners.clone().up(self.width()))
    }

    /// `cells`, and all that lies under them. A hard drop stops on this as it does on the cells.
    #[cfg_attr(optimised, inline(always))]
    fn with_shadow(&self, cells: Self::Cells) -> Self::Cells {
        self.smear(cells, Bits::down)
    }

    /// `cells`, and all that `shift` reaches from them by whole rows. Each step doubles the reach.
    #[cfg_attr(optimised, inline(always))]
    fn smear(
        &self,
        mut cells: Self::Cells,
        shift: impl Fn(Self::Cells, usize) -> Self::Cells,
    ) -> Self::Cells {
        // Four rows need no loop.
        cells = shift(cells.clone(), self.width()).or(&cells);
        let mut moved = shift(cells.clone(), 2 * self.width());
        cells = cells.or(&moved);
        let mut rows = 4;
        while rows < self.rows() {
            // One spare set serves every step, as a large one is an allocation.
            moved.clone_from(&cells);
            moved = shift(moved, rows * self.width());
            cells = cells.or(&moved);
            rows *= 2;
        }
        cells
    }

    /// The corner at which a hard drop lands on a stack with this `shadow`, unless that is
    /// beyond the wall or above the frame.
    #[inline]
    fn drop_corner(&self, shadow: &Self::Cells, mv: Move) -> Option<usize> {
        let column = Some(usize::from(mv.column)).filter(|&column| column < self.width())?;
        let landings = self.lowest(&self.fits(shadow, mv.piece, mv.turns));
        landings.and(self.left_of(column + 1)).without(self.left_of(column)).highest()
    }

    /// The last cell of each row that `cells` fills.
    ///
    /// Adding 1 to the other cells of a row carries into the last only if they are all filled.
    #[cfg_attr(optimised, inline(always))]
    fn full_rows(&self, cells: &Self::Cells) -> Self::Cells {
        let inner = self.left_of(self.width() - 1);
        cells.clone().and(inner).plus(self.left_of(1)).and(cells).without(inner)
    }

    /// Removes the full rows, so that those above them move down. Returns how many there were.
    #[cfg_attr(optimised, inline(always))]
    fn clear_rows(&self, mut cells: Self::Cells) -> (Self::Cells, usize) {
        let mut full = self.full_rows(&cells);
        let mut lines = 0;
        // From the top, so that the lower full rows stay where they were found.
        while let Some(last_cell) = full.pop_highest() {
            let under = Bits::range(0, last_cell + 1 - self.width(), self.rows() * self.width());
            let over = cells.clone().down(self.width()).without(&under);
            cells = cells.and(&under).or(&over);
            lines += 1;
        }
        (cells, lines)
    }

    /// The number of rows up to the highest of `cells`.
    #[inline]
    fn height_of(&self, cells: &Self::Cells) -> usize {
        cells.highest().map_or(0, |cell| cell / self.width() + 1)
    }
}
