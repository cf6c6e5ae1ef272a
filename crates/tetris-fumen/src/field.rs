use tetris_geometry::{Block, Cell, Grid, Piece, Width};

pub(crate) const COLUMNS: usize = 10;
/// The rows of a v115 field, without the garbage row under its floor.
pub(crate) const ROWS: usize = 23;

/// The pieces with codes 1 to 7. Code 0 is empty and 8 is grey.
const PIECES: [Piece; 7] = [Piece::I, Piece::L, Piece::O, Piece::Z, Piece::T, Piece::J, Piece::S];
pub(crate) const GREY: usize = 8;

pub(crate) fn piece_of(code: usize) -> Option<Piece> {
    PIECES.get(code.checked_sub(1)?).copied()
}

pub(crate) fn code_of(block: Option<Block>) -> usize {
    let known = PIECES.iter().position(|&piece| Some(Block::Piece(piece)) == block);
    block.map_or(0, |_| known.map_or(GREY, |index| index + 1))
}

/// Cell codes by row: the garbage row, and then the field from its floor up.
#[derive(Clone, Default)]
pub(crate) struct Field([[u8; COLUMNS]; ROWS + 1]);

impl Field {
    /// The cell at `index` in reading order, in a field of `rows` rows.
    pub(crate) fn cell_mut(&mut self, rows: usize, index: usize) -> Option<&mut u8> {
        Some(&mut self.0[rows.checked_sub(index / COLUMNS)?][index % COLUMNS])
    }

    pub(crate) fn fill(&mut self, cell: Cell, block: Block) {
        self.0[cell.row as usize + 1][usize::from(cell.column)] = code_of(Some(block)) as u8;
    }

    pub(crate) fn clear_full_rows(&mut self) {
        for row in (1..=ROWS).rev() {
            if !self.0[row].contains(&0) {
                self.0[row] = [0; COLUMNS];
                self.0[row..].rotate_left(1);
            }
        }
    }

    pub(crate) fn rise(&mut self) {
        self.0.rotate_right(1);
        self.0[0] = [0; COLUMNS];
    }

    pub(crate) fn mirror(&mut self) {
        self.0[1..].iter_mut().for_each(|row| row.reverse());
    }

    pub(crate) fn to_grid(&self) -> Grid {
        let mut grid = Grid::new(Width::STANDARD);
        for (codes, row) in self.0[1..].iter().zip(0..) {
            for (&code, column) in codes.iter().zip(0..).filter(|(code, _)| **code != 0) {
                let block = piece_of(code.into()).map_or(Block::Grey, Block::Piece);
                grid.set(Cell::new(column, row), Some(block));
            }
        }
        grid
    }
}
