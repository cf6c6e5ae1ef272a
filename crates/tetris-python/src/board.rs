//! A board to play on.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, PoisonError};

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use tetris_api::engine::{self, Steering};
use tetris_api::request::{BoardOptions, Movement, Palette, Piece, Preamble};
use tetris_api::{Host, notation};
use tetris_player::geometry::{Block, Cell, Grid, Move, Width};
use tetris_player::{Actions, Basics, Features, Field, Landed, SizeError};

use crate::answer::{Files, inputs_of};
use crate::arrays::{NumpyArray, array};
use crate::errors::{refused, to_json, unanswered};

/// The most cells in an array of a board.
const MAX_CELLS: usize = 1 << 28;

type Afterstates<'py> = (
    Vec<String>,
    NumpyArray<'py, u8>,
    NumpyArray<'py, f64>,
    NumpyArray<'py, u32>,
    NumpyArray<'py, i64>,
    NumpyArray<'py, f64>,
);

#[pyclass(module = "tetris_toolkit._native")]
#[derive(Clone)]
pub(crate) struct Board {
    board: engine::Board,
    preamble: Preamble,
    #[pyo3(get)]
    lines: u64,
    last_move: Landed,
}

#[pymethods]
impl Board {
    /// The board of some options that are JSON, and the notes on it as JSON.
    #[staticmethod]
    fn read(py: Python<'_>, options: &str, files: Files) -> PyResult<(Self, String)> {
        let options = BoardOptions::from_json(options).map_err(unanswered)?;
        let notes = Mutex::new(Vec::new());
        let keep = |note| notes.lock().unwrap_or_else(PoisonError::into_inner).push(note);
        let inputs = inputs_of(files)?;
        let read =
            || options.to_board(inputs.into_iter().fold(Host::new().on_note(&keep), Host::reading));
        let (board, preamble) = py.detach(read).map_err(unanswered)?;
        let notes = notes.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok((Self { board, preamble, lines: 0, last_move: Landed::default() }, to_json(&notes)))
    }

    /// The board of some rows of 0 and 1, from the top. It is `None` if there is anything to say of them,
    /// such as that a row is full.
    #[staticmethod]
    fn of_cells(cells: PyReadonlyArray2<'_, u8>) -> Option<Self> {
        let cells = cells.as_array();
        let mut grid = Grid::new(Width::new(cells.ncols()).ok()?);
        for (line, row) in cells.outer_iter().rev().zip(0..) {
            for (&cell, column) in line.iter().zip(0..).filter(|&(&cell, _)| cell != 0) {
                grid.set(Cell::new(column, row), Some((cell == 1).then_some(Block::Grey)?));
            }
        }
        let has_full_row = grid.full_rows().next().is_some();
        Self::in_play(&grid, 0, Landed::default()).filter(|_| !has_full_row)
    }

    /// All that a board holds beside its blocks.
    #[getter]
    fn history(&self) -> (u64, u32, u32, f64) {
        let Landed { lines, cleared_cells, middle } = self.last_move;
        (self.lines, lines, cleared_cells, middle)
    }

    #[setter]
    fn set_history(&mut self, history: (u64, u8, u8, f64)) {
        let (all_lines, lines, cleared_cells, middle) = history;
        self.lines = all_lines;
        self.last_move =
            Landed { lines: lines.into(), cleared_cells: cleared_cells.into(), middle };
    }

    #[getter]
    fn width(&self) -> u16 {
        self.board.width().get()
    }

    #[getter]
    fn height(&self) -> u32 {
        self.board.height()
    }

    fn heights(&self) -> Vec<u32> {
        self.board.heights()
    }

    fn rows(&self) -> Vec<String> {
        self.board.to_grid().text_rows().collect()
    }

    /// The lines that stand above the rows in the board's text.
    fn preamble(&self) -> String {
        self.preamble.to_string()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn hash(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.board)
    }

    fn has_same_cells(&self, other: &Self) -> bool {
        self.board == other.board
    }

    /// Plays all the moves or none, and returns the lines that they clear.
    fn play(&mut self, py: Python<'_>, moves: &str, movement: &str) -> PyResult<u64> {
        let steering = Steering::from(movement.parse::<Movement>().map_err(refused)?);
        let before = self.lines;
        match moves.parse() {
            Ok(only) => self.play_one(only, &steering)?,
            Err(_) => *self = self.after_list(py, moves, &steering)?,
        }
        Ok(self.lines - before)
    }

