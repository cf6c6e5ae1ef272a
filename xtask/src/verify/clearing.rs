//! Tables of queues and patterns, with their answers.

use anyhow::{Result, bail, ensure};
use tetris_engine::Board;
use tetris_geometry::Move;
use tetris_notation::{parse_board, parse_pattern, parse_queues};
use tetris_solver::{Answer, Rules, Solver};

use super::table::Row;

pub(super) fn question(row: &Row<'_>) -> Result<(Board, Rules)> {
    let rules = Rules::default()
        .with_lines(row.parse::<u32>("lines")?)
        .with_hold(row.is_yes("hold")?)
        .with_movement(row.parse("movement")?);
    Ok((Board::from_grid(&parse_board(row.get("board")?)?)?, rules))
}

pub(super) fn check_queue(row: &Row<'_>) -> Result<()> {
    let (board, rules) = question(row)?;
    let queues = parse_queues(row.get("queue")?)?.queues;
    let solver = Solver::new(board.clone(), rules);
    let answer = solver.solve(&queues[0]);
    row.expect("solvable", u8::from(matches!(answer, Answer::Yes(_))))?;
    match answer {
        Answer::Yes(moves) => replay(&board, rules, &moves)?,
        Answer::No(_) => {}
        Answer::Unknown(why) => bail!(why),
    }
    if row.get("tilings").is_ok() {
        let tilings = solver.tilings(&queues).remove(0)?;
        row.expect("tilings", tilings.len())?;
        for moves in tilings.iter() {
            replay(&board, rules, moves)?;
        }
    }
    Ok(())
}

pub(super) fn check_pattern(row: &Row<'_>) -> Result<()> {
    let (board, rules) = question(row)?;
    let pattern = parse_pattern(row.get("pattern")?)?;
    let pieces = pattern.pieces();
    let queues = Vec::from_iter(pieces.chunks(pattern.queue_len()));
    row.expect("total", queues.len())?;
    row.expect("solvable", Solver::new(board, rules).clearing(&queues[..], &[])?.len())
}

pub(super) fn replay(board: &Board, rules: Rules, moves: &[Move]) -> Result<()> {
    let mut board = board.clone();
    for &mv in moves {
        board.play_with(mv, &rules.movement.into())?;
    }
    ensure!(board.is_empty(), "a solution leaves {}", board.to_grid());
    Ok(())
}
