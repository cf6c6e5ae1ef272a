use tetris_engine::{Board, Steering};
use tetris_geometry::{Cell, Grid, Move, Width};

use crate::field::{COLUMNS, GREY, ROWS, code_of};
use crate::{FumenError, MAX_PAGES, PageProblem, action, digits};

const CELLS: usize = (ROWS + 1) * COLUMNS;

/// Writes a v115 fumen with one page a move, or one page of `start` if there are no moves.
///
/// # Errors
/// If a move is refused, the width is not 10, or the game is too tall or too long.
pub fn encode_game(start: &Grid, moves: &[Move]) -> Result<String, FumenError> {
    encode_game_with(start, moves, &Steering::SRS)
}

/// [`encode_game`], for moves that are steered in another way than by SRS.
///
/// # Errors
/// As there.
pub fn encode_game_with(
    start: &Grid,
    moves: &[Move],
    steering: &Steering,
) -> Result<String, FumenError> {
    if start.width() != Width::STANDARD {
        return Err(FumenError::Width(start.width()));
    }
    if moves.len() > MAX_PAGES {
        return Err(FumenError::TooManyPages);
    }
    let board = Board::from_grid(start).ok().filter(|board| board.height() as usize <= ROWS);
    let mut board = board.ok_or(FumenError::Page(1, PageProblem::TooTall))?;

    let (mut data, pages) = (Vec::new(), moves.len().max(1));
    let first_unchanged = usize::from(!board.is_empty());
    if !board.is_empty() {
        push_field(&mut data, &board.to_grid());
    }
    for index in 0..pages {
        if index.checked_sub(first_unchanged).is_some_and(|nth| nth % 64 == 0) {
            // One run of no difference stands for up to 64 pages.
            digits::push(&mut data, GREY * CELLS + CELLS - 1, 2);
            digits::push(&mut data, (pages - index - 1).min(63), 1);
        }
        let placed = moves.get(index).map(|&mv| place(&mut board, mv, steering)).transpose();
        let placed = placed.map_err(|problem| FumenError::Page(index + 1, problem))?;
        let flags = if index == 0 { action::GUIDELINE_COLOURS } else { 0 };
        digits::push(&mut data, action::pack(placed, flags), 3);
    }

    let mut text = String::from("v115@");
    for (index, &symbol) in data.iter().enumerate() {
        // The editor breaks its strings every 47 characters, counting the version.
        text.extend((index % 47 == 42).then_some('?'));
        text.push(symbol.into());
    }
    Ok(text)
}

fn place(board: &mut Board, mv: Move, steering: &Steering) -> Result<(Move, u32), PageProblem> {
    let row = board.play_with(mv, steering).map_err(PageProblem::Refused)?.row();
    if (row + mv.shape().height()) as usize > ROWS {
        return Err(PageProblem::TooTall);
    }
    Ok((mv, row))
}

fn push_field(data: &mut Vec<u8>, grid: &Grid) {
    let codes: [usize; CELLS] = std::array::from_fn(|index| {
        let row = (ROWS - 1).checked_sub(index / COLUMNS);
        code_of(row.and_then(|row| grid.get(Cell::new((index % COLUMNS) as u16, row as u32))))
    });
    for run in codes.chunk_by(usize::eq) {
        digits::push(data, (run[0] + GREY) * CELLS + run.len() - 1, 2);
    }
}