    fn cells<'py>(&self, py: Python<'py>, height: u32) -> PyResult<NumpyArray<'py, u8>> {
        let shape = [height as usize, self.board.width().columns()];
        self.check_fits(height)?;
        if shape[0].saturating_mul(shape[1]) > MAX_CELLS {
            return Err(refused(format_args!("the limit for an array is {MAX_CELLS} cells")));
        }
        let mut cells = vec![0; shape[0] * shape[1]];
        for (cell, _) in self.board.to_grid().blocks() {
            let from_top = (height - 1 - cell.row) as usize;
            cells[from_top * shape[1] + usize::from(cell.column)] = 1;
        }
        Ok(array(py, &shape, cells))
    }

    fn features<'py>(&self, py: Python<'py>, height: u32) -> PyResult<NumpyArray<'py, f64>> {
        let features = Features::of(&self.field(height)?, self.last_move).to_array();
        Ok(array(py, &[features.len()], features.into()))
    }

    /// For each drop under the ceiling: its move, the cells and features after it, its lines, its action
    /// and the four basic features.
    fn afterstates<'py>(
        &self,
        py: Python<'py>,
        piece: &str,
        height: u32,
    ) -> PyResult<Afterstates<'py>> {
        let field = self.field(height)?;
        let moves = Vec::from_iter(field.drops(piece.parse::<Piece>().map_err(refused)?));
        let shape = [moves.len(), height as usize, field.width().columns()];
        let mut boards = vec![0; shape.iter().product()];
        let mut features = Vec::new();
        let mut lines = Vec::new();
        let mut basics = Vec::new();
        for (&mv, cells) in moves.iter().zip(boards.chunks_mut(shape[1] * shape[2])) {
            let mut after = field;
            let landed = after.play(mv).expect("each of the drops fits");
            after.mark(cells);
            features.extend(Features::of(&after, landed).to_array());
            lines.push(landed.lines);
            basics.extend(Basics::of(&after, landed).to_array());
        }
        let actions = Actions::new(&field, Steering::HARD, false);
        let numbers = moves.iter().map(|&mv| actions.number_of(mv, false) as i64).collect();
        Ok((
            moves.iter().map(Move::to_string).collect(),
            array(py, &shape, boards),
            array(py, &[moves.len(), Features::NAMES.len()], features),
            array(py, &[moves.len()], lines),
            array(py, &[moves.len()], numbers),
            array(py, &[moves.len(), Basics::NAMES.len()], basics),
        ))
    }
}

impl Board {
    pub(crate) fn in_play(grid: &Grid, lines: u64, last_move: Landed) -> Option<Self> {
        let board = engine::Board::from_grid(grid).ok()?;
        Some(Self { board, preamble: Preamble::default(), lines, last_move })
    }

    fn play_one(&mut self, mv: Move, steering: &Steering) -> PyResult<()> {
        let landing = self.board.play_with(mv, steering).map_err(refused)?;
        self.lines = self.lines.saturating_add(landing.lines().into());
        self.preamble = self.preamble.after(landing.lines());
        self.last_move = Landed::of(landing.cells(), landing.cleared());
        Ok(())
    }

    fn after_list(&self, py: Python<'_>, moves: &str, steering: &Steering) -> PyResult<Self> {
        const MOVES_BETWEEN_LOOKS: usize = 1 << 12;
        let moves = py.detach(|| notation::parse_moves(moves)).map_err(refused)?;
        let mut after = self.clone();
        for some in moves.chunks(MOVES_BETWEEN_LOOKS) {
            py.check_signals()?;
            py.detach(|| some.iter().try_for_each(|&mv| after.play_one(mv, steering)))?;
        }
        Ok(after)
    }

    fn check_fits(&self, height: u32) -> PyResult<()> {
        if self.board.height() > height {
            return Err(refused(SizeError::Overflow(self.board.height())));
        }
        Ok(())
    }

    pub(crate) fn field(&self, height: u32) -> PyResult<Field> {
        self.check_fits(height)?;
        // The size first, since the picture of a tall board is large.
        Field::new(self.board.width().columns(), height).map_err(refused)?;
        Field::from_grid(&self.board.to_grid(), height).map_err(refused)
    }
}

/// The red, green and blue of each piece's letter, in the order of the pieces' numbers.
#[pyfunction]
pub(crate) fn colours() -> Vec<(char, [u32; 3])> {
    let colour = |piece| Palette::default().colour(Block::Piece(piece)).0.map(u32::from);
    Piece::ALL.map(|piece| (piece.letter(), colour(piece))).into()
}
