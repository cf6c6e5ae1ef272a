//! Tables of queues, with their answers.

use anyhow::{Result, bail, ensure};
use tetris_engine::Board;
use tetris_geometry::{Move, Movement};
use tetris_notation::{parse_board, parse_queues};
use tetris_solver::{Answer, Rules, Solver};

use super::table::Row;

/// How the pieces are played.
pub(super) fn playing(row: &Row<'_>) -> Result<Rules> {
    Ok(Rules::default()
        .with_hold(row.is_yes("hold")?)
        .with_movement(row.parse::<Movement>("movement")?))
}

pub(super) fn question(row: &Row<'_>) -> Result<(Board, Rules)> {
    let rules = playing(row)?.with_lines(row.parse::<u32>("lines")?);
    Ok((Board::from_grid(&parse_board(row.get("board")?)?)?, rules))
}

pub(super) fn check_queue(row: &Row<'_>) -> Result<()> {
    let (board, rules) = question(row)?;
    let queues = parse_queues(row.get("queue")?)?.queues;
    let solver = Solver::new(board.clone(), rules.clone());
    let answer = solver.solve(&queues[0]);
    row.expect("solvable", u8::from(matches!(answer, Answer::Yes(_))))?;
    match answer {
        Answer::Yes(moves) => replay(&board, &rules, &moves)?,
        Answer::No(_) => {}
        Answer::Unknown(why) => bail!(why),
    }
    if row.get("tilings").is_ok() {
        let tilings = solver.tilings(&queues).remove(0)?;
        row.expect("tilings", tilings.len())?;
        for moves in tilings.iter() {
            replay(&board, &rules, moves)?;
        }
    }
    Ok(())
}

pub(super) fn replay(board: &Board, rules: &Rules, moves: &[Move]) -> Result<()> {
    let mut board = board.clone();
    for &mv in moves {
        board.play_with(mv, &rules.steering)?;
    }
    ensure!(board.is_empty(), "a solution leaves {}", board.to_grid());
    Ok(())
}
